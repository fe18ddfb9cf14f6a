package dev.mom.problem.minimum;

import dev.mom.graph.Node;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.ConjugateGradient;
import dev.mom.problem.Problem;
import dev.mom.problem.penalty.EntrywisePenalty;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Descends to a stationary point, to rounding, by Newton steps that conjugate gradients solve for.
 * Under an l1 penalty each step stays in one orthant, where the penalty is linear, and under a box
 * it stops at the bounds.
 */
public final class Newton {
  /** A few minutes of arithmetic, for problems that are known to have one minimum. */
  private static final double CONVEX_WORK = 1e12;

  /** The relative change in f that rounding can explain. */
  private static final double NOISE = 1e-13;

  /** A point this far out has run off to infinity. */
  private static final double ESCAPED = 1e100;

  /** A slope that has shrunk to this share, while the steps stay long, never reaches 0. */
  private static final double FADED = 1e-60;

  /** The slope, and the relative step, have shrunk to about the root of the rounding unit. */
  private static final double FLAT = 1e-7;

  /** Over a relative step this short, f changes by less than its rounding. */
  private static final double SHORT = 1e-6;

  /** A relative step that leaves an error of about its square, which is rounding. */
  private static final double POLISHED = 1e-8;

  /** A relative step of some units of rounding: another would change nothing. */
  private static final double SETTLED = 1e-14;

  /** A relative step that leaves x as it is. */
  private static final double IMPERCEPTIBLE = 1e-17;

  /** What counts as small beside the start, the curvature or the rounding of f. */
  private static final double SMALL_SHARE = 0.001;

  /** Armijo's rule: the share of the predicted fall that a step must achieve. */
  private static final double SUFFICIENT_DECREASE = 0.0001;

  /** A step that leaves at most this share of the slope makes progress. */
  private static final double FLATTER = 0.9;

  /** The line search gives up after about 100 halvings. */
  private static final double SHORTEST = 1e-30;

  /** The tightest residual to ask of conjugate gradients, which rounding still allows. */
  private static final double FINEST_SOLVE = 1e-10;

  /** Far from the end, a rough Newton step is as good as an exact one. */
  private static final double ROUGHEST_SOLVE = 0.1;

  /** How a descent ended. */
  enum End {
    STATIONARY,
    /** The point runs off, or the slope fades while the steps stay long. */
    ESCAPING,
    STUCK
  }

  /** Where a descent ended, and f there. */
  static final class Place {
    final double[] x;
    final double value;

    /** The shortest subgradient, and its scaled length. */
    private final double[] gradient;

    private final double slope;
    End end = End.STUCK;

    private Place(double[] x, double value, double[] gradient, double slope) {
      this.x = x;
      this.value = value;
      this.gradient = gradient;
      this.slope = slope;
    }

    private boolean isFinite() {
      return Double.isFinite(value) && Double.isFinite(slope);
    }

    private Place ended(End how) {
      end = how;
      return this;
    }
  }

  private final Derivatives derivatives;

  /** The l1 penalty on each coordinate. */
  private final double[] weights;

  private final double[] lows;
  private final double[] highs;
  private final boolean penalized;
  private final double[] scales;
  private final NewtonSystem system;
  private final double mostCalls;

  /** The scales are positive numbers in proportion to the Hessian's diagonal, or all ones. */
  Newton(Problem problem, Derivatives derivatives, double[] scales, double work, Budget budget) {
    budget.reserve(128L * scales.length);
    this.derivatives = derivatives;
    EntrywisePenalty penalty =
        (EntrywisePenalty) problem.penalty().orElseGet(() -> EntrywisePenalty.l1(Node.ZERO));
    weights = EntrywisePenalty.entries(penalty.weight(), scales.length);
    lows = EntrywisePenalty.entries(penalty.low(), scales.length);
    highs = EntrywisePenalty.entries(penalty.high(), scales.length);
    penalized =
        IntStream.range(0, scales.length)
            .anyMatch(i -> weights[i] > 0 || Double.isFinite(lows[i]) || Double.isFinite(highs[i]));
    this.scales = scales;
    this.mostCalls = work / derivatives.cost();
    system = new NewtonSystem(problem, derivatives, scales, mostCalls, budget);
  }

  public static Optimum minimizeConvex(
      Problem problem, double[] start, double[] scales, int steps, Budget budget) {
    Newton newton =
        new Newton(problem, new Derivatives(problem, budget), scales, CONVEX_WORK, budget);
    Place place = newton.descend(start, steps);
    return place.end == End.STATIONARY ? Optimum.at(place.x, place.value) : Optimum.UNKNOWN;
  }

  /** Whether the problem has no penalty, or one whose kinks this method handles. */
  public static boolean handles(Problem problem) {
    return problem.penalty().map(EntrywisePenalty.class::isInstance).orElse(true);
  }

  boolean isSpent() {
    return derivatives.calls() >= mostCalls;
  }

