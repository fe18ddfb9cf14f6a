package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * The eigensystem of diag(d) + strength z z', for rising d, a positive strength and a z of length
 * at most 1 without zeros. Its values are the roots of 1 / strength + sum z^2 / (d - x), one above
 * each d.
 */
final class SecularEquation {
  /** Interpolation takes about five steps. After this many, bisection makes sure of an end. */
  private static final int MOST_INTERPOLATIONS = 40;

  private static final int PER_TASK = 64;

  private final double[] poles;
  private final double[] weights;
  private final double strength;
  private final double[] exactWeights;

  /** A root is kept as its nearer pole and an offset, so its distance to any pole is accurate. */
  private final double[] origins;

  private final double[] offsets;

  SecularEquation(double[] poles, double[] weights, double strength, Budget budget) {
    this.poles = poles;
    this.weights = weights;
    this.strength = strength;
    origins = poles.clone();
    offsets = new double[poles.length];
    forEach(() -> this::findRoot, budget);
    exactWeights = new double[poles.length];
    forEach(() -> j -> exactWeights[j] = exactWeight(j), budget);
  }

  private void forEach(Supplier<IntConsumer> worker, Budget budget) {
    ParallelTasks.run(
        budget.threads(),
        (poles.length + PER_TASK - 1) / PER_TASK,
        () ->
            task -> {
              budget.poll();
              IntConsumer work = worker.get();
              for (int i = task * PER_TASK;
                  i < Math.min(poles.length, (task + 1) * PER_TASK);
                  i++) {
                work.accept(i);
              }
            });
  }

  double root(int i) {
    return origins[i] + offsets[i];
  }

  private double fromRoot(int root, int pole) {
    return (poles[pole] - origins[root]) - offsets[root];
  }

  private record Terms(double sum, double slope) {}

  /** The terms from one pole up to another, which is left out. The small ones should come first. */
  private Terms terms(int root, int from, int to, int step) {
    double sum = 0;
    double slope = 0;
    for (int j = from; j != to; j += step) {
      double ratio = weights[j] / fromRoot(root, j);
      sum += weights[j] * ratio;
      slope += ratio * ratio;
    }
    return new Terms(sum, slope);
  }

  private void findRoot(int i) {
    boolean last = i == poles.length - 1;
    double low = 0;
    double high = last ? 2 * strength : poles[i + 1] - poles[i];
    offsets[i] = high / 2;
    for (int steps = 0; ; steps++) {
      Terms below = terms(i, 0, i + 1, 1);
      Terms above = terms(i, poles.length - 1, i, -1);
      double value = 1 / strength + below.sum + above.sum;
      if (!(Math.abs(value) > 2 * EPSILON * (1 / strength + above.sum - below.sum))) {
        return;
      }
      if (steps == 0 && value < 0 && !last) {
        origins[i] = poles[i + 1];
        offsets[i] = -offsets[i];
        high = 0;
      }
      low = value < 0 ? offsets[i] : low;
      high = value > 0 ? offsets[i] : high;
      double next = offsets[i] + step(i, value, below.slope, above.slope);
      if (next == offsets[i]) {
        return;
      }
      if (steps >= MOST_INTERPOLATIONS || !(low < next && next < high)) {
        next = (low + high) / 2;
      }
      if (!(low < next && next < high)) {
        return;
      }
      offsets[i] = next;
    }
  }

  /** The way to the root of a model that has only the poles on either side, and the same slopes. */
  private double step(int i, double value, double slopeBelow, double slopeAbove) {
    double down = fromRoot(i, i);
    if (i == poles.length - 1) {
      return down * value / (value - down * slopeBelow);
    }
    double up = fromRoot(i, i + 1);
    double a = value - down * slopeBelow - up * slopeAbove;
    double b = (down + up) * value - down * up * (slopeBelow + slopeAbove);
    double c = down * up * value;
    double root = Math.sqrt(Math.abs(b * b - 4 * a * c));
    return b <= 0 ? (b - root) / (2 * a) : 2 * c / (b + root);
  }

  /** The z for which the roots are exact. Its eigenvectors are orthogonal (Gu and Eisenstat). */
  private double exactWeight(int j) {
    double square = -fromRoot(j, j);
    for (int i = 0; i < poles.length; i++) {
      square *= i == j ? 1 : fromRoot(i, j) / (poles[j] - poles[i]);
    }
    return Math.copySign(Math.sqrt(square), weights[j]);
  }

  /** Shows each root's unit eigenvector, on any thread, in an array that is used again. */
  void forEachVector(ObjIntConsumer<double[]> action, Budget budget) {
    forEach(
        () -> {
          double[] vector = new double[poles.length];
          return i -> action.accept(vector(origins[i], offsets[i], vector), i);
        },
        budget);
  }

  private double[] vector(double origin, double offset, double[] vector) {
    for (int j = 0; j < vector.length; j++) {
      vector[j] = exactWeights[j] / ((poles[j] - origin) - offset);
    }
    return Vectors.scale(1 / Vectors.norm(vector), vector);
  }
}
