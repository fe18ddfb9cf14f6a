package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.None;
import java.util.ArrayList;
import java.util.List;

/** One column of a text table, with numbers lined up on their points and text on the left. */
final class TextColumn {
  /** Stands for the cells that are left out. */
  static final Object GAP = new Object();

  /** The index in {@link #lines} of the first cell, after the header. */
  static final int FIRST_CELL = 2;

  private static final String DOTS = "...";
  private static final int LONGEST_CELL = 72;

  /** The header's two lines, then the cells, all of one width. */
  final List<String> lines = new ArrayList<>();

  final int width;

  /** A header on one line has nothing {@code above}. */
  TextColumn(String above, String header, List<Object> values, Context context) {
    boolean numeric = isNumeric(values);
    int beforePoint = 0;
    int afterPoint = 0;
    lines.add(shortened(TerminalText.visible(above)));
    lines.add(shortened(TerminalText.visible(header)));
    for (Object value : values) {
      String cell = value == GAP ? DOTS : shortened(Display.cell(value, context));
      lines.add(cell);
      if (numeric && isDigits(cell)) {
        beforePoint = Math.max(beforePoint, point(cell));
        afterPoint = Math.max(afterPoint, cell.length() - point(cell));
      }
    }
    int widest = beforePoint + afterPoint;
    for (String line : lines) {
      widest = Math.max(widest, TerminalText.width(line));
    }
    width = widest;
    for (int i = 0; i < lines.size(); i++) {
      String cell = lines.get(i);
      if (numeric && i >= FIRST_CELL && isDigits(cell)) {
        cell = TerminalText.padRight(cell, point(cell) + afterPoint);
      }
      lines.set(
          i, numeric ? TerminalText.padLeft(cell, width) : TerminalText.padRight(cell, width));
    }
  }

  /** Whether there are only numbers, apart from {@code none} and cells left out. */
  static boolean isNumeric(List<Object> values) {
    for (Object value : values) {
      if (!(value instanceof Double) && value != None.NONE && value != GAP) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigits(String cell) {
    return Character.isDigit(cell.charAt(cell.length() - 1));
  }

  /** Where a number's whole part ends. */
  private static int point(String number) {
    int end = 1;
    while (end < number.length() && Character.isDigit(number.charAt(end))) {
      end++;
    }
    return end;
  }

  private static String shortened(String cell) {
    return TerminalText.head(cell, LONGEST_CELL).length() == cell.length()
        ? cell
        : TerminalText.head(cell, LONGEST_CELL - DOTS.length()) + DOTS;
  }
}
