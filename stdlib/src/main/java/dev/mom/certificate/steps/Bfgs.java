package dev.mom.certificate.steps;

import dev.mom.linalg.Vectors;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * BFGS with a weak Wolfe line search. Unlike the libraries' smooth methods, it also converges to a
 * kink, where a worst case is usually least (Lewis and Overton, Mathematical Programming 141).
 */
final class Bfgs {
  /** A point, its value, which may be infinite, and its gradient, which is found on request. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Sample(double[] point, double value, Supplier<double[]> gradient) {}

  /** The share of the slope that a step must gain, and the share that may remain after it. */
  private static final double DECREASE = 1e-4;

  private static final double CURVATURE = 0.5;

  /** The length of the first step. */
  private static final double FIRST_STEP = 0.1;

  /** A line search that needs more halvings than this has met a kink or the values' noise. */
  private static final int MOST_HALVINGS = 14;

  private final Function<double[], Sample> function;
  private int evaluationsLeft;

  Bfgs(Function<double[], Sample> function, int evaluations) {
    this.function = function;
    evaluationsLeft = evaluations;
  }

  /** Descends from a sample with a finite value, until the evaluations or the progress run out. */
  Sample minimize(Sample start) {
    int size = start.point().length;
    Sample at = start;
    double[] gradient = at.gradient().get();
    double[][] inverse = new double[size][size];
    for (int i = 0; i < size; i++) {
      inverse[i][i] = FIRST_STEP / Vectors.norm(gradient);
    }
    while (evaluationsLeft > 0) {
      double[] direction = Vectors.scale(-1, Vectors.combination(gradient, inverse));
      double slope = Vectors.dot(gradient, direction);
      double low = 0;
      double high = Double.POSITIVE_INFINITY;
      Sample lowest = at;
      double[] next = null;
      for (int tries = 0; next == null; tries++) {
        if (!(slope < 0) || tries == MOST_HALVINGS || evaluationsLeft-- == 0) {
          return lowest;
        }
        double step = tries == 0 ? 1 : Double.isFinite(high) ? (low + high) / 2 : 2 * low;
        double[] point = at.point().clone();
        Vectors.addScaled(step, direction, point);
        Sample trial = function.apply(point);
        if (!(trial.value() <= at.value() + DECREASE * step * slope)) {
          high = step;
          continue;
        }
        lowest = trial;
        low = step;
        double[] there = trial.gradient().get();
        next = Vectors.dot(there, direction) >= CURVATURE * slope ? there : null;
      }
      double[] change = next.clone();
      Vectors.addScaled(-1, gradient, change);
      update(inverse, Vectors.scale(low, direction), change);
      at = lowest;
      gradient = next;
    }
    return at;
  }

  private static void update(double[][] inverse, double[] move, double[] change) {
    double product = Vectors.dot(move, change);
    double[] mapped = Vectors.combination(change, inverse);
    double weight = (1 + Vectors.dot(change, mapped) / product) / product;
    for (int row = 0; row < move.length; row++) {
      Vectors.addScaled(weight * move[row] - mapped[row] / product, move, inverse[row]);
      Vectors.addScaled(-move[row] / product, mapped, inverse[row]);
    }
  }
}
