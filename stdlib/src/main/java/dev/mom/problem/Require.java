package dev.mom.problem;

import dev.mom.work.Refusal;
import java.math.BigDecimal;
import java.math.MathContext;

/** The checks that problems share. Each blames an argument, by its name in Mom. */
final class Require {
  private Require() {}

  static double size(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw Refusal.ofArgument(
          name, "`" + name + "` must be finite and not negative, but it is " + show(value));
    }
    return value;
  }

  static void curvatures(double mu, double smoothness) {
    size("mu", mu);
    if (size("L", smoothness) == 0) {
      throw Refusal.ofArgument("L", "`L` must be above 0");
    }
    if (mu > smoothness) {
      throw Refusal.ofArgument(
          "mu",
          "mu (" + show(mu) + ") is above L (" + show(smoothness) + ")",
          "mu is the least curvature and L the greatest");
    }
  }

  static double[] finite(String name, double[] vector) {
    for (int i = 0; i < vector.length; i++) {
      if (!Double.isFinite(vector[i])) {
        throw Refusal.ofArgument(
            name, "`" + name + "` must be finite, but entry " + i + " is " + show(vector[i]));
      }
    }
    return vector;
  }

  static double[] point(String name, double[] vector, long dim) {
    length(name, vector.length, dim);
    return finite(name, vector);
  }

  static void length(String name, int length, long dim) {
    if (length != dim) {
      throw Refusal.ofArgument(
          name, "`" + name + "` has length " + length + ", but the problem has dimension " + dim);
    }
  }

  static String show(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "NaN" : number > 0 ? "inf" : "-inf";
    }
    BigDecimal rounded = new BigDecimal(number, new MathContext(12)).stripTrailingZeros();
    return Math.abs(number) >= 1 && Math.abs(number) < 1e12
        ? rounded.toPlainString()
        : rounded.toString().replace('E', 'e');
  }
}
