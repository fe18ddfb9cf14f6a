package dev.mom.linalg;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as refusals show them. */
public final class Numerals {
  private Numerals() {}

  /** The number to twelve digits, without trailing zeros. */
  public static String show(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "NaN" : number > 0 ? "inf" : "-inf";
    }
    BigDecimal rounded = new BigDecimal(number, new MathContext(12)).stripTrailingZeros();
    return Math.abs(number) >= 1 && Math.abs(number) < 1e12
        ? rounded.toPlainString()
        : rounded.toString().replace('E', 'e');
  }
}
