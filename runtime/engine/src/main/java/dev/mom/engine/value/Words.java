package dev.mom.engine.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Pieces of messages. */
public final class Words {
  private Words() {}

  /** As in "a, b and c". */
  public static String and(List<String> words) {
    int last = words.size() - 1;
    return last < 1
        ? String.join("", words)
        : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
  }

  /** As in "1 row" or "3 rows". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** A number in full if it is whole, and otherwise to six digits. */
  public static String number(double x) {
    if (!Double.isFinite(x)) {
      return Double.isNaN(x) ? "nan" : x > 0 ? "inf" : "-inf";
    }
    if (x == Math.rint(x) && Math.abs(x) < 1e15) {
      return Long.toString((long) x);
    }
    double size = Math.abs(x);
    BigDecimal rounded = new BigDecimal(x, new MathContext(digitsFor(size))).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && exponent < 9
        ? rounded.toPlainString()
        : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** More than six where a whole part needs them, or a rate would otherwise look like 1. */
  private static int digitsFor(double size) {
    double fromOne = Math.abs(size - 1);
    if (fromOne < 1e-4 && fromOne > 1e-13) {
      return 2 - (int) Math.floor(StrictMath.log10(fromOne));
    }
    return size >= 1e6 && size < 1e9 ? 1 + (int) StrictMath.log10(size) : 6;
  }
}
