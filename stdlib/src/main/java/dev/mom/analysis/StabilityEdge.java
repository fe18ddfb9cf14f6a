package dev.mom.analysis;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.work.Budget;
import java.util.function.DoubleFunction;
import org.apache.commons.numbers.core.DD;

/** The least curvature at which a linear step makes errors grow. */
public final class StabilityEdge {
  /** Roots may lie this far outside the unit circle, as small curvatures leave one nearly on it. */
  private static final double SLACK = 1e-9;

  /** Curvatures from 1 / RANGE to RANGE are searched. Their squares do not overflow. */
  private static final double RANGE = 1e100;

  /** The search's stride. A narrower band of unstable curvatures can be missed. */
  private static final double STRIDE = 1.05;

  /** The stride while the curvature is too small to move the roots. */
  private static final double LONG_STRIDE = 16;

  private final DoubleFunction<Polynomial> characteristic;

  private StabilityEdge(DoubleFunction<Polynomial> characteristic) {
    this.characteristic = characteristic;
  }

  /**
   * The edge, which is 0 if even the least curvatures are unstable, and infinite if none is.
   *
   * @param characteristic the step's monic characteristic polynomial at a curvature
   */
  public static double of(DoubleFunction<Polynomial> characteristic, Budget budget) {
    return new StabilityEdge(characteristic).search(budget);
  }

  private double search(Budget budget) {
    Polynomial flat = characteristic.apply(0);
    double low = 1 / RANGE;
    while (low < RANGE && characteristic.apply(low * LONG_STRIDE).minus(flat).size() < SLACK) {
      low *= LONG_STRIDE;
    }
    if (!isStable(Math.min(low, RANGE), SLACK)) {
      return 0;
    }
    for (; low < RANGE; low *= STRIDE) {
      budget.poll();
      if (!isStable(low * STRIDE, SLACK)) {
        return between(low / STRIDE, low * STRIDE);
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  private double between(double low, double high) {
    if (isStable(low, 0)) {
      return bisected(low, high, 0);
    }
    // Either a root stays on the circle, as with a momentum of 1, or it was outside all along.
    return isStable(low, SLACK / 4) ? bisected(low, high, SLACK) : 0;
  }

  private double bisected(double stable, double unstable, double slack) {
    double low = stable;
    double high = unstable;
    for (double middle = (low + high) / 2; low < middle && middle < high; ) {
      if (isStable(middle, slack)) {
        low = middle;
      } else {
        high = middle;
      }
      middle = (low + high) / 2;
    }
    return high;
  }

  /** Whether all roots are smaller than 1 + slack, by the Schur-Cohn recursion. */
  private boolean isStable(double curvature, double slack) {
    Polynomial rest = characteristic.apply(curvature).stretched(1 + slack);
    while (rest.degree() > 0) {
      Polynomial p = rest;
      int degree = p.degree();
      DD reflection = p.get(0).divide(p.get(degree));
      if (!(DD.ONE.subtract(reflection.abs()).hi() > 0)) {
        return false;
      }
      rest =
          Polynomial.of(
              degree - 1, i -> p.get(i + 1).subtract(reflection.multiply(p.get(degree - 1 - i))));
    }
    return true;
  }
}
