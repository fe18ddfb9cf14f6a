package dev.mom.engine.output;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.figure.Drawing;
import java.util.ArrayList;
import java.util.List;

/**
 * Values as text for people. A number on its own is exact, and one among others has six digits.
 * What is long shows its ends and says how much is left out.
 */
public final class Display {
  /** The width that tables, matrices and records keep to. */
  static final int WIDTH = 120;

  private Display() {}

  /** What {@code print} shows, without the last line end. */
  public static String show(Object value, Context context) {
    if (value instanceof Table table) {
      return TextTable.of(table, context);
    } else if (value instanceof MatrixValue matrix) {
      return TextTable.of(matrix, context);
    } else if (value instanceof ObjectValue<?> object
        && object.content() instanceof Drawing figure) {
      return "figure: "
          + TerminalText.visible(figure.description())
          + " (`save` or `--report` draws it)";
    } else if (value instanceof ObjectValue<?> object) {
      String name = object instanceof ProblemValue problem ? " " + problem.name() : "";
      return object.type().name() + name + "\n" + fields(object.summary(context), "  ", context);
    } else if (value instanceof TuningValue tuning) {
      // Near a multiple root, the rate depends on the last digits of the parameters.
      String call =
          tuning.call(it -> it instanceof Double x ? ExactNumbers.exact(x) : Values.brief(it));
      String head = tuning.name().equals(tuning.call()) ? call : tuning.name() + " = " + call;
      head = tuning.hasPrivateMethod() ? tuning.name() : head;
      return tuning.field("why", context) instanceof String why
          ? head + "\n" + why.indent(2).stripTrailing()
          : head;
    } else if (value instanceof FunctionValue function) {
      // A tuning that has been given some arguments, or a name, goes by that.
      boolean asDeclared = function.name().equals(function.declaration().name());
      return function.category() + " " + (asDeclared ? function.declaration() : function.name());
    }
    String line = text(value, context);
    return value instanceof RecordValue record && TerminalText.width(line) > WIDTH
        ? fields(record, "", context)
        : line;
  }

  /** What a string's {@code {value}} gives: a string as it is, and anything else on one line. */
  public static String text(Object value, Context context) {
    return value instanceof String text ? text : inline(value, context);
  }

  /** The value on one line, with a string in quotes, as a message cites it. */
  public static String inline(Object value, Context context) {
    return value instanceof Double number
        ? ExactNumbers.exact(number)
        : OneLineText.of(value, null, context);
  }

  /** A value among others in a table: a short number, or a string without quotes. */
  static String cell(Object value, Context context) {
    return value instanceof String text
        ? TerminalText.visible(text)
        : OneLineText.of(value, null, context);
  }

  private static String fields(RecordValue record, String indent, Context context) {
    List<String> names = new ArrayList<>();
    int width = 0;
    for (String name : record.fieldNames()) {
      names.add(TerminalText.visible(name));
      width = Math.max(width, TerminalText.width(TerminalText.visible(name)));
    }
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      context.poll();
      String label = indent + TerminalText.padRight(names.get(i), width) + "  ";
      lines.add(label + field(record.get(i), WIDTH - TerminalText.width(label), context));
    }
    return String.join("\n", lines);
  }

  private static String field(Object value, int room, Context context) {
    if (value instanceof Table table) {
      String columns = TerminalText.visible(String.join(", ", table.fieldNames()));
      return "a table of " + Wording.count(table.size(), "row") + ": " + columns;
    }
    String text = cell(value, context);
    return value instanceof Items && TerminalText.width(text) > room
        ? Values.describe(value)
        : text;
  }
}
