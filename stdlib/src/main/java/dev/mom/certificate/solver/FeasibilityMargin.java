package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.ConeLayout;
import dev.mom.certificate.sdp.InteriorPoint;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.work.Budget;

/**
 * How far inside the cones a combination of columns can be: the largest t such that the
 * combination, less t times the identity, is in the cones and has trace 1.
 */
final class FeasibilityMargin {
  /** A margin below this is lost in the rounding of a trace of 1. */
  private static final double SMALLEST = 1e-17;

  private final double[] identity;
  private final int degree;
  private final InteriorPoint path;

  /** Finds the margin to a relative {@code accuracy}, or as far as rounding allows. */
  FeasibilityMargin(ConeLayout layout, double[][] columns, double accuracy, Budget budget) {
    identity = layout.identity();
    degree = layout.degree();
    // The trace fixes t, which leaves the unknowns free and makes 0 a central start.
    double[] objective = new double[columns.length];
    double[][] traceless = new double[columns.length][];
    for (int i = 0; i < columns.length; i++) {
      objective[i] = ShortVectors.dot(identity, columns[i]) / degree;
      traceless[i] = ShortVectors.add(columns[i].clone(), -objective[i], identity);
    }
    double[] centre = ShortVectors.times(1.0 / degree, identity);
    path = new InteriorPoint(layout, centre, traceless, objective, 1.0 / degree, budget);
    boolean moving = true;
    while (moving && path.gap() > Math.max(SMALLEST, accuracy * Math.abs(value()))) {
      moving = path.step();
    }
  }

  double value() {
    return path.value() - 1.0 / degree;
  }

  double[] weights() {
    return path.x();
  }

  /**
   * Newton's estimate of how many times {@code change} must join the combination for a margin 0.
   */
  double distanceToZero(double[] change) {
    double mean = ShortVectors.dot(identity, change) / degree;
    double slope =
        mean + ShortVectors.dot(path.dual(), ShortVectors.add(change.clone(), -mean, identity));
    return -(value() + path.gap() / 2) / slope;
  }
}
