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

  /** The doubles from one power of 2 to the next. */
  private static final long OCTAVE = 1L << 52;

  /** A simple root takes about 8 secant steps. Where they crawl, halving is surer. */
  private static final int MOST_SECANTS = 16;

  private final DD[] coefficients;

  /** Takes over the array, which starts with the constant term. */
  public Polynomial(DD... coefficients) {
    this.coefficients = coefficients;
  }

  public static Polynomial of(double... coefficients) {
    DD[] wide = new DD[coefficients.length];
    for (int power = 0; power < wide.length; power++) {
      wide[power] = DD.of(coefficients[power]);
    }
    return new Polynomial(wide);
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

  /** The sum of the coefficients. */
  public DD atOne() {
    DD sum = coefficients[degree()];
    for (int power = degree() - 1; power >= 0; power--) {
      sum = sum.add(coefficients[power]);
    }
    return sum;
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
    return plusTimes(other, 1);
  }

  public Polynomial minus(Polynomial other) {
    return plusTimes(other, -1);
  }

  /** This plus a multiple of another. */
  public Polynomial plusTimes(Polynomial other, double factor) {
    DD[] sum = new DD[Math.max(degree(), other.degree()) + 1];
    for (int power = 0; power < sum.length; power++) {
      sum[power] = get(power).add(other.get(power).multiply(factor));
    }
    return new Polynomial(sum);
  }

  public Polynomial times(DD factor) {
    DD[] product = new DD[coefficients.length];
    for (int power = 0; power < product.length; power++) {
      product[power] = coefficients[power].multiply(factor);
    }
    return new Polynomial(product);
  }

  public Polynomial times(double factor) {
    DD[] product = new DD[coefficients.length];
    for (int power = 0; power < product.length; power++) {
      product[power] = coefficients[power].multiply(factor);
    }
    return new Polynomial(product);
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
    DD[] moved = new DD[Math.max(degree() + places, 0) + 1];
    for (int power = 0; power < moved.length; power++) {
      moved[power] = get(power - places);
    }
    return new Polynomial(moved);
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
    DD[] stretched = coefficients.clone();
    DD scale = DD.ONE;
    for (int power = 1; power < stretched.length; power++) {
      scale = scale.multiply(factor);
      stretched[power] = stretched[power].multiply(scale);
    }
    return new Polynomial(stretched);
  }

  /** The coefficients of p(1 + x), each rounded to a double. */
  double[] aroundOne() {
    DD[] moved = coefficients.clone();
    double[] rounded = new double[moved.length];
    for (int done = 0; done < moved.length; done++) {
      for (int power = degree() - 1; power >= done; power--) {
        moved[power] = moved[power].add(moved[power + 1]);
      }
      rounded[done] = moved[done].hi();
    }
    return rounded;
  }

  /**
   * (1 - s)^order p((1 + s) / (1 - s)), for an order of at least the degree. It maps the unit disc
   * to the left half plane, and exp(i omega) to i tan(omega / 2). Roots near 1 become small roots,
   * whose digits the coefficients keep.
   */
  public Polynomial bilinear(int order) {
    DD[] sum = new DD[order + 1];
    Arrays.fill(sum, DD.ZERO);
    sum[0] = get(order);
    // The coefficients of a power of 1 - s. Beyond an order of 56 they outgrow a double.
    DD[] falling = sum.clone();
    falling[0] = DD.ONE;
    for (int done = 1; done <= order; done++) {
      DD next = get(order - done);
      for (int power = done; power > 0; power--) {
        falling[power] = falling[power].subtract(falling[power - 1]);
        sum[power] = sum[power].add(sum[power - 1]).add(falling[power].multiply(next));
      }
      sum[0] = sum[0].add(next);
    }
    return new Polynomial(sum);
  }

  /** The real part of p(i w), as a polynomial in w^2. */
  public Polynomial realOnAxis() {
    DD[] real = new DD[degree() / 2 + 1];
    for (int power = 0; power < real.length; power++) {
      real[power] = power % 2 == 0 ? get(2 * power) : get(2 * power).negate();
    }
    return new Polynomial(real);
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
    DD[] square = new DD[coefficients.length];
    for (int power = 0; power < square.length; power++) {
      DD sum = coefficients[power].square();
      for (int apart = 1; apart <= Math.min(power, degree() - power); apart++) {
        DD product = coefficients[power - apart].multiply(coefficients[power + apart]);
        sum = sum.add(product.multiply(apart % 2 == 0 ? 2 : -2));
      }
      square[power] = sum;
    }
    return new Polynomial(square);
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
      if (roughlyAt(from) > 0 != roughlyAt(to) > 0) {
        crossings[found++] = crossing(from, to);
      }
    }
    return Arrays.copyOf(crossings, found);
  }

  /** {@link #scaledAt} with the right sign, which doubles settle everywhere but next to a root. */
  private double roughlyAt(double x) {
    double point = x <= 1 ? x : 1 / x;
    double value = 0;
    double size = 0;
    for (int i = 0; i <= degree(); i++) {
      double coefficient = coefficients[x <= 1 ? degree() - i : i].hi();
      value = value * point + coefficient;
      size = size * point + Math.abs(coefficient);
    }
    boolean settled = Math.abs(value) > DOUBLE_ROUNDING * coefficients.length * size;
    return settled ? value : scaledAt(x).hi();
  }

  /**
   * Narrows a range of bit patterns, so that tiny and huge roots keep their digits. It halves the
   * range until the ends are within a factor of 2, and then takes secant steps.
   */
  private double crossing(double from, double to) {
    long low = Double.doubleToLongBits(from);
    long high = Double.doubleToLongBits(to);
    double x = from;
    double value = roughlyAt(from);
    boolean startsPositive = value > 0;
    double secant = Double.NaN;
    for (int secants = 0; high - low > 1; ) {
      long guess = Double.doubleToLongBits(secant);
      long next = (low + high) >>> 1;
      if (high - low < OCTAVE && guess >= low && guess <= high && secants++ < MOST_SECANTS) {
        next = Math.max(low + 1, Math.min(guess, high - 1));
      }
      double nextX = Double.longBitsToDouble(next);
      double nextValue = roughlyAt(nextX);
      secant = nextX - nextValue * ((nextX - x) / (nextValue - value));
      x = nextX;
      value = nextValue;
      if (value > 0 == startsPositive) {
        low = next;
      } else {
        high = next;
      }
    }
    return Double.longBitsToDouble(low);
  }
}
