package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;

/** Values as a GitHub-flavoured Markdown table. */
final class Markdown {
  /** Markup, and what starts an automatic link. An underscore within a word is neither. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<>|~&$@]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=//)|(?<=www)\\.");

  private Markdown() {}

  static void write(Object value, Writer writer, Context context) throws IOException {
    Rows rows = Rows.forReading(value, context);
    line(writer, rows.header().stream().map(name -> cell(name, context)).toList());
    line(writer, rows.numeric(context).stream().map(number -> number ? "---:" : "---").toList());
    for (int i = 0; i < rows.count(); i++) {
      context.poll();
      line(writer, rows.row().apply(i).stream().map(cell -> cell(cell, context)).toList());
    }
  }

  private static String cell(Object value, Context context) {
    return MARKUP.matcher(Display.cell(value, context)).replaceAll("\\\\$0");
  }

  private static void line(Writer writer, List<String> cells) throws IOException {
    writer.write("| " + String.join(" | ", cells) + " |\n");
  }
}
