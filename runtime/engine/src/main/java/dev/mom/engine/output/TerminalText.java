package dev.mom.engine.output;

import java.util.HexFormat;

/** Text as a terminal shows it. */
final class TerminalText {
  /** First and last code points of the blocks that take two cells: East Asian scripts and emoji. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F,
    0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F900, 0x1FAFF, 0x20000,
    0x3FFFD
  };

  /** Every character below this one takes one cell. */
  private static final int FIRST_COMBINING_MARK = 0x300;

  private TerminalText() {}

  /** How many cells the text takes. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += width(text.codePointAt(i));
    }
    return width;
  }

  private static int width(int c) {
    if (c < FIRST_COMBINING_MARK) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    for (int i = 0; i < WIDE.length && c >= WIDE[i]; i += 2) {
      if (c <= WIDE[i + 1]) {
        return 2;
      }
    }
    return 1;
  }

  static String padRight(String text, int width) {
    return text + " ".repeat(Math.max(0, width - width(text)));
  }

  static String padLeft(String text, int width) {
    return " ".repeat(Math.max(0, width - width(text))) + text;
  }

  /** The first {@code length} code points of the text. */
  static String head(String text, int length) {
    int end = 0;
    for (int i = 0; i < length && end < text.length(); i++) {
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end);
  }

  /** The text on one line, with escapes for the characters that would steer a terminal. */
  static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Character.isISOControl(c)) {
        shown.append(c);
      } else if (c == '\n' || c == '\r' || c == '\t') {
        shown.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      } else {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return shown.toString();
  }

  static String quoted(String text) {
    return '"' + visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }
}
