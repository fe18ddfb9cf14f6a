package dev.mom.analysis.wide;

/**
 * A polynomial in doubles, with a bound on each coefficient's error. Its tests of where the roots
 * lie say yes only if that is proved, so 32 digits are needed only where they say no.
 */
public final class RoundedPolynomial {
  /** Covers the roundings of a product and a sum, and those of the bound itself. */
  private static final double ROUNDING = Polynomial.DOUBLE_ROUNDING;

  /** Covers underflow, and keeps the bounds clear of subnormal numbers, which are slow. */
  private static final double UNDERFLOW = 1e-150;

  private final double[] values;
  private final double[] errors;
  private int degree;

  private RoundedPolynomial(int degree) {
    this.degree = degree;
    values = new double[degree + 1];
    errors = new double[degree + 1];
  }

  /**
   * Whether every root of p + multiple q is proved to lie inside a circle, by Schur and Cohn's
   * test.
   *
   * @param q of at most p's degree
   */
  public static boolean hasRootsWithin(Polynomial p, double multiple, Polynomial q, double radius) {
    int degree = p.degree();
    RoundedPolynomial rest = new RoundedPolynomial(degree);
    double factor = 1;
    for (int power = 0; power <= degree; power++, factor *= radius) {
      double own = p.get(power).hi() * factor;
      double added = multiple * q.get(power).hi() * factor;
      rest.values[power] = own + added;
      rest.errors[power] = (power + 2) * ROUNDING * (Math.abs(own) + Math.abs(added)) + UNDERFLOW;
    }
    for (int low = 0; low < degree; low++) {
      if (!(rest.most(low) < rest.least(degree))) {
        return false;
      } else if (low + 1 < degree) {
        rest.cancelByReverse(low, degree);
      }
    }
    return true;
  }

  /** Subtracts the multiple of the reversed coefficients that makes the lowest one 0. */
  private void cancelByReverse(int low, int high) {
    double ratio = values[low] / values[high];
    double ratioError = (errors[low] + Math.abs(ratio) * errors[high]) / least(high);
    subtract(high, ratio, ratioError, values[low], errors[low]);
    for (int i = low + 1, j = high - 1; i <= j; i++, j--) {
      double lower = values[i];
      double lowerError = errors[i];
      subtract(i, ratio, ratioError, values[j], errors[j]);
      if (i < j) {
        subtract(j, ratio, ratioError, lower, lowerError);
      }
    }
  }

  /**
   * Whether {@code numerator} / |P(i w)|^2 is proved to stay below a level for every real w, by
   * Sturm's theorem.
   *
   * @param numerator a polynomial in w^2 of at most P's degree
   */
  public static boolean staysBelow(Polynomial numerator, Polynomial p, double level) {
    RoundedPolynomial room = new RoundedPolynomial(p.degree());
    for (int power = 0; power <= p.degree(); power++) {
      room.subtract(power, numerator.get(power).hi() / level, 0, 1, ROUNDING);
      for (int i = Math.max(0, 2 * power - p.degree()); i <= power; i++) {
        double product = (i == power ? 1 : 2) * p.get(i).hi() * p.get(2 * power - i).hi();
        room.subtract(power, (power - i) % 2 == 0 ? -1 : 1, ROUNDING, product, 0);
      }
    }
    return room.isPositive();
  }

  /** Whether it is proved to be above 0 from 0 to infinity. This uses up the polynomial. */
  private boolean isPositive() {
    int positive = 0;
    while (positive <= degree && sign(positive) > 0) {
      positive++;
    }
    if (positive > degree) {
      return true;
    } else if (positive == 0) {
      return false;
    }
    RoundedPolynomial before = this;
    RoundedPolynomial next = derivative();
    int roots = 0;
    while (true) {
      int atZero = before.sign(0) * next.sign(0);
      int atInfinity = before.sign(before.degree) * next.sign(next.degree);
      if (atZero == 0 || atInfinity == 0) {
        return false;
      }
      roots += (atInfinity - atZero) / 2;
      if (next.degree == 0) {
        return roots == 0;
      }
      RoundedPolynomial remainder = before.toNegatedRemainder(next);
      before = next;
      next = remainder;
    }
  }

  private RoundedPolynomial derivative() {
    RoundedPolynomial slope = new RoundedPolynomial(degree - 1);
    for (int power = 1; power <= degree; power++) {
      slope.subtract(power - 1, -power, 0, values[power], errors[power]);
    }
    return slope;
  }

  /** The divisor's leading coefficient must have a known sign. */
  private RoundedPolynomial toNegatedRemainder(RoundedPolynomial divisor) {
    int top = divisor.degree;
    for (; degree >= top; degree--) {
      double ratio = values[degree] / divisor.values[top];
      double ratioError =
          (errors[degree] + Math.abs(ratio) * divisor.errors[top]) / divisor.least(top);
      for (int i = 0; i < top; i++) {
        subtract(degree - top + i, ratio, ratioError, divisor.values[i], divisor.errors[i]);
      }
    }
    for (int power = 0; power <= degree; power++) {
      values[power] = -values[power];
    }
    return this;
  }

  /** Subtracts the product of two numbers, each with its error, from a coefficient. */
  private void subtract(int power, double a, double errorOfA, double b, double errorOfB) {
    double product = a * b;
    errors[power] +=
        Math.abs(a) * errorOfB
            + errorOfA * (Math.abs(b) + errorOfB)
            + ROUNDING * (Math.abs(values[power]) + Math.abs(product))
            + UNDERFLOW;
    values[power] -= product;
  }

  /** 0 where the sign is not known, as after an overflow. */
  private int sign(int power) {
    return least(power) > 0 ? (values[power] > 0 ? 1 : -1) : 0;
  }

  private double least(int power) {
    return Math.abs(values[power]) - errors[power];
  }

  private double most(int power) {
    return Math.abs(values[power]) + errors[power];
  }
}
