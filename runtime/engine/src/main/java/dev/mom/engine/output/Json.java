package dev.mom.engine.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.EntryCount;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.work.Refusal;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/**
 * Values as JSON on one line, whole and at full precision. A table is a list of records, a number
 * that is not finite is "Infinity", "-Infinity" or "NaN", and a function or noise is its name.
 */
public final class Json {
  /** Below the depth at which common parsers give up. */
  private static final int MOST_DEPTH = 400;

  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private final JsonGenerator out;
  private final Context context;
  private final Object whole;
  private long written;
  private boolean asReals;

  private Json(Object whole, JsonGenerator out, Context context) {
    this.whole = whole;
    this.out = out;
    this.context = context;
  }

  public static String text(Object value, Context context) {
    StringWriter text =
        new StringWriter() {
          @Override
          public void write(char[] characters, int from, int count) {
            context.reserve((long) Character.BYTES * count);
            super.write(characters, from, count);
          }
        };
    try {
      write(value, text, context);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static void write(Object value, Writer writer, Context context) throws IOException {
    JsonGenerator out = FACTORY.createGenerator(writer);
    new Json(value, out, context).value(value, 0);
    out.close();
  }

  private void value(Object value, int depth) throws IOException {
    EntryCount.visit(++written, whole, context);
    if (depth > MOST_DEPTH) {
      throw new Refusal(
          "this value is nested more than " + MOST_DEPTH + " deep, too deep for JSON");
    }
    if (value instanceof Double number) {
      if (Double.isFinite(number)) {
        String digits = ExactNumbers.exact(number);
        out.writeNumber(asReals && digits.matches("-?[0-9]+") ? digits + ".0" : digits);
      } else {
        out.writeString(number.toString());
      }
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value == None.NONE) {
      out.writeNull();
    } else if (value instanceof Items items) {
      out.writeStartArray();
      for (int i = 0; i < items.size(); i++) {
        value(items.get(i), depth + 1);
      }
      out.writeEndArray();
    } else {
      recordOrText(value, depth);
    }
  }

  private void recordOrText(Object value, int depth) throws IOException {
    RecordValue record = value instanceof String ? null : RecordView.of(value, context);
    if (record == null) {
      out.writeString(Display.text(value, context));
      return;
    }
    boolean outer = asReals;
    asReals = record.holdsReals();
    out.writeStartObject();
    for (int i = 0; i < record.fieldNames().size(); i++) {
      out.writeFieldName(record.fieldNames().get(i));
      value(record.get(i), depth + 1);
    }
    out.writeEndObject();
    asReals = outer;
  }
}
