package dev.mom.analysis.gain;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.Root;
import java.util.List;

/**
 * The closed forms for GMM on one eigenvalue, whose characteristic polynomial is p(z) = z^2 - b z +
 * c. They work in u = p(1), v = p(-1) and e = 1 - c, as b and c lose their digits at a large kappa.
 */
public final class GmmMode implements GainCurve {
  /** Below this product of tilt and gain, the tilt changes no bit of the mean. */
  static final double NO_TILT = 0x1p-60;

  final double eigenvalue;
  final double alpha;
  final double u;
  private final double c;
  final double e;
  final double v;

  public GmmMode(double alpha, double beta, double nu, double eigenvalue) {
    this.eigenvalue = eigenvalue;
    this.alpha = alpha;
    u = alpha * eigenvalue;
    double lead = u * nu;
    c = beta - lead;
    e = unlessRounding((1 - beta) + lead, Math.abs(1 - beta) + Math.abs(lead));
    v = unlessRounding(2 * (1 + c) - u, 2 * (1 + Math.abs(lead)) + Math.abs(u));
  }

  /**
   * Gives 0 for a value within rounding of 0, so that a tuning on the edge of stability stays
   * there.
   */
  private static double unlessRounding(double sum, double terms) {
    return Math.abs(sum) < Polynomial.DOUBLE_ROUNDING * terms ? 0 : sum;
  }

  public boolean isStable() {
    return u > 0 && v > 0 && e > 0;
  }

  private double b() {
    return (1 + c) - u;
  }

  private double discriminant() {
    double m = Math.min(u, v);
    return m > 0.5 ? b() * b() - 4 * c : (e + m) * (e + m) - 4 * m;
  }

  /** The root of largest modulus. */
  public Root slowest() {
    double discriminant = discriminant();
    double spread = Math.sqrt(Math.abs(discriminant));
    if (discriminant < 0) {
      return new Root(b() / 2, spread / 2, e / (1 + Math.sqrt(c)));
    }
    double m = Math.min(u, v);
    double modulus = (Math.abs(b()) + spread) / 2;
    double margin = isStable() ? 2 * m / (e + m + spread) : 1 - modulus;
    if (!isStable() && !(margin < -Polynomial.DOUBLE_ROUNDING)) {
      margin = Double.isNaN(margin) ? Double.NEGATIVE_INFINITY : 0;
    }
    return new Root(Math.copySign(modulus, b()), 0, margin);
  }

  public List<Root> roots() {
    Root first = slowest();
    double other = first.re() == 0 ? 0 : c / first.re() + 0.0;
    return List.of(
        first,
        first.im() == 0
            ? new Root(other, 0, 1 - Math.abs(other))
            : new Root(first.re(), -first.im(), first.margin()));
  }

  double scale() {
    return alpha * u / 2;
  }

  @Override
  public double at(double omega) {
    double sine = Math.sin(omega / 2);
    double cosine = Math.cos(omega / 2);
    double real = u * cosine * cosine - v * sine * sine;
    double imaginary = 2 * e * sine * cosine;
    return scale() / (real * real + imaginary * imaginary);
  }

  @Override
  public double mean() {
    return alpha * (1 + c) / (2 * e * v);
  }

  @Override
  public double relativeMeanSquare() {
    double atZero = 1 / (2 * eigenvalue) / mean();
    double atPi = scale() / (v * v) / mean();
    return (atZero * u * atZero + atPi * atPi * v + u + v) / (4 * e);
  }

  @Override
  public Peak peak() {
    Peak atZero = new Peak(1 / (2 * eigenvalue), 0, eigenvalue);
    // These are 8 c times the squared sine and cosine of half the resonant frequency.
    double sine = u * (1 + c) - e * e;
    double cosine = v * (1 + c) - e * e;
    if (sine > 0 && cosine > 0 && c > 0) {
      double height = 4 * c * scale() / (e * e * -discriminant());
      return height > atZero.height()
          ? atZero.orHigher(new Peak(height, sine / cosine, eigenvalue))
          : atZero;
    }
    return u <= v
        ? atZero
        : atZero.orHigher(new Peak(scale() / (v * v), Double.POSITIVE_INFINITY, eigenvalue));
  }

  /**
   * The solution of the mode's Riccati equation, in a form that keeps its digits at small tilts.
   */
  @Override
  public double tiltedMean(double tilt) {
    double q = tilt * scale();
    double least = Math.min(u, v) * e;
    if (q < NO_TILT * least * least) {
      return mean();
    }
    double s = -q / 2 * (1 / (root(u * u - q) + u) + 1 / (root(v * v - q) + v));
    double t = s * (2 * (1 + c) + s);
    return -2 / tilt * Math.log1p((s + t / (root(e * e + t) + e)) / 2);
  }

  /** At the wall one of the squares is 0, and rounding may take it below. */
  static double root(double square) {
    return Math.sqrt(Math.max(square, 0));
  }
}
