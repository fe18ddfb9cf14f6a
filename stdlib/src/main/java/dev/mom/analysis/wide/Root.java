package dev.mom.analysis.wide;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.core.Norm;

/**
 * A root of a characteristic polynomial.
 *
 * @param margin 1 - modulus, with all its digits; 0 for a root within rounding of the unit circle
 */
public record Root(double re, double im, double margin) {
  public double modulus() {
    return margin < 0.5 ? 1 - margin : Math.hypot(re, im);
  }

  /** All roots of a monic polynomial. */
  public static List<Root> allOf(Polynomial characteristic) {
    List<Root> roots = new ArrayList<>();
    Polynomial rest = characteristic;
    double negligible = Polynomial.WIDE_ROUNDING * rest.size();
    while (rest.degree() > 0 && Math.abs(rest.get(0).hi()) <= negligible) {
      roots.add(new Root(0, 0, 1));
      rest = rest.shifted(-1);
    }
    Aberth offsets = new Aberth(rest);
    for (int i = 0; i < rest.degree(); i++) {
      roots.add(atOffset(offsets.re[i], offsets.im[i], negligible / rest.size()));
    }
    return roots;
  }

  /** The root of a monic polynomial that has the largest modulus. */
  public static Root slowestOf(Polynomial characteristic) {
    List<Root> roots = allOf(characteristic);
    Root slowest = roots.get(0);
    for (Root root : roots) {
      slowest = slowest.orSlower(root);
    }
    return slowest;
  }

  /** The slower of two roots. In a tie it is this one. */
  public Root orSlower(Root other) {
    return other.margin < margin ? other : this;
  }

  /** Whether a quick test proves this root to be slower than all those of p + multiple q. */
  public boolean isSurelySlowerThan(Polynomial p, double multiple, Polynomial q) {
    return RoundedPolynomial.hasRootsWithin(p, multiple, q, Math.nextDown(modulus()));
  }

  private static Root atOffset(double re, double imaginary, double negligible) {
    double distance = Norm.L2.of(re, imaginary);
    double rounding = 2 * Polynomial.DOUBLE_ROUNDING * distance + negligible;
    double im = Math.abs(imaginary) <= rounding ? 0 : imaginary;
    double modulus = Norm.L2.of(1 + re, im);
    double margin = distance < 1 ? -(2 * re + distance * distance) / (1 + modulus) : 1 - modulus;
    return new Root(1 + re, im, Math.abs(margin) <= rounding ? 0 : margin);
  }
}
