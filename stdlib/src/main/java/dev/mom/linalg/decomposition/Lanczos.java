package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * Bounds the smallest and the largest eigenvalue of a large matrix by Lanczos's method, storing
 * only three vectors.
 */
final class Lanczos {
  /** About half a second of arithmetic. Past it, a bound need not have all its digits. */
  private static final double CHEAP_WORK = 5e8;

  /** Work past which the smallest eigenvalue is given up, about a minute's. */
  static final double MOST_WORK = 1e11;

  /** After these steps either end is known to about 0.2% of the spectrum's width. */
  private static final int SURVEY_STEPS = 300;

  private static final int MOST_STEPS = 10_000;
  private static final double CONVERGED = 1e-10;

  /** A Ritz value, which lies within {@code residual} of an eigenvalue. */
  private record End(double value, double residual) {}

  private final LinearMap map;
  private final double stepCost;
  private final Budget budget;
  private final double[] diagonal = new double[MOST_STEPS];
  private final double[] beside = new double[MOST_STEPS];
  private double[] previous;
  private double[] current;
  private double[] next;
  private int steps;
  private End low = new End(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
  private End high = new End(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** Begins from a fixed random vector. The cost is that of one product. */
  Lanczos(int size, LinearMap map, double cost, Budget budget) {
    this.map = map;
    this.stepCost = cost + 10.0 * size;
    this.budget = budget;
    budget.reserve(24L * size);
    previous = new double[size];
    next = new double[size];
    current = randomUnitVector(size);
    advance();
  }

  static double[] randomUnitVector(int size) {
    double[] vector = new SplittableRandom(1).doubles(size, -1, 1).toArray();
    return Vectors.scale(1 / Vectors.norm(vector), vector);
  }

  static Refusal outOfReach() {
    return new Refusal(
        "mu is out of reach: the problem is both very large and badly conditioned",
        "give the tuning its numbers, as in `nesterov(mu: 0.01, L: p.L)`",
        "`nesterov_convex` needs only L");
  }

  /** The largest eigenvalue or a little more, and at most a known ceiling. */
  double upperBound(double ceiling) {
    while (!isConverged(high)) {
      boolean costly = steps * stepCost > CHEAP_WORK || steps > MOST_STEPS / 4;
      if (costly && (steps >= SURVEY_STEPS || ceiling <= 1.001 * high.value)) {
        // Kuczynski and Wozniakowski (1992): from a random start, a larger relative error has
        // probability below 1.648 sqrt(n) exp(-sqrt(error) (2 steps - 1)), here 1e-9.
        double root = Math.log(1.648e9 * Math.sqrt(current.length)) / (2 * steps - 1);
        return root < 1 ? Math.min(ceiling, high.value / (1 - root * root)) : ceiling;
      }
      advance();
    }
    return Math.min(ceiling, high.value * (1 + CONVERGED));
  }

  /** A number that the smallest eigenvalue does not exceed, from a fixed amount of work. */
  double surveyLowEnd() {
    while (steps < SURVEY_STEPS && !isConverged(low) && low.value > -CONVERGED * high.value) {
      advance();
    }
    return low.value;
  }

  /**
   * The smallest eigenvalue or up to 1% less, if that much work finds it. A value at rounding level
   * or below is returned as soon as it is seen.
   */
  OptionalDouble lowerBound(double floor, double mostWork) {
    while (low.value > rounding() && !isConverged(low)) {
      boolean spent = steps * stepCost > mostWork || steps == MOST_STEPS;
      if (spent || steps * stepCost > CHEAP_WORK) {
        if (floor >= 0.99 * low.value || low.residual <= 0.01 * low.value) {
          return OptionalDouble.of(Math.max(floor, low.value - low.residual));
        }
        if (spent) {
          return OptionalDouble.empty();
        }
      }
      advance();
    }
    return OptionalDouble.of(Math.abs(low.value) <= rounding() ? Math.max(floor, 0) : low.value);
  }

  /** The size of an eigenvalue that cannot be told from 0. */
  double rounding() {
    return 16 * EPSILON * Math.sqrt(steps) * Math.abs(high.value);
  }

  private boolean isConverged(End end) {
    return end.residual <= CONVERGED * Math.abs(end.value) + EPSILON * Math.abs(high.value);
  }

  private void advance() {
    int goal = Math.min(MOST_STEPS, steps + Math.max(10, steps / 5));
    boolean exhausted = false;
    while (steps < goal && !exhausted) {
      exhausted = !step();
    }
    double[] values = Arrays.copyOf(diagonal, steps);
    double[][] lastEntries = new double[steps][1];
    lastEntries[steps - 1][0] = exhausted ? 0 : beside[steps - 1];
    TridiagonalQl.diagonalize(values, Arrays.copyOf(beside, steps), along(lastEntries), budget);
    Eigensystem ritz = new Eigensystem(values, lastEntries);
    low = end(ritz, 0, low);
    high = end(ritz, steps - 1, high);
  }

  /**
   * Rotates single numbers. Calling {@link Vectors#rotate} on such short rows would make the JIT
   * compile it without vector instructions.
   */
  private static TridiagonalQl.Rotations along(double[][] entries) {
    return (row, cos, sin) -> {
      double first = entries[row][0];
      entries[row][0] = cos * first - sin * entries[row + 1][0];
      entries[row + 1][0] = sin * first + cos * entries[row + 1][0];
    };
  }

  /**
   * Rounding makes Lanczos find a converged eigenvalue again, which spoils its residual. So a value
   * that no longer moves counts as converged too.
   */
  private static End end(Eigensystem ritz, int at, End before) {
    double value = ritz.values()[at];
    boolean still = Math.abs(value - before.value) <= 64 * EPSILON * Math.abs(value);
    return new End(value, still ? 0 : Math.abs(ritz.vectors()[at][0]));
  }

  /** Takes one step, and says whether another can follow. */
  private boolean step() {
    budget.poll();
    map.apply(current, next);
    double back = steps == 0 ? 0 : beside[steps - 1];
    Vectors.addScaled(-back, previous, next);
    double along = Vectors.dot(current, next);
    Vectors.addScaled(-along, current, next);
    double length = Vectors.norm(next);
    diagonal[steps] = along;
    beside[steps++] = length;
    double[] spare = previous;
    previous = current;
    current = Vectors.scale(1 / length, next);
    next = spare;
    return length > 16 * EPSILON * (Math.abs(along) + back);
  }
}
