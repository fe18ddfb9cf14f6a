package dev.mom.analysis.wide;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.complex.Complex;
import org.apache.commons.numbers.core.DD;

/**
 * A root of a characteristic polynomial.
 *
 * @param margin 1 - modulus, with all its digits; 0 for a root within rounding of the unit circle
 */
public record Root(double re, double im, double margin) {
  /** Enough for a root of high multiplicity, to which the iteration converges only linearly. */
  private static final int MOST_SWEEPS = 200;

  public double modulus() {
    return margin < 0.5 ? 1 - margin : Math.hypot(re, im);
  }

  /**
   * All roots of a monic polynomial, by Aberth's iteration on z - 1. Commons Math's solver works to
   * an absolute accuracy, which loses the distance of a slow root from 1.
   */
  public static List<Root> allOf(Polynomial characteristic) {
    List<Root> roots = new ArrayList<>();
    Polynomial rest = characteristic;
    double negligible = Polynomial.WIDE_ROUNDING * rest.size();
    while (rest.degree() > 0 && Math.abs(rest.get(0).hi()) <= negligible) {
      roots.add(new Root(0, 0, 1));
      rest = rest.shifted(-1);
    }
    for (Complex offset : offsetsFromOne(rest)) {
      roots.add(atOffset(offset, negligible / rest.size()));
    }
    return roots;
  }

  private static Root atOffset(Complex offset, double negligible) {
    double distance = offset.abs();
    double rounding = 2 * Polynomial.DOUBLE_ROUNDING * distance + negligible;
    double re = offset.getReal();
    double im = Math.abs(offset.getImaginary()) <= rounding ? 0 : offset.getImaginary();
    double modulus = Math.hypot(1 + re, im);
    double margin = distance < 1 ? -(2 * re + distance * distance) / (1 + modulus) : 1 - modulus;
    return new Root(1 + re, im, Math.abs(margin) <= rounding ? 0 : margin);
  }

  private static Complex[] offsetsFromOne(Polynomial p) {
    int degree = p.degree();
    double radius = Math.pow(Math.abs(p.get(0).hi()), 1.0 / Math.max(degree, 1));
    Complex[] offsets = new Complex[degree];
    // The turn of 0.7 keeps the starts off the real axis, which the iteration would never leave.
    Arrays.setAll(
        offsets,
        i -> new Complex(0, 0.7 + 2 * Math.PI * i / degree).exp().multiply(radius).subtract(1));
    Polynomial slope = p.derivative();
    boolean moved = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && moved; sweep++) {
      moved = false;
      for (int i = 0; i < degree; i++) {
        Complex pull = logarithmicSlope(p, slope, offsets[i]);
        for (int j = 0; j < degree; j++) {
          pull = j == i ? pull : pull.subtract(offsets[i].subtract(offsets[j]).reciprocal());
        }
        Complex step = pull.reciprocal();
        if (!step.isNaN() && !step.isInfinite()) {
          offsets[i] = offsets[i].subtract(step);
          moved |= step.abs() > Polynomial.DOUBLE_ROUNDING * offsets[i].abs();
        }
      }
    }
    return offsets;
  }

  /** p' / p at z = 1 + offset. */
  private static Complex logarithmicSlope(Polynomial p, Polynomial slope, Complex offset) {
    DD re = DD.ofSum(1, offset.getReal());
    double im = offset.getImaginary();
    return valueAt(slope, re, im).divide(valueAt(p, re, im));
  }

  private static Complex valueAt(Polynomial p, DD re, double im) {
    DD real = DD.ZERO;
    DD imaginary = DD.ZERO;
    for (int power = p.degree(); power >= 0; power--) {
      DD next = real.multiply(re).subtract(imaginary.multiply(im)).add(p.get(power));
      imaginary = real.multiply(im).add(imaginary.multiply(re));
      real = next;
    }
    return new Complex(real.doubleValue(), imaginary.doubleValue());
  }
}
