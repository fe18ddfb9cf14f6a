package dev.mom.analysis.periodic;

import dev.mom.analysis.linear.PeriodicForm;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.Root;
import java.util.Comparator;
import java.util.List;

/**
 * The Floquet multipliers of a mode: the factors by which one period multiplies the parts of its
 * error. Each is a root times 2^exponent.
 */
record FloquetMultipliers(List<Root> roots, int exponent, int period) {
  /** Multipliers from 2^-8 to 2^8 are not rescaled, so that one near 1 keeps its margin. */
  private static final int UNSCALED = 8;

  private static final double LOG_2 = Math.log(2);

  static FloquetMultipliers of(PeriodicForm form, double eigenvalue) {
    PeriodicForm.Scaled map = form.overPeriod(eigenvalue);
    if (!Double.isFinite(map.matrix().largest())) {
      // A single step has overflowed.
      Root unbounded = new Root(Double.POSITIVE_INFINITY, 0, Double.NEGATIVE_INFINITY);
      return new FloquetMultipliers(List.of(unbounded), 0, form.period());
    }
    // With entries near 1, the polynomial's coefficients stay in range.
    int size = map.matrix().isZero() ? 0 : Math.getExponent(map.matrix().largest());
    Polynomial characteristic = map.matrix().times(Math.scalb(1.0, -size)).characteristic();
    int degree = characteristic.degree();
    double radius = 0;
    for (int i = 1; i <= degree; i++) {
      radius = Math.max(radius, Math.pow(Math.abs(characteristic.get(degree - i).hi()), 1.0 / i));
    }
    int known = map.exponent() + size;
    int largest = radius == 0 ? known : known + Math.getExponent(radius);
    int exponent = Math.abs(largest) <= UNSCALED ? 0 : largest;
    Polynomial scaled =
        Polynomial.of(degree, i -> characteristic.get(i).scalb((known - exponent) * (degree - i)));
    List<Root> roots =
        Root.allOf(scaled).stream().sorted(Comparator.comparingDouble(Root::margin)).toList();
    return new FloquetMultipliers(roots, exponent, form.period());
  }

  /** The logarithm of the largest multiplier's modulus. */
  double growth() {
    Root slowest = roots.get(0);
    double margin = slowest.margin();
    return (margin < 0.5 ? Math.log1p(-margin) : Math.log(slowest.modulus())) + exponent * LOG_2;
  }

  /** The rate per step, as a real root. */
  Root perStep() {
    double logarithm = growth() / period;
    return new Root(Math.exp(logarithm), 0, 0 - Math.expm1(logarithm));
  }

  /**
   * Three numbers that are positive while all multipliers lie within the radius exp(level). One of
   * them is 0 where a multiplier crosses that circle: at its right end, at its left end, or as one
   * of a complex pair. All three are polynomials in the eigenvalue.
   */
  double[] guards(double level) {
    double scale = Math.exp(exponent * LOG_2 - level);
    double[] re = {1, 1, 1};
    double[] im = {0, 0, 0};
    for (int i = 0; i < roots.size(); i++) {
      double x = roots.get(i).re() * scale;
      double y = roots.get(i).im() * scale;
      multiply(re, im, 0, 1 - x, -y);
      multiply(re, im, 1, 1 + x, y);
      for (int j = 0; j < i; j++) {
        double u = roots.get(j).re() * scale;
        double v = roots.get(j).im() * scale;
        multiply(re, im, 2, 1 - (x * u - y * v), -(x * v + y * u));
      }
    }
    return re;
  }

  private static void multiply(double[] re, double[] im, int at, double x, double y) {
    double real = re[at] * x - im[at] * y;
    im[at] = re[at] * y + im[at] * x;
    re[at] = real;
  }
}
