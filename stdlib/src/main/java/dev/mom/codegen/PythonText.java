package dev.mom.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Python's literals. All text from a script reaches a generated file through here. */
final class PythonText {
  /** The line length that ruff and black default to. */
  static final int WIDTH = 88;

  /** JAX reads a whole number as a 32-bit integer, so a larger one is written as a real. */
  private static final double LARGEST_INTEGER = 1e9;

  private PythonText() {}

  /** A number with all its digits, and no decimal point if it is whole. */
  static String number(double value) {
    return value == Math.rint(value) && Math.abs(value) < LARGEST_INTEGER
        ? Long.toString((long) value)
        : real(value);
  }

  static String real(double value) {
    if (!Double.isFinite(value)) {
      return "float(\"" + (Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf") + "\")";
    }
    return Double.toString(value).replace(".0E", "E").replace('E', 'e');
  }

  /** A string literal in plain ASCII. */
  static String string(String text) {
    return '"' + escaped(text) + '"';
  }

  private static String escaped(String text) {
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                escaped.append('\\').appendCodePoint(c);
              } else if (c >= ' ' && c <= '~') {
                escaped.appendCodePoint(c);
              } else {
                escaped.append(String.format(Locale.ROOT, c > 0xffff ? "\\U%08x" : "\\u%04x", c));
              }
            });
    return escaped.toString();
  }

  /** The text as lines for the inside of a docstring. */
  static List<String> docstring(String text) {
    return pieces(text, WIDTH).stream().map(piece -> escaped(piece).strip()).toList();
  }

  /** The text as literals, one to a line, which Python joins. */
  static List<String> strings(String text, int width) {
    return pieces(text, width).stream().map(PythonText::string).toList();
  }

  /** Cuts after blanks, or anywhere in a word that is too long once it is escaped. */
  private static List<String> pieces(String text, int width) {
    List<String> pieces = new ArrayList<>();
    String piece = "";
    for (int c : text.codePoints().toArray()) {
      String longer = piece + Character.toString(c);
      if (escaped(longer).length() > width) {
        int cut = piece.contains(" ") ? piece.lastIndexOf(' ') + 1 : piece.length();
        pieces.add(longer.substring(0, cut));
        longer = longer.substring(cut);
      }
      piece = longer;
    }
    pieces.add(piece);
    return pieces;
  }

  /** {@code open + items + close} on one line if that fits, and else with an item to a line. */
  static List<String> listed(String open, List<String> items, String close, int width) {
    String line = open + String.join(", ", items) + close;
    if (line.length() <= width) {
      return List.of(line);
    }
    List<String> lines = new ArrayList<>(List.of(open));
    items.forEach(item -> lines.add("    " + item + ","));
    lines.add(close);
    return lines;
  }
}
