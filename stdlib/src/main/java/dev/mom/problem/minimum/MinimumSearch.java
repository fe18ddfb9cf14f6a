package dev.mom.problem.minimum;

import dev.mom.linalg.Vectors;
import dev.mom.problem.Problem;
import dev.mom.problem.minimum.Newton.End;
import dev.mom.problem.minimum.Newton.Place;
import dev.mom.work.Budget;
import dev.mom.work.Stopped;
import java.util.Optional;
import java.util.SplittableRandom;

/** Descends from a problem's start to a local minimum. The objective need not be convex. */
public final class MinimumSearch {
  /** A second or so of arithmetic, and at least some thousands of calls for up to a minute. */
  private static final double WORK = 3e9;

  private static final double CALLS = 3000;
  private static final double MOST_WORK = 1e11;
  private static final int STEPS = 2000;

  /** A step aside, relative to x: it leaves a saddle, and stays in all but the narrowest wells. */
  private static final double NUDGE = 1e-3;

  /** Descents to one minimum end with values that agree to this share. */
  private static final double SAME_VALUE = 1e-13;

  /** A value reaches a lower bound if this share of the way down is left, which is rounding. */
  private static final double REACHED = 1e-15;

  /** The point where the search ended, f there, and whether that is proved to be the minimum. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Found(double[] x, double value, boolean global) {}

  private final double[] start;
  private final boolean convex;
  private final double lowerBound;
  private final Newton newton;
  private final double startValue;

  private MinimumSearch(
      Problem problem, Derivatives derivatives, boolean convex, double lowerBound, Budget budget) {
    this.convex = convex;
    this.lowerBound = lowerBound;
    start = problem.start();
    double[] ones = Vectors.filled(problem.dim(), 1);
    newton = new Newton(problem, derivatives, ones, work(derivatives, convex), budget);
    startValue = newton.evaluate(start).value;
  }

  public static Optional<Found> find(
      Problem problem, boolean convex, double lowerBound, Budget budget) {
    Derivatives derivatives = new Derivatives(problem, budget);
    MinimumSearch search =
        Newton.handles(problem)
            ? new MinimumSearch(problem, derivatives, convex, lowerBound, budget)
            : null;
    try {
      if (search != null) {
        return search.descend();
      }
      return ProximalDescent.descend(problem, derivatives, work(derivatives, convex), budget)
          .map(x -> new Found(x, derivatives.gradientAndValue(x)[x.length], convex))
          .filter(found -> Double.isFinite(found.value()));
    } catch (RuntimeException e) {
      // A host's function that works at the start may throw at a point outside its domain.
      if (e instanceof Stopped || !derivatives.isForeign()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** A convex problem's search is worth more work, as its end is the minimum. */
  private static double work(Derivatives derivatives, boolean convex) {
    return (convex ? 10 : 1) * Math.max(WORK, Math.min(CALLS * derivatives.cost(), MOST_WORK));
  }

  private Optional<Found> descend() {
    SplittableRandom random = new SplittableRandom(1);
    Place best = newton.descend(start, STEPS);
    while (!reachesBound(best)) {
      if (best.end != End.STATIONARY || (!convex && newton.isSpent())) {
        return Optional.empty();
      }
      Place lower = convex ? best : lowerBeside(best, random);
      if (lower == best) {
        return Optional.of(new Found(best.x, best.value, convex));
      }
      best = lower;
    }
    return Optional.of(new Found(best.x, lowerBound, true));
  }

  /** Descends again from two opposite sides, which finds a lower point unless this is a minimum. */
  private Place lowerBeside(Place place, SplittableRandom random) {
    double size = Math.max(Vectors.largest(place.x), Vectors.largest(start));
    double[] offset = random.doubles(start.length, -1, 1).toArray();
    double rounding = SAME_VALUE * Math.abs(place.value);
    for (int side : new int[] {1, -1}) {
      double[] x = place.x.clone();
      Vectors.addScaled(side * NUDGE * (size > 0 ? size : 1), offset, x);
      double drop = Math.abs(newton.evaluate(x).value - place.value);
      Place other = newton.descend(x, STEPS);
      if (other.value < place.value - rounding - NUDGE * drop) {
        return other;
      }
    }
    return place;
  }

  private boolean reachesBound(Place place) {
    double tolerance = REACHED * Math.min(1, startValue - lowerBound) + 4 * Math.ulp(lowerBound);
    return Double.isFinite(lowerBound)
        && place.end != End.ESCAPING
        && place.value - lowerBound <= tolerance;
  }
}
