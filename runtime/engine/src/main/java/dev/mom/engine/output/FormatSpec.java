package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * The format of {@code "{value:format}"}, as in Python: {@code
 * [[fill]align][sign][0][width][grouping][.precision][type]}.
 */
public final class FormatSpec {
  /** The largest width or precision. A double has at most 1,074 decimals. */
  private static final int LARGEST = 2000;

  private static final int DEFAULT_PRECISION = 6;
  private static final char ABSENT = 0;

  private final String spec;
  private final String fill;
  private final char align;
  private final char sign;
  private final boolean zeros;
  private final int width;
  private final char grouping;
  private final int precision;
  private final char type;

  /** How far the constructor has read. */
  private int at;

  private FormatSpec(String spec) {
    this.spec = spec;
    String first = TerminalText.head(spec, 1);
    at = first.length();
    char alignAfterFill = take("<>^=");
    at = alignAfterFill == ABSENT ? 0 : at;
    align = alignAfterFill == ABSENT ? take("<>^=") : alignAfterFill;
    sign = take("+- ");
    zeros = take("0") != ABSENT;
    fill = alignAfterFill != ABSENT ? first : zeros ? "0" : " ";
    width = Math.max(0, takeNumber());
    grouping = take(",_");
    boolean point = take(".") != ABSENT;
    precision = point ? takeNumber() : -1;
    type = take("defgEFG%s");
    if (at < spec.length() || (point && (precision < 0 || type == 'd'))) {
      throw new Refusal(
          "`" + spec + "` is not a format",
          "formats are as in Python: `.3f`, `.1e`, `.4g`, `d`, `.1%`, `>10`, `+8,.2f`");
    }
  }

  /** Refuses text that is not a format. */
  public static FormatSpec parse(String spec) {
    return new FormatSpec(spec);
  }

  private char take(String choices) {
    return at < spec.length() && choices.indexOf(spec.charAt(at)) >= 0 ? spec.charAt(at++) : ABSENT;
  }

  private int takeNumber() {
    int number = -1;
    for (char digit = take("0123456789"); digit != ABSENT; digit = take("0123456789")) {
      number = 10 * Math.max(0, number) + digit - '0';
      if (number > LARGEST) {
        throw new Refusal("a format's width and precision are at most " + LARGEST);
      }
    }
    return number;
  }

  /** The value in this format. A format for numbers goes to each number of a list or record. */
  public String apply(Object value, Context context) {
    if (value instanceof Double number) {
      return number(number);
    }
    boolean forNumbers = (type != ABSENT && type != 's') || sign != ABSENT || grouping != ABSENT;
    if ((forNumbers || precision >= 0)
        && (value instanceof Items || value instanceof RecordValue)) {
      return OneLineText.of(value, this, context);
    }
    if (value == None.NONE) {
      return pad("", "none", forNumbers ? '>' : '<');
    }
    if (forNumbers) {
      throw new Refusal(
          "the format `" + spec + "` needs a number, but got " + Values.describe(value));
    }
    String text = Display.text(value, context);
    return pad("", precision < 0 ? text : TerminalText.head(text, precision), '<');
  }

  String number(double x) {
    boolean negative = x < 0 || (type != 'd' && type != ABSENT && 1 / x < 0);
    String prefix = negative ? "-" : sign == '+' || sign == ' ' ? String.valueOf(sign) : "";
    String digits = digits(Math.abs(type == '%' ? 100 * x : x)) + (type == '%' ? "%" : "");
    if (Character.isUpperCase(type)) {
      digits = digits.toUpperCase(Locale.ROOT);
    }
    if (grouping != ABSENT && Double.isFinite(x)) {
      boolean padsWithZeros = fill.equals("0") && (align == '=' || (zeros && align == ABSENT));
      digits = grouped(digits, padsWithZeros ? width - prefix.length() : 0);
    }
    return pad(prefix, digits, zeros ? '=' : '>');
  }

  private String digits(double size) {
    if (!Double.isFinite(size) || type == 's' || (type == ABSENT && precision < 0)) {
      return ExactNumbers.exact(size);
    }
    BigDecimal exact = new BigDecimal(size);
    int places = precision < 0 ? DEFAULT_PRECISION : precision;
    return switch (type) {
      case 'd' -> {
        if (size != Math.rint(size)) {
          throw new Refusal("the format `" + spec + "` needs a whole number", "`.0f` rounds");
        }
        yield exact.toPlainString();
      }
      case 'f', 'F', '%' -> exact.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
      case 'e', 'E' -> scientific(rounded(exact, places + 1), places);
      default -> {
        int significant = Math.max(1, places);
        BigDecimal shortest = rounded(exact, significant).stripTrailingZeros();
        yield exponent(shortest) >= -4 && exponent(shortest) < significant
            ? shortest.toPlainString()
            : scientific(shortest, shortest.precision() - 1);
      }
    };
  }

  private static BigDecimal rounded(BigDecimal number, int digits) {
    return number.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal number) {
    return number.precision() - number.scale() - 1;
  }

  private static String scientific(BigDecimal number, int places) {
    int exponent = exponent(number);
    return number
            .scaleByPowerOfTen(-exponent)
            .setScale(places, RoundingMode.UNNECESSARY)
            .toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** Separates thousands, and pads with zeros to the given width. */
  private String grouped(String digits, int leastWidth) {
    int end = 0;
    while (end < digits.length() && Character.isDigit(digits.charAt(end))) {
      end++;
    }
    StringBuilder reversed = new StringBuilder(digits.substring(end)).reverse();
    for (int count = 0; count < end || reversed.length() < leastWidth; count++) {
      if (count > 0 && count % 3 == 0) {
        reversed.append(grouping);
      }
      reversed.append(count < end ? digits.charAt(end - 1 - count) : '0');
    }
    return reversed.reverse().toString();
  }

  private String pad(String prefix, String text, char defaultAlign) {
    int room = Math.max(0, width - prefix.length() - TerminalText.width(text));
    return switch (align == ABSENT ? defaultAlign : align) {
      case '<' -> prefix + text + fill.repeat(room);
      case '>' -> fill.repeat(room) + prefix + text;
      case '=' -> prefix + fill.repeat(room) + text;
      default -> fill.repeat(room / 2) + prefix + text + fill.repeat(room - room / 2);
    };
  }
}
