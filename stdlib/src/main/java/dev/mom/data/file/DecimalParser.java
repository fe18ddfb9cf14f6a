package dev.mom.data.file;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;

/** Decimal numbers as programs write them. */
final class DecimalParser {
  /** A double holds every whole number of this many digits. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN = new double[EXACT_DIGITS];

  static {
    Arrays.setAll(POWERS_OF_TEN, power -> Math.pow(10, power));
  }

  private DecimalParser() {}

  /**
   * The nearest double, or NaN for anything but a finite number such as 12, -.5 or 1e-3. For text
   * that is likely a number: a failure can cost an exception.
   */
  static double parse(char[] text, int start, int length) {
    if (length == 0 || length > EXACT_DIGITS) {
      return parseWithLibrary(text, start, length);
    }
    // Most numbers in files are short decimals, and then one division rounds correctly.
    int end = start + length;
    int signs = text[start] == '-' ? 1 : 0;
    int point = -1;
    long digits = 0;
    for (int at = start + signs; at < end; at++) {
      char c = text[at];
      if (isDigit(c)) {
        digits = 10 * digits + (c - '0');
      } else if (c == '.' && point < 0) {
        point = at;
      } else {
        return parseWithLibrary(text, start, length);
      }
    }
    if (length == signs + (point < 0 ? 0 : 1)) {
      return Double.NaN;
    }
    return (1 - 2 * signs) * (digits / POWERS_OF_TEN[point < 0 ? 0 : end - 1 - point]);
  }

  private static double parseWithLibrary(char[] text, int start, int length) {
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
