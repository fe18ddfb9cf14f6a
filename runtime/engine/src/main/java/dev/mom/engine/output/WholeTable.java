package dev.mom.engine.output;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Values;
import dev.mom.writing.Markup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table as HTML for a report, with every cell. A screen can scroll it, and paper cannot. So one
 * that is too wide for a page is followed by a hidden copy in parts, which the report's style
 * prints in its place.
 */
final class WholeTable {
  /** The characters of a printed table that fit across A4 or Letter paper. */
  private static final int PAGE_WIDTH = 84;

  /** The padding between two columns, in characters. */
  private static final int GUTTER = 2;

  /** A column of longer text wraps. */
  private static final int WIDEST_TEXT = 30;

  /** A report shows about this many rows, and on a phone this many columns, without scrolling. */
  private static final int ROWS_IN_VIEW = 14;

  private static final int COLUMNS_IN_VIEW = 4;

  /** The header, and then the rows. */
  private final List<List<String>> cells = new ArrayList<>();

  private final List<Boolean> numeric;
  private final Context context;

  private WholeTable(Rows rows, Context context) {
    this.context = context;
    numeric = rows.numeric(context);
    for (int i = -1; i < rows.count(); i++) {
      List<?> row = i < 0 ? rows.header() : rows.row().apply(i);
      List<String> texts = row.stream().map(cell -> Display.cell(cell, context)).toList();
      Values.reserveText(texts.stream().mapToLong(String::length).sum(), context);
      cells.add(texts);
    }
  }

  static String html(Rows rows, Context context) {
    return new WholeTable(rows, context).html();
  }

  private String html() {
    List<List<Integer>> parts = parts();
    StringBuilder html = new StringBuilder("<div class=\"table");
    html.append(parts.size() > 1 ? " wide" : "").append("\" tabindex=\"0\">");
    append(html, IntStream.range(0, numeric.size()).boxed().toList());
    html.append("</div>");
    if (parts.size() > 1) {
      html.append("<div class=\"parts\" hidden>");
      parts.forEach(part -> append(html, part));
      html.append("</div>");
    }
    int rows = cells.size() - 1;
    if (rows > ROWS_IN_VIEW || numeric.size() > COLUMNS_IN_VIEW) {
      html.append("<p class=\"size\">").append(Wording.count(rows, "row")).append(", ");
      html.append(Wording.count(numeric.size(), "column")).append("</p>");
    }
    return html.toString();
  }

  /** The columns in groups that fit a page. Each starts with the first, which names the rows. */
  private List<List<Integer>> parts() {
    List<List<Integer>> parts = new ArrayList<>();
    int used = PAGE_WIDTH;
    for (int column = 1; column < numeric.size(); column++) {
      int width = width(column);
      if (used + width > PAGE_WIDTH) {
        parts.add(new ArrayList<>(List.of(0)));
        used = width(0);
      }
      parts.get(parts.size() - 1).add(column);
      used += width;
    }
    return parts;
  }

  private int width(int column) {
    int longest = cells.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
    return GUTTER + (numeric.get(column) ? longest : Math.min(longest, WIDEST_TEXT));
  }

  private void append(StringBuilder html, List<Integer> columns) {
    html.append("<table>\n<thead>");
    for (int i = 0; i < cells.size(); i++) {
      int before = html.length();
      String tag = i == 0 ? "th" : "td";
      html.append("<tr>");
      for (int column : columns) {
        html.append('<').append(tag).append(numeric.get(column) ? ">" : " class=\"text\">");
        html.append(Markup.escaped(cells.get(i).get(column))).append("</" + tag + ">");
      }
      html.append(i == 0 ? "</tr></thead>\n" : "</tr>\n");
      Values.reserveText(html.length() - before, context);
    }
    html.append("</table>");
  }
}
