package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.figure.Drawing;
import dev.mom.writing.Markup;
import java.util.List;

/** Values as HTML with no style or script of its own, as notebooks want it. */
public final class Html {
  private static final int LONGEST_LIST_IN_A_CELL = 8;

  private Html() {}

  /** A figure, a table for what has rows or fields, and else what {@code print} shows. */
  public static String of(Object value, Context context) {
    return of(value, false, context);
  }

  /** As {@link #of}, but for a page with the style of a report, and with every cell of a table. */
  public static String whole(Object value, Context context) {
    return of(value, true, context);
  }

  private static String of(Object value, boolean whole, Context context) {
    Drawing figure = Figures.in(value);
    if (figure != null) {
      return whole ? Figures.renderer().html(figure, context::poll) : Figures.svg(figure, context);
    }
    boolean tabular =
        value instanceof Table
            || value instanceof MatrixValue
            || value instanceof RecordValue
            || value instanceof ObjectValue;
    if (whole && (tabular || value instanceof Items)) {
      return WholeTable.html(Rows.forReading(value, context), context);
    }
    return tabular
        ? table(Rows.forReading(value, context), context)
        : "<pre>" + Markup.escaped(Display.show(value, context)) + "</pre>";
  }

  private static String table(Rows rows, Context context) {
    int width = rows.header().size();
    int[] columns = TextTable.positions(width, TextTable.MOST_COLUMNS, TextTable.END_COLUMNS);
    // These classes keep Jupyter from reading text between dollar signs as TeX.
    StringBuilder html = new StringBuilder("<table class=\"tex2jax_ignore mathjax_ignore\">\n");
    html.append("<thead>").append(row("th", rows.header(), columns, context)).append("</thead>\n");
    for (int at : TextTable.positions(rows.count(), TextTable.MOST_ROWS, TextTable.END_ROWS)) {
      List<?> cells = at == TextTable.LEFT_OUT ? List.of() : rows.row().apply(at);
      html.append(row("td", cells, columns, context)).append('\n');
    }
    html.append("</table>");
    if (rows.count() > TextTable.MOST_ROWS || width > TextTable.MOST_COLUMNS) {
      html.append("<p>")
          .append(Markup.escaped(TextTable.footer(rows.count(), width)))
          .append("</p>");
    }
    return html.toString();
  }

  private static String row(String tag, List<?> cells, int[] columns, Context context) {
    StringBuilder html = new StringBuilder("<tr>");
    for (int at : columns) {
      String text =
          at == TextTable.LEFT_OUT || cells.isEmpty() ? "..." : cell(cells.get(at), context);
      html.append('<').append(tag).append('>').append(Markup.escaped(text));
      html.append("</").append(tag).append('>');
    }
    return html.append("</tr>").toString();
  }

  private static String cell(Object value, Context context) {
    return value instanceof Items list && list.size() > LONGEST_LIST_IN_A_CELL
        ? Values.describe(value)
        : Display.cell(value, context);
  }
}