  Place descend(double[] start, int steps) {
    Place at = evaluate(start);
    double startSize = Vectors.largest(at.x);
    // The start may be stationary already, so a point beside it shows what a real slope is.
    Place beside =
        evaluate(Arrays.stream(start).map(x -> x + SMALL_SHARE * (x + SMALL_SHARE)).toArray());
    double firstSlope = Math.max(at.slope, beside.isFinite() ? beside.slope : 0);
    double stride = 1;
    for (int step = 0; step < steps && at.isFinite() && !isSpent(); step++) {
      if (at.slope == 0) {
        return at.ended(End.STATIONARY);
      }
      double progress = at.slope / firstSlope;
      // After so short a step, x is right to rounding but for a last digit or two.
      boolean polishing = progress < FLAT && stride < POLISHED;
      double tolerance = Math.min(ROUGHEST_SOLVE, polishing ? 1 : Math.sqrt(progress));
      double[] move = direction(at, Math.min(1, progress), Math.max(FINEST_SOLVE, tolerance));
      stride = Vectors.largest(move) / (Vectors.largest(at.x) + SMALL_SHARE * startSize);
      if (Vectors.largest(at.x) > ESCAPED || (progress < FADED && stride > SHORT)) {
        return at.ended(End.ESCAPING);
      }
      // At a kink the steps are short too, but the slope stays.
      boolean flat = progress < FLAT;
      Place next = search(at, move, stride);
      if (next == null) {
        boolean nothingToGain = -Vectors.dot(at.gradient, move) <= NOISE * Math.abs(at.value);
        return at.ended(flat && (stride < FLAT || nothingToGain) ? End.STATIONARY : End.STUCK);
      }
      if (flat && stride < SETTLED) {
        return next.ended(End.STATIONARY);
      }
      at = next;
    }
    return at;
  }

  /** Evaluates the nearest point within the bounds. */
  Place evaluate(double[] point) {
    double[] x = point.clone();
    Arrays.setAll(x, i -> Math.max(lows[i], Math.min(highs[i], point[i])));
    double[] both = derivatives.gradientAndValue(x);
    double[] gradient = Arrays.copyOf(both, x.length);
    for (int i = 0; penalized && i < x.length; i++) {
      double weight = weights[i];
      gradient[i] +=
          x[i] == 0
              ? -Math.max(-weight, Math.min(weight, gradient[i]))
              : Math.copySign(weight, x[i]);
      if (x[i] == (gradient[i] > 0 ? lows[i] : highs[i])) {
        gradient[i] = 0;
      }
    }
    double slope = ConjugateGradient.norm(gradient, scales);
    return new Place(x, both[x.length], gradient, slope);
  }

  private double[] direction(Place at, double progress, double tolerance) {
    double[] descent = Vectors.scale(-1, at.gradient.clone());
    double[] steepest = new double[descent.length];
    Arrays.setAll(steepest, i -> descent[i] / scales[i]);
    double[] move =
        !penalized
            ? system.solve(at.x, i -> true, 0, descent, tolerance)
            : orthantDirection(at, descent, steepest, tolerance, progress);
    if (Vectors.dot(move, descent) > 0 && Double.isFinite(Vectors.largest(move))) {
      return move;
    }
    return Vectors.scale((1 + Vectors.largest(at.x)) / Vectors.largest(steepest), steepest);
  }

  /** The Newton step in the coordinates that are at no kink, or that the slope pulls off one. */
  private double[] orthantDirection(
      Place at, double[] descent, double[] steepest, double tolerance, double progress) {
    // With more free coordinates than rows of data, the Hessian is singular until it is damped.
    double bend = Vectors.dot(steepest, derivatives.curvature(at.x, steepest));
    double damping = SMALL_SHARE * progress * Math.abs(bend) / at.slope / at.slope;
    double[] side = descent.clone();
    IntPredicate free = i -> !isKink(i, at.x[i]) || side[i] != 0;
    while (true) {
      double[] move = system.solve(at.x, free, damping, side, tolerance);
      boolean consistent = true;
      for (int i = 0; i < move.length; i++) {
        if (isKink(i, at.x[i]) && move[i] * Math.signum(side[i]) < 0) {
          side[i] = 0;
          consistent = false;
        }
      }
      if (consistent) {
        return move;
      }
    }
  }

  /** Halves the move until it makes progress, or returns null. */
  private @Nullable Place search(Place at, double[] move, double stride) {
    double gain = -Vectors.dot(at.gradient, move);
    double noise = NOISE * Math.abs(at.value);
    double firstKink = Double.POSITIVE_INFINITY;
    for (int i = 0; i < move.length; i++) {
      firstKink = Math.min(firstKink, crossing(i, at.x[i], move[i]));
    }
    for (double length = 1; length > SHORTEST; ) {
      Place next = evaluate(moved(at.x, move, length));
      boolean noWorse = next.value <= at.value + noise;
      // Near the end, f changes by less than its rounding, and only the slope shows progress.
      boolean flatter = next.slope < FLATTER * at.slope && (noWorse || length * stride < SHORT);
      boolean lower = next.value < at.value - SUFFICIENT_DECREASE * length * gain;
      if (next.isFinite() && (lower || flatter || (length == firstKink && noWorse))) {
        return next;
      }
      boolean futile = length * gain <= SMALL_SHARE * noise || length * stride < IMPERCEPTIBLE;
      if (length > firstKink && (futile || length / 2 < firstKink)) {
        length = firstKink;
      } else if (futile) {
        break;
      } else {
        length /= 2;
      }
    }
    return null;
  }

  private boolean isKink(int i, double x) {
    return (weights[i] > 0 && x == 0) || x == lows[i] || x == highs[i];
  }

  /** Where a coordinate stops as it moves: at a bound, or at 0 if it is penalized. */
  private double nextKink(int i, double x, double move) {
    double bound = move < 0 ? lows[i] : highs[i];
    boolean zeroFirst = weights[i] > 0 && Math.signum(x) * move < 0 && Math.signum(x) * bound < 0;
    return zeroFirst ? 0 : bound;
  }

  /** The share of a move after which a coordinate is at a kink, and stays there. */
  private double crossing(int i, double x, double move) {
    return move == 0 ? Double.POSITIVE_INFINITY : (nextKink(i, x, move) - x) / move;
  }

  private double[] moved(double[] x, double[] move, double length) {
    double[] moved = new double[x.length];
    Arrays.setAll(
        moved,
        i ->
            length >= crossing(i, x[i], move[i])
                ? nextKink(i, x[i], move[i])
                : x[i] + length * move[i]);
    return moved;
  }
}
