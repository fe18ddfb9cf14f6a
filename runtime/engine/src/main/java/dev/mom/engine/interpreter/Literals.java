package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.output.Display;
import dev.mom.engine.output.FormatSpec;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Code that builds lists, records and strings. */
public final class Literals {
  private Literals() {}

  public static Code list(Span span, Code[] items) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        try {
          return Values.list(Arrays.asList(values(items, frame, run)), run);
        } catch (Refusal | Stopped failure) {
          throw Fault.of(span, failure);
        }
      }
    };
  }

  public static Code record(Span span, List<String> names, Code[] fields) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        run.reserve(Values.ITEM_BYTES * (fields.length + 1L));
        return new RecordValue(names, values(fields, frame, run));
      }
    };
  }

  /** A stretch of a string with interpolation. */
  public record Part(Span span, Code value, @Nullable FormatSpec format) {
    private String show(Object part, RunState run) {
      Object known = run.known(part);
      try {
        return format == null ? Display.text(known, run) : format.apply(known, run);
      } catch (Refusal | Stopped failure) {
        throw Fault.of(span, failure);
      }
    }
  }

  public static Code template(Span span, List<Part> parts) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        String[] shown = new String[parts.size()];
        long length = 0;
        for (int i = 0; i < shown.length; i++) {
          Part part = parts.get(i);
          shown[i] = part.show(part.value().value(frame, run), run);
          length += shown[i].length();
        }
        Values.reserveText(length, run);
        return String.join("", shown);
      }

      @Override
      Object valueOrRope(Object[] frame, RunState run) {
        Object text = "";
        for (Part part : parts) {
          Object value = part.value().valueOrRope(frame, run);
          boolean isShownAsItIs = part.format() == null && Rope.isText(value);
          text =
              Rope.join(text, isShownAsItIs ? value : part.show(Rope.flat(value, run), run), run);
        }
        return text;
      }
    };
  }
}
