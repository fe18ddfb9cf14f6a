package dev.mom.data;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Decimal numbers as programs write them. */
final class Numerals {
  private Numerals() {}

  /**
   * The nearest double, or NaN for anything but a finite number such as 12, -.5 or 1e-3. For text
   * that is likely a number: a failure can cost an exception.
   */
  static double parse(char[] text, int start, int length) {
    int last = start + length - 1;
    // The library also takes Java's own forms: 1f and NaN end in a letter, and 0x1p3 has an x.
    if (length == 0
        || !(isDigit(text[last]) || text[last] == '.')
        || text[start] <= ' '
        || (length > 3 && (isX(text[start + 1]) || isX(text[start + 2])))) {
      return Double.NaN;
    }
    try {
      double value = JavaDoubleParser.parseDouble(text, start, length);
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** The same, for text that is often no number. */
  static double parse(String text) {
    char[] characters = text.toCharArray();
    for (char c : characters) {
      if (!isDigit(c) && "+-.eE".indexOf(c) < 0) {
        return Double.NaN;
      }
    }
    return parse(characters, 0, characters.length);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isX(char c) {
    return c == 'x' || c == 'X';
  }
}
