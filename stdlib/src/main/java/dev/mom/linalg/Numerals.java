package dev.mom.linalg;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as messages show them: a whole number in full, and others without trailing zeros. */
public final class Numerals {
  private Numerals() {}

  /** To twelve digits, for a message about two numbers that may be close. */
  public static String show(double x) {
    return rounded(x, 12);
  }

  /** To about six digits. */
  public static String brief(double x) {
    return rounded(x, digitsFor(Math.abs(x)));
  }

  private static String rounded(double x, int digits) {
    if (!Double.isFinite(x)) {
      return Double.isNaN(x) ? "nan" : x > 0 ? "inf" : "-inf";
    }
    if (x == Math.rint(x) && Math.abs(x) < 1e15) {
      return Long.toString((long) x);
    }
    BigDecimal rounded = new BigDecimal(x, new MathContext(digits)).stripTrailingZeros();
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
