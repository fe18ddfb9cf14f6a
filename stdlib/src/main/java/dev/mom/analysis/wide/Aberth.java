package dev.mom.analysis.wide;

import org.apache.commons.numbers.core.DD;

/**
 * Finds all roots of a monic polynomial as their offsets from 1, by Aberth's iteration. Commons
 * Math's solver works to an absolute accuracy, which loses the distance of a slow root from 1. The
 * iteration goes as far as it can in doubles, and then takes the polynomial's values to 32 digits.
 */
final class Aberth {
  /** Enough for a root of high multiplicity, to which the iteration converges only linearly. */
  private static final int MOST_SWEEPS = 200;

  /** This turn keeps the starts off the real axis, which the iteration would never leave. */
  private static final double TURN = 0.7;

  /** A formula's roots are moved by this share, to keep them apart and off the real axis. */
  private static final double NUDGE = 1e-10;

  /** Convergence is cubic, so after a step of this relative size one to 32 digits is enough. */
  private static final double LAST_IN_DOUBLES = 1e-4;

  /** A step of this relative size leaves no error in a double, even at quadratic convergence. */
  private static final double LAST = 1e-9;

  final double[] re;
  final double[] im;

  private final Polynomial polynomial;
  private final int degree;

  /** The coefficients in powers of z - 1. */
  private final double[] aroundOne;

  // The polynomial and its slope at the root that is being moved.
  private double valueRe;
  private double valueIm;
  private double slopeRe;
  private double slopeIm;

  Aberth(Polynomial polynomial) {
    this.polynomial = polynomial;
    degree = polynomial.degree();
    aroundOne = polynomial.aroundOne();
    re = new double[degree];
    im = new double[degree];
    if (!(degree == 2 || degree == 3) || !startByFormula()) {
      startOnCircle();
    }
    iterate(false);
    iterate(true);
  }

  /**
   * Solves a quadratic or a cubic in doubles, and returns false if that overflows. Designs end near
   * double roots, which the iteration would approach only slowly.
   */
  private boolean startByFormula() {
    // Counted from the roots' mean, the polynomial is t^2 + p or t^3 + p t + q.
    double mean = -aroundOne[degree - 1] / degree;
    double p = aroundOne[degree - 2] - (degree == 2 ? 1 : 3) * mean * mean;
    double third = degree == 2 ? 0 : realRoot(p, aroundOne[0] + mean * (p + mean * mean));
    double square = -p - 0.75 * third * third;
    double apart = Math.sqrt(Math.abs(square));
    double nudge = NUDGE * (Math.abs(mean) + Math.abs(third) + apart);
    for (int i = 0; i < degree; i++) {
      double side = i == 0 ? apart + nudge : i == 1 ? -apart - nudge : 0;
      re[i] = mean + (i == 2 ? third : -third / 2) + i * nudge / 3 + (square > 0 ? side : 0);
      im[i] = (i + 1) * nudge / 2 + (square > 0 ? 0 : side);
    }
    return Double.isFinite(nudge);
  }

  /** The simple real root of t^3 + p t + q, by Newton's method from beyond it. */
  private static double realRoot(double p, double q) {
    double t = Double.POSITIVE_INFINITY;
    for (double next = Math.sqrt(Math.abs(p)) + Math.cbrt(Math.abs(q)); next < t * (1 - NUDGE); ) {
      t = next;
      next = (2 * t * t * t + Math.abs(q)) / (3 * t * t + p);
    }
    return Math.copySign(t, -q);
  }

  /** Spreads the starts on a circle whose radius is the geometric mean of the roots' moduli. */
  private void startOnCircle() {
    double radius = Math.pow(Math.abs(polynomial.get(0).hi()), 1.0 / Math.max(degree, 1));
    for (int i = 0; i < degree; i++) {
      double angle = TURN + 2 * Math.PI * i / degree;
      re[i] = radius * Math.cos(angle) - 1;
      im[i] = radius * Math.sin(angle);
    }
  }

