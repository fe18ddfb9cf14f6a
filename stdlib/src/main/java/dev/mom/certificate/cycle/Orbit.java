package dev.mom.certificate.cycle;

import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import org.apache.commons.math3.complex.Complex;

/**
 * A periodic path of a method in the complex plane. Step k takes its gradient at turn^k, and that
 * gradient is {@code gradient} times turn^k.
 */
record Orbit(int period, Complex turn, Complex gradient) {
  /** The orbit that goes round so many times in a period, for a method with these responses. */
  static Orbit of(TransferFunctions method, int turns, int period) {
    Complex turn = root(turns, period);
    Complex point = valueOf(method.numerator(1, 0), turn);
    return new Orbit(period, turn, valueOf(method.denominator(), turn).divide(point));
  }

  /** A corner of the polygon whose projection, times L - mu, adds to mu y to give the gradients. */
  Complex corner(double mu, double smoothness) {
    return gradient.subtract(mu).divide(smoothness - mu);
  }

  /** The polygon test: whether the point 1 does project onto that corner. */
  boolean fits(double mu, double smoothness) {
    Complex corner = corner(mu, smoothness);
    Complex outward = Complex.ONE.subtract(corner).conjugate().multiply(corner);
    Complex edge = root(1, period).subtract(1);
    return outward.multiply(edge).getReal() < 0 && outward.multiply(edge.conjugate()).getReal() < 0;
  }

  private static Complex root(int turns, int period) {
    double angle = 2 * Math.PI * turns / period;
    return new Complex(StrictMath.cos(angle), StrictMath.sin(angle));
  }

  private static Complex valueOf(Polynomial polynomial, Complex z) {
    Complex value = Complex.ZERO;
    for (int power = polynomial.degree(); power >= 0; power--) {
      value = value.multiply(z).add(polynomial.get(power).doubleValue());
    }
    return value;
  }
}
