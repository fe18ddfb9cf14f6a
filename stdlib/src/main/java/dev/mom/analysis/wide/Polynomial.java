package dev.mom.analysis.wide;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.commons.numbers.core.DD;

/** A real polynomial with 32-digit coefficients. Its leading coefficient may be zero. */
public final class Polynomial {
  /** The rounding of 32-digit arithmetic, with room for it to build up. */
  public static final double WIDE_ROUNDING = 1e-28;

  /** A few roundings of a double: what is left of 1.9 - 0.9 - 1. */
  public static final double DOUBLE_ROUNDING = 0x1p-51;

  public static final Polynomial ZERO = of(0);

  private final DD[] coefficients;

  /** Takes over the array, which starts with the constant term. */
  public Polynomial(DD... coefficients) {
    this.coefficients = coefficients;
  }

  public static Polynomial of(double... coefficients) {
    return of(coefficients.length - 1, power -> DD.of(coefficients[power]));
  }

  public static Polynomial of(int degree, IntFunction<DD> coefficient) {
    DD[] coefficients = new DD[Math.max(degree, 0) + 1];
    Arrays.setAll(coefficients, coefficient);
    return new Polynomial(coefficients);
  }

  public int degree() {
    return coefficients.length - 1;
  }

  /** The coefficient of a power, which is zero outside 0 to the degree. */
  public DD get(int power) {
    return power >= 0 && power < coefficients.length ? coefficients[power] : DD.ZERO;
  }

  /** The sum of the coefficients' magnitudes, which bounds the values on the unit circle. */
  public double size() {
    double size = 0;
    for (DD coefficient : coefficients) {
      size += Math.abs(coefficient.hi());
    }
    return size;
  }

  public DD at(double x) {
    DD value = DD.ZERO;
    for (int power = degree(); power >= 0; power--) {
      value = value.multiply(x).add(coefficients[power]);
    }
    return value;
  }

  /** The value at x over max(1, x)^degree, which does not overflow, for x from 0 to infinity. */
  public DD scaledAt(double x) {
    if (x <= 1) {
      return at(x);
    }
    double inverse = 1 / x;
    DD value = DD.ZERO;
    for (DD coefficient : coefficients) {
      value = value.multiply(inverse).add(coefficient);
    }
    return value;
  }

  public Polynomial plus(Polynomial other) {
    return of(Math.max(degree(), other.degree()), power -> get(power).add(other.get(power)));
  }

  public Polynomial minus(Polynomial other) {
    return of(Math.max(degree(), other.degree()), power -> get(power).subtract(other.get(power)));
  }

  public Polynomial times(DD factor) {
    return of(degree(), power -> coefficients[power].multiply(factor));
  }

  public Polynomial times(double factor) {
    return of(degree(), power -> coefficients[power].multiply(factor));
  }

  public Polynomial times(Polynomial other) {
    DD[] product = new DD[degree() + other.degree() + 1];
    Arrays.fill(product, DD.ZERO);
    for (int i = 0; i <= degree(); i++) {
      for (int j = 0; j <= other.degree(); j++) {
        product[i + j] = product[i + j].add(coefficients[i].multiply(other.coefficients[j]));
      }
    }
    return new Polynomial(product);
  }

  /** This times x^places. Terms that would get a negative power are dropped. */
  public Polynomial shifted(int places) {
    return of(degree() + places, power -> get(power - places));
  }

  public Polynomial derivative() {
    return of(degree() - 1, power -> get(power + 1).multiply(power + 1.0));
  }

  /** The numerator of the derivative of this polynomial over another. */
  public Polynomial slopeOver(Polynomial denominator) {
    return derivative().times(denominator).minus(times(denominator.derivative()));
  }

  /** The polynomial p(factor x). */
  public Polynomial stretched(double factor) {
    return of(degree(), power -> coefficients[power].multiply(DD.of(factor).pow(power)));
  }

  /**
   * (1 - s)^order p((1 + s) / (1 - s)), for an order of at least the degree. It maps the unit disc
   * to the left half plane, and exp(i omega) to i tan(omega / 2). Roots near 1 become small roots,
   * whose digits the coefficients keep.
   */
  public Polynomial bilinear(int order) {
    Polynomial sum = new Polynomial(get(order));
    Polynomial falling = of(1);
    for (int power = order - 1; power >= 0; power--) {
      falling = falling.minus(falling.shifted(1));
      sum = sum.plus(sum.shifted(1)).plus(falling.times(get(power)));
    }
    return sum;
  }

  /** The real part of p(i w), as a polynomial in w^2. */
  public Polynomial realOnAxis() {
    return of(degree() / 2, power -> power % 2 == 0 ? get(2 * power) : get(2 * power).negate());
  }

  /** The imaginary part of p(i w) over w, as a polynomial in w^2. */
  public Polynomial imaginaryOnAxis() {
    return shifted(-1).realOnAxis();
  }

  /** The polynomial p(s) q(-s), which is p times the conjugate of q on the imaginary axis. */
  public Polynomial timesConjugate(Polynomial q) {
    return times(of(q.degree(), power -> power % 2 == 0 ? q.get(power) : q.get(power).negate()));
  }

  /** |p(i w)|^2, as a polynomial in w^2. */
  public Polynomial squaredOnAxis() {
    return timesConjugate(this).realOnAxis();
  }

  /** Where the sign changes between 0 and infinity, in rising order, each to the last bit. */
  public double[] positiveCrossings() {
    int degree = degree();
    while (degree > 0 && coefficients[degree].isZero()) {
      degree--;
    }
    Polynomial trimmed = of(degree, this::get);
    return degree == 0 ? new double[0] : trimmed.crossingsBetween(trimmed.derivative());
  }

  /** Between two turning points there is at most one crossing. */
  private double[] crossingsBetween(Polynomial derivative) {
    double[] turns = derivative.positiveCrossings();
    double[] crossings = new double[turns.length + 1];
    int found = 0;
    for (int i = 0; i <= turns.length; i++) {
      double from = i == 0 ? 0 : turns[i - 1];
      double to = i == turns.length ? Double.POSITIVE_INFINITY : turns[i];
      if (scaledAt(from).hi() > 0 != scaledAt(to).hi() > 0) {
        crossings[found++] = bisect(from, to);
      }
    }
    return Arrays.copyOf(crossings, found);
  }

  /** Doubles settle the sign everywhere but next to a root. */
  private boolean isPositiveAt(double x) {
    double point = x <= 1 ? x : 1 / x;
    double value = 0;
    double size = 0;
    for (int i = 0; i <= degree(); i++) {
      double coefficient = coefficients[x <= 1 ? degree() - i : i].hi();
      value = value * point + coefficient;
      size = size * point + Math.abs(coefficient);
    }
    boolean settled = Math.abs(value) > DOUBLE_ROUNDING * coefficients.length * size;
    return (settled ? value : scaledAt(x).hi()) > 0;
  }

  /** Halves the range of bit patterns, so that tiny and huge roots keep their digits. */
  private double bisect(double from, double to) {
    boolean startsPositive = scaledAt(from).hi() > 0;
    long low = Double.doubleToLongBits(from);
    long high = Double.doubleToLongBits(to);
    while (high - low > 1) {
      long middle = (low + high) >>> 1;
      if (isPositiveAt(Double.longBitsToDouble(middle)) == startsPositive) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Double.longBitsToDouble(low);
  }
}
