package dev.mom.data;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Decimal numbers as programs write them. */
final class Numerals {
  private Numerals() {}

  /** The nearest double, or NaN for anything but a finite number such as 12, -.5 or 1e-3. */
  static double parse(char[] text, int start, int length) {
    // The library would also take Java's own forms, such as 1f and 0x1p3.
    for (int at = start; at < start + length; at++) {
      char c = text[at];
      if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
        return Double.NaN;
      }
    }
    try {
      double value = length == 0 ? Double.NaN : JavaDoubleParser.parseDouble(text, start, length);
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  static double parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }
}