  private void iterate(boolean wide) {
    boolean moving = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && moving; sweep++) {
      moving = false;
      for (int i = 0; i < degree; i++) {
        if (wide) {
          evaluateWide(re[i], im[i]);
          moving |= move(i, LAST);
        } else if (evaluate(re[i], im[i])) {
          moving |= move(i, LAST_IN_DOUBLES);
        }
      }
    }
  }

  /** False where the value is lost in its rounding. */
  private boolean evaluate(double x, double y) {
    double distance = Math.abs(x) + Math.abs(y);
    double terms = 0;
    valueRe = valueIm = slopeRe = slopeIm = 0;
    for (int power = degree; power >= 0; power--) {
      double next = slopeRe * x - slopeIm * y + valueRe;
      slopeIm = slopeRe * y + slopeIm * x + valueIm;
      slopeRe = next;
      next = valueRe * x - valueIm * y + aroundOne[power];
      valueIm = valueRe * y + valueIm * x;
      valueRe = next;
      terms = terms * distance + Math.abs(aroundOne[power]);
    }
    return Math.abs(valueRe) + Math.abs(valueIm) > degree * Polynomial.DOUBLE_ROUNDING * terms;
  }

  /** Divides twice by the real quadratic that has this root, which halves the products. */
  private void evaluateWide(double offset, double y) {
    DD x = DD.ofSum(1, offset);
    DD sum = x.multiply(2);
    DD product = x.square().add(DD.ofSquare(y));
    DD first = polynomial.get(degree);
    DD second = DD.ZERO;
    DD quotientFirst = DD.ZERO;
    DD quotientSecond = DD.ZERO;
    for (int power = degree - 1; power >= 1; power--) {
      DD ofQuotient =
          power == degree - 1
              ? first
              : first.add(quotientFirst.multiply(sum)).subtract(quotientSecond.multiply(product));
      quotientSecond = quotientFirst;
      quotientFirst = ofQuotient;
      DD next = polynomial.get(power).add(first.multiply(sum)).subtract(second.multiply(product));
      second = first;
      first = next;
    }
    // The polynomial is the quadratic times a quotient, plus first z + a constant.
    valueRe = polynomial.get(0).subtract(second.multiply(product)).add(first.multiply(x)).hi();
    valueIm = first.hi() * y;
    slopeRe = first.subtract(quotientSecond.multiply(DD.ofSquare(y).multiply(2))).hi();
    slopeIm = 2 * y * quotientFirst.subtract(quotientSecond.multiply(x)).hi();
  }

  /**
   * Takes Newton's step, corrected for the other roots, and returns whether another is needed.
   *
   * @param last a step that is this small beside the root and its distance to the others ends it
   */
  private boolean move(int i, double last) {
    double pullRe = 0;
    double pullIm = 0;
    double nearest = re[i] * re[i] + im[i] * im[i];
    double size = nearest;
    for (int j = 0; j < degree; j++) {
      if (j != i) {
        double x = re[i] - re[j];
        double y = im[i] - im[j];
        double square = x * x + y * y;
        double inverse = 1 / square;
        pullRe += x * inverse;
        pullIm -= y * inverse;
        nearest = square < nearest ? square : nearest;
      }
    }
    double belowRe = slopeRe - (valueRe * pullRe - valueIm * pullIm);
    double belowIm = slopeIm - (valueRe * pullIm + valueIm * pullRe);
    // Scaling first keeps the square of the divisor in range.
    double scale = 1 / (Math.abs(belowRe) + Math.abs(belowIm));
    belowRe *= scale;
    belowIm *= scale;
    scale /= belowRe * belowRe + belowIm * belowIm;
    double stepRe = (valueRe * belowRe + valueIm * belowIm) * scale;
    double stepIm = (valueIm * belowRe - valueRe * belowIm) * scale;
    if (!Double.isFinite(stepRe + stepIm)) {
      return false;
    }
    re[i] -= stepRe;
    im[i] -= stepIm;
    double step = stepRe * stepRe + stepIm * stepIm;
    return step == Double.POSITIVE_INFINITY
        || (step > last * last * nearest
            && step > Polynomial.DOUBLE_ROUNDING * Polynomial.DOUBLE_ROUNDING * size);
  }
}
