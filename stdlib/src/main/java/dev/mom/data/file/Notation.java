package dev.mom.data.file;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a column of a CSV file writes its numbers. Booleans count as 1 and 0. */
enum Notation {
  /** 1,234.5 */
  POINT,
  /** 1.234,5 */
  COMMA,
  /** Not known, so 1.234 and 1,234 have two readings. */
  EITHER,
  /** Not known, but nothing suggests that a point groups thousands. 1,234 has two readings. */
  LIKELY_POINT,
  /** True and false, in any letter case. */
  BOOLEAN;

  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-");
  private static final Set<String> INFINITE = Set.of("inf", "infinity");
  private static final Pattern GROUPED =
      Pattern.compile("([+-]?[1-9]\\d{0,2}([.,' ])\\d{3}(?:\\2\\d{3}){0,9})((?!\\2)[.,]\\d*)?");

  /** Whether a cell is empty, or one of the usual words for that. */
  static boolean isMissing(String cell) {
    return MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** Among words, `None` and `-` are more often labels than missing values. */
  static boolean isMissingAmongWords(String cell) {
    return isMissing(cell) && !cell.equals("-") && !cell.equalsIgnoreCase("none");
  }

  /** Whether a cell is a number in some notation. */
  static boolean isNumber(String cell) {
    return !Double.isNaN(POINT.read(cell)) || !Double.isNaN(COMMA.read(cell));
  }

  static boolean isBoolean(String cell) {
    return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
  }

  /** The quick reading of a cell without spaces or grouping. NaN leaves it to {@link #read}. */
  double readPlain(char[] text, int start, int length, char[] scratch) {
    if (this == POINT || this == LIKELY_POINT) {
      return DecimalParser.parse(text, start, length);
    }
    if (this == BOOLEAN || length > scratch.length) {
      return Double.NaN;
    }
    for (int at = 0; at < length; at++) {
      char c = text[start + at];
      if (c == '.') {
        return Double.NaN;
      }
      scratch[at] = c == ',' && this == COMMA ? '.' : c;
    }
    return DecimalParser.parse(scratch, 0, length);
  }

  /** The cell's number, or NaN if it has no reading or two. */
  double read(String cell) {
    if (this == BOOLEAN) {
      return !isBoolean(cell) ? Double.NaN : cell.equalsIgnoreCase("true") ? 1 : 0;
    }
    String text = toAscii(cell);
    if (this == POINT || this == COMMA) {
      return readWith(text, this == POINT ? '.' : ',');
    }
    double point = readWith(text, '.');
    if (this == LIKELY_POINT && text.indexOf(',') < 0) {
      return point;
    }
    double comma = readWith(text, ',');
    if (Double.isNaN(point)) {
      return comma;
    }
    return Double.isNaN(comma) || comma == point ? point : Double.NaN;
  }

  private static double readWith(String text, char mark) {
    if (text.indexOf(mark == '.' ? ',' : '.') < 0) {
      double plain = DecimalParser.parse(text.replace(mark, '.'));
      if (!Double.isNaN(plain)) {
        return plain;
      }
    }
    boolean negative = text.startsWith("-");
    String unsigned = negative || text.startsWith("+") ? text.substring(1) : text;
    if (INFINITE.contains(unsigned.toLowerCase(Locale.ROOT))) {
      return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    Matcher grouped = GROUPED.matcher(text);
    if (!grouped.matches() || grouped.group(2).charAt(0) == mark) {
      return Double.NaN;
    }
    String fraction = grouped.group(3) == null ? String.valueOf(mark) : grouped.group(3);
    return fraction.charAt(0) == mark
        ? DecimalParser.parse(
            grouped.group(1).replace(grouped.group(2), "") + fraction.replace(mark, '.'))
        : Double.NaN;
  }

  /** Replaces other scripts' digits and typographers' signs. NFKC would also turn 2² into 22. */
  private static String toAscii(String cell) {
    char[] text = cell.toCharArray();
    for (int at = 0; at < text.length; at++) {
      char c = text[at];
      if (c > 127) {
        text[at] =
            switch (c) {
              case '\u2212', '\uFF0D' -> '-';
              case '\u2019' -> '\'';
              case '\uFF0E' -> '.';
              default ->
                  Character.isDigit(c)
                      ? Character.forDigit(Character.digit(c, 10), 10)
                      : Character.isSpaceChar(c) ? ' ' : c;
            };
      }
    }
    return new String(text);
  }
}
