package dev.mom.engine.output;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import java.util.ArrayList;
import java.util.List;

/** Lays out tables and matrices in aligned columns. */
final class TextTable {
  static final int MOST_ROWS = 60;
  static final int END_ROWS = 10;
  static final int MOST_COLUMNS = 40;
  static final int END_COLUMNS = 4;
  private static final String GUTTER = "  ";
  static final int LEFT_OUT = -1;

  private TextTable() {}

  /** A table that is too wide goes on in panels, each of which repeats the first column. */
  static String of(Table table, Context context) {
    List<String> names = table.fieldNames();
    List<List<Object>> cells = new ArrayList<>();
    int[] shown = positions(names.size(), MOST_COLUMNS, END_COLUMNS);
    for (int i = 0; i < shown.length; i++) {
      cells.add(new ArrayList<>());
    }
    for (int row : positions(table.size(), MOST_ROWS, END_ROWS)) {
      RecordValue record = row == LEFT_OUT ? null : table.get(row);
      for (int i = 0; i < shown.length; i++) {
        cells
            .get(i)
            .add(record == null || shown[i] == LEFT_OUT ? TextColumn.GAP : record.get(shown[i]));
      }
    }
    List<String> headers = new ArrayList<>();
    for (int column : shown) {
      headers.add(column == LEFT_OUT ? "..." : names.get(column));
    }
    List<String> panels = new ArrayList<>();
    List<TextColumn> panel = new ArrayList<>();
    for (TextColumn column : fitted(headers, cells, context)) {
      if (panel.size() > 1 && width(panel) + GUTTER.length() + column.width > Display.WIDTH) {
        panels.add(panel(panel));
        panel.subList(1, panel.size()).clear();
      }
      panel.add(column);
    }
    panels.add(panel.isEmpty() ? "[]" : panel(panel));
    String text = String.join("\n\n", panels);
    return table.size() <= MOST_ROWS && names.size() <= MOST_COLUMNS
        ? text
        : text + footer(table.size(), names.size());
  }

  /** The columns, with the last headers broken after an underscore if that makes the table fit. */
  private static List<TextColumn> fitted(
      List<String> headers, List<List<Object>> cells, Context context) {
    List<TextColumn> plain = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      plain.add(new TextColumn("", headers.get(i), cells.get(i), context));
    }
    List<TextColumn> narrowed = new ArrayList<>(plain);
    for (int i = headers.size() - 1; i >= 0 && width(narrowed) > Display.WIDTH; i--) {
      String header = headers.get(i);
      int cut = header.indexOf('_') + 1;
      TextColumn broken =
          new TextColumn(header.substring(0, cut), header.substring(cut), cells.get(i), context);
      if (broken.width < plain.get(i).width) {
        narrowed.set(i, broken);
      }
    }
    return width(narrowed) <= Display.WIDTH ? narrowed : plain;
  }

  static String of(MatrixValue matrix, Context context) {
    if (matrix.size() == 0) {
      return "[]";
    }
    List<TextColumn> columns = columns(matrix, MOST_COLUMNS, context);
    if (width(columns) + "[[]]".length() > Display.WIDTH) {
      columns = columns(matrix, 2 * END_COLUMNS + 1, context);
    }
    List<String> rows = new ArrayList<>();
    for (int line = TextColumn.FIRST_CELL;
        !columns.isEmpty() && line < columns.get(0).lines.size();
        line++) {
      rows.add("[" + line(columns, line, ", ") + "]");
    }
    String text = "[" + String.join(",\n ", rows) + "]";
    return rows.size() == matrix.size() && columns.size() == matrix.columns()
        ? text
        : text + footer(matrix.size(), matrix.columns());
  }

  private static List<TextColumn> columns(MatrixValue matrix, int most, Context context) {
    List<TextColumn> columns = new ArrayList<>();
    for (int column : positions(matrix.columns(), most, END_COLUMNS)) {
      List<Object> cells = new ArrayList<>();
      for (int row : positions(matrix.size(), MOST_ROWS, END_ROWS)) {
        boolean gap = row == LEFT_OUT || column == LEFT_OUT;
        cells.add(gap ? TextColumn.GAP : matrix.matrix().get(row, column));
      }
      columns.add(new TextColumn("", "", cells, context));
    }
    return columns;
  }

  /** All positions if there are few, and else those at each end with LEFT_OUT between. */
  static int[] positions(int count, int most, int end) {
    int[] positions = new int[count <= most ? count : 2 * end + 1];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = count <= most || i < end ? i : i == end ? LEFT_OUT : count - 2 * end - 1 + i;
    }
    return positions;
  }

  private static String panel(List<TextColumn> columns) {
    List<String> lines = new ArrayList<>();
    for (int line = 0; line < columns.get(0).lines.size(); line++) {
      lines.add(line(columns, line, GUTTER).stripTrailing());
    }
    List<String> rules = new ArrayList<>();
    for (TextColumn column : columns) {
      rules.add("-".repeat(column.width));
    }
    lines.add(TextColumn.FIRST_CELL, String.join(GUTTER, rules));
    return String.join("\n", lines.subList(lines.get(0).isEmpty() ? 1 : 0, lines.size()));
  }

  private static String line(List<TextColumn> columns, int line, String separator) {
    List<String> cells = new ArrayList<>();
    for (TextColumn column : columns) {
      cells.add(column.lines.get(line));
    }
    return String.join(separator, cells);
  }

  private static int width(List<TextColumn> columns) {
    int width = -GUTTER.length();
    for (TextColumn column : columns) {
      width += GUTTER.length() + column.width;
    }
    return width;
  }

  static String footer(int rows, int columns) {
    return "\n("
        + Wording.count(rows, "row")
        + ", "
        + Wording.count(columns, "column")
        + "; `save` writes them all)";
  }
}
