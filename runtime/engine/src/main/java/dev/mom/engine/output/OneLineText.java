package dev.mom.engine.output;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import org.jspecify.annotations.Nullable;

/** Writes a value on one line of bounded length, however large or deep the value is. */
final class OneLineText {
  /** A longer list shows only its ends. */
  private static final int MOST_ITEMS = 100;

  private static final int END_ITEMS = 4;
  private static final int MOST_DEPTH = 20;
  private static final int MOST_CHARACTERS = 20_000;

  private final StringBuilder line = new StringBuilder();
  private final Context context;
  private final @Nullable FormatSpec format;

  private OneLineText(Context context, @Nullable FormatSpec format) {
    this.context = context;
    this.format = format;
  }

  /** The line, with numbers in the given format or else short. */
  static String of(Object value, @Nullable FormatSpec format, Context context) {
    OneLineText inline = new OneLineText(context, format);
    inline.write(value, 0);
    return inline.line.toString();
  }

  private void write(Object value, int depth) {
    if (value instanceof Double number) {
      line.append(format == null ? Wording.number(number) : format.number(number));
    } else if (value instanceof String text) {
      String head = TerminalText.head(text, MOST_CHARACTERS);
      line.append(TerminalText.quoted(head)).append(head.length() < text.length() ? "..." : "");
    } else if (value instanceof Items items) {
      items(items, depth);
    } else if (value instanceof RecordValue record) {
      record(record, depth);
    } else if (value instanceof ProblemValue problem) {
      line.append(problem.name());
    } else if (value instanceof ObjectValue<?> object) {
      record(object.summary(context), depth);
    } else if (value instanceof TuningValue tuning) {
      line.append(tuning.name());
    } else if (value instanceof NoiseValue noise) {
      line.append(noise.name());
    } else if (value instanceof FunctionValue function) {
      line.append(function.name());
    } else {
      line.append(Values.brief(value));
    }
  }

  private void items(Items items, int depth) {
    int size = items.size();
    line.append('[');
    for (int i = 0; i < size && startItem(i, depth); i++) {
      if (size > MOST_ITEMS && i == END_ITEMS) {
        line.append("... ").append(size - 2 * END_ITEMS).append(" more ...");
        i = size - END_ITEMS - 1;
      } else {
        write(items.get(i), depth + 1);
      }
    }
    line.append(']');
  }

  private void record(RecordValue record, int depth) {
    line.append('{');
    for (int i = 0; i < record.fieldNames().size() && startItem(i, depth); i++) {
      line.append(label(record.fieldNames().get(i))).append(": ");
      write(record.get(i), depth + 1);
    }
    line.append('}');
  }

  /** Writes what goes before an item, and says whether there is room for the item itself. */
  private boolean startItem(int position, int depth) {
    boolean room = depth < MOST_DEPTH && line.length() < MOST_CHARACTERS;
    line.append(position > 0 ? ", " : "").append(room ? "" : "...");
    return room;
  }

  private static String label(String name) {
    boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; plain && i < name.length(); i++) {
      plain = name.charAt(i) == '_' || Character.isLetterOrDigit(name.charAt(i));
    }
    return plain ? name : TerminalText.quoted(name);
  }
}
