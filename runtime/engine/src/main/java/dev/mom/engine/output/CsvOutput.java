package dev.mom.engine.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.RecordValue;
import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;

/** Values as CSV at full precision. A cell that holds a list or a record holds it as JSON. */
public final class CsvOutput {
  /** The start of text that a spreadsheet would run as a formula. A signed number is harmless. */
  private static final Pattern FORMULA =
      Pattern.compile("(?![-+][0-9.]++([eE][-+]?[0-9]++)?\\z)([\\t\\r]|\\s*+[-+=@])");

  private CsvOutput() {}

  static void write(Object value, Writer writer, Context context) throws IOException {
    Rows rows = Rows.of(value, context);
    CsvWriter.CsvWriterBuilder builder = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
    if (rows.header().size() == 1) {
      // A lone empty cell would be a blank line, which readers skip.
      builder.quoteStrategy(QuoteStrategies.EMPTY);
    }
    CsvWriter csv = builder.build(writer);
    csv.writeRecord(rows.header().stream().map(CsvOutput::defuseFormula).toList());
    for (int i = 0; i < rows.count(); i++) {
      context.poll();
      csv.writeRecord(rows.row().apply(i).stream().map(cell -> cell(cell, context)).toList());
    }
    csv.flush();
  }

  /** A cell's text, before any quotes go around it. */
  public static String cell(Object value, Context context) {
    if (value instanceof Double number) {
      return ExactNumbers.exact(number);
    } else if (value instanceof Items
        || value instanceof RecordValue
        || value instanceof ObjectValue) {
      return Json.text(value, context);
    }
    return value == None.NONE ? "" : defuseFormula(Display.text(value, context));
  }

  private static String defuseFormula(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
