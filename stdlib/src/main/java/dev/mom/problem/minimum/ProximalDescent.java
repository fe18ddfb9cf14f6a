package dev.mom.problem.minimum;

import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.Vectors;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Descends under any penalty, to rounding, by accelerated proximal gradient steps. The momentum
 * restarts when it points uphill, and the step size follows the curvature that the steps meet.
 */
final class ProximalDescent {
  /** A step of this share of x is rounding, and the descent has ended. */
  private static final double ROUNDING = 2 * Math.ulp(1.0);

  /** A gradient's own rounding can keep the steps this long. They end once they stop shrinking. */
  private static final double SETTLED = 1e-13;

  private static final int LEAST_PATIENCE = 50;

  /** Beyond this condition number, a step may be lost in rounding while f can still fall. */
  private static final double WORST_CONDITION = 1e12;

  /**
   * At a kink the steps shrink too, but the slope does not fall to this share of its first size.
   */
  private static final double FLAT = 1e-7;

  /** Each step first tries a curvature that is lower by this factor. */
  private static final double RELAXATION = 0.9;

  /** Near 0, x is measured against this share of the first point. */
  private static final double SMALL_SHARE = 1e-3;

  private final Derivatives derivatives;
  private final UnaryOperator<double[]> prox;
  private final int dim;
  private final double mostCalls;
  private final Budget budget;

  /** The inverse of the step size. */
  private double curvature;

  private ProximalDescent(Problem problem, Derivatives derivatives, double work, Budget budget) {
    this.derivatives = derivatives;
    this.budget = budget;
    dim = problem.dim();
    budget.reserve(64L * dim);
    mostCalls = work / derivatives.cost();
    Node both = Node.input(dim + 1);
    Node moved = problem.penalty().orElseThrow().prox(both.slice(0, dim), both.element(dim));
    prox = new CompiledFunction(both, moved).prepare(budget);
  }

  /** Where the descent from the start ends, unless it runs out of work first. */
  static Optional<double[]> descend(
      Problem problem, Derivatives derivatives, double work, Budget budget) {
    double mu = problem.strongConvexity(budget).orElse(0);
    double smoothness = problem.smoothness(budget).orElse(0);
    if (mu > 0 && smoothness > WORST_CONDITION * mu) {
      return Optional.empty();
    }
    ProximalDescent descent = new ProximalDescent(problem, derivatives, work, budget);
    descent.curvature = smoothness > 0 ? smoothness : 1;
    return descent.from(descent.prox(problem.start()));
  }

  private Optional<double[]> from(double[] start) {
    double[] x = start;
    double[] y = start;
    double floor = SMALL_SHARE * Vectors.largest(start);
    double steepest = 0;
    double shortest = Double.POSITIVE_INFINITY;
    long shortestAt = 0;
    long sinceRestart = 0;
    for (long step = 0; derivatives.calls() < mostCalls; step++) {
      budget.poll();
      double[] gradient = gradient(y);
      double size = Vectors.largest(y) + floor;
      double[] next = step(y, gradient, size);
      if (!Double.isFinite(Vectors.largest(next))) {
        // Momentum may have left the region where f is defined.
        if (y == x) {
          return Optional.empty();
        }
        y = x;
        sinceRestart = 0;
        continue;
      }
      double[] move = difference(next, x);
      double[] pull = difference(next, y);
      double stride = Math.max(Vectors.largest(move), Vectors.largest(pull));
      steepest =
          Math.max(
              steepest, Math.max(Vectors.largest(gradient), curvature * Vectors.largest(pull)));
      if (stride < shortest) {
        shortest = stride;
        shortestAt = step;
      }
      boolean stalled = step - shortestAt > LEAST_PATIENCE + shortestAt / 2;
      if (stride <= (stalled ? SETTLED : ROUNDING) * size) {
        boolean flat =
            steepest == 0 || curvature * Math.max(stride, ROUNDING * size) <= FLAT * steepest;
        return flat ? Optional.of(next) : Optional.empty();
      }
      sinceRestart = Vectors.dot(pull, move) < 0 ? 0 : sinceRestart + 1;
      x = next;
      y = next.clone();
      Vectors.addScaled(sinceRestart / (sinceRestart + 3.0), move, y);
    }
    return Optional.empty();
  }

  /** The longest proximal step that the curvature along it allows. Not finite if there is none. */
  private double[] step(double[] y, double[] gradient, double size) {
    double slope = Vectors.largest(gradient);
    if (!Double.isFinite(slope)) {
      return gradient;
    }
    // A step far beyond x would lose x in its rounding.
    double before = curvature;
    curvature = Math.max(RELAXATION * curvature, size > 0 ? slope / size : 0);
    while (true) {
      double[] point = y.clone();
      Vectors.addScaled(-1 / curvature, gradient, point);
      double[] next = prox(point);
      double[] move = difference(next, y);
      double change = Vectors.norm(difference(gradient(next), gradient));
      if (change <= curvature * Vectors.norm(move)) {
        return next;
      }
      if (Vectors.largest(move) <= SETTLED * size) {
        // So short a step shows the gradient's rounding, and not its curvature.
        curvature = Math.max(curvature, before);
        return next;
      }
      if (Double.isInfinite(2 * curvature)) {
        return Vectors.filled(dim, Double.NaN);
      }
      curvature *= 2;
    }
  }

  private double[] gradient(double[] x) {
    return Arrays.copyOf(derivatives.gradientAndValue(x), dim);
  }

  private double[] prox(double[] point) {
    return prox.apply(Vectors.followedBy(point, 1 / curvature));
  }

  private static double[] difference(double[] to, double[] from) {
    double[] difference = to.clone();
    Vectors.addScaled(-1, from, difference);
    return difference;
  }
}
