package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.linalg.Vectors;
import dev.mom.problem.Newton.End;
import dev.mom.problem.Newton.Place;
import dev.mom.work.Budget;
import dev.mom.work.Stopped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * Looks for the minimum of an objective that need not be convex. A stationary point counts if it
 * reaches a known lower bound, if f is declared strongly convex, or if descents from near and far
 * all agree with it and samples of f find nothing lower.
 */
final class MinimumSearch {
  /** A second or so of arithmetic, and at least some thousands of calls for up to a minute. */
  private static final double WORK = 3e9;

  private static final double CALLS = 3000;
  private static final double MOST_WORK = 1e11;

  private static final int STEPS = 2000;
  private static final int SAMPLES = 6000;

  /** Each gives two opposite starts, this many times the first end point's size away from it. */
  private static final double[] RADII = {0.5, 1, 2, 4, 16, 64};

  private final Problem problem;
  private final OptionalDouble declared;
  private final boolean stronglyConvex;
  private final Newton newton;
  private final double floor;
  private final double floorTolerance;

  /**
   * The size of f near the start, up to 1. Tolerances shrink with it, so small units do no harm.
   */
  private final double unit;

  private MinimumSearch(
      Problem problem, Derivatives derivatives, OptionalDouble declared, Budget budget) {
    this.problem = problem;
    this.declared = declared;
    stronglyConvex = problem.strongConvexity(budget).orElse(0) > 0;
    double work = Math.max(WORK, Math.min(CALLS * derivatives.cost(), MOST_WORK));
    double[] ones = Vectors.filled(problem.dim(), 1);
    newton = new Newton(problem, derivatives, ones, stronglyConvex ? 10 * work : work, budget);
    floor = Floor.of(problem.objective(Node.input(problem.dim())));
    double atStart = newton.evaluate(problem.start()).value;
    double beside = newton.evaluate(Arrays.stream(problem.start()).map(x -> x + 1).toArray()).value;
    unit = Math.min(1, Math.abs(atStart) + (Double.isFinite(beside) ? Math.abs(beside) : 0));
    double height = atStart - floor;
    floorTolerance = 1e-15 * Math.min(1, height) + 4 * Math.ulp(floor);
  }

  static Optimum find(Problem problem, OptionalDouble declared, Budget budget) {
    Derivatives derivatives = new Derivatives(problem, budget);
    MinimumSearch search = new MinimumSearch(problem, derivatives, declared, budget);
    try {
      return search.compareDescents();
    } catch (RuntimeException e) {
      // A host's function that works at the start may throw at a point outside its domain.
      if (e instanceof Stopped || !derivatives.isForeign()) {
        throw e;
      }
      return Optimum.UNKNOWN;
    }
  }

  private Optimum compareDescents() {
    List<Place> ends = new ArrayList<>();
    SplittableRandom random = new SplittableRandom(1);
    Place first = newton.descend(problem.start(), STEPS);
    double[] center = first.end == End.STATIONARY ? first.x : problem.start();
    double[] offset = new double[0];
    for (Place last = first; ; ) {
      if (reachesFloor(last)) {
        return Optimum.at(last.x, floor);
      }
      if (last.end == End.STATIONARY && (stronglyConvex || reachesDeclared(last))) {
        return Optimum.at(last.x, last.value);
      }
      int probe = ends.size();
      ends.add(last);
      if (newton.isSpent() || last.end == End.ESCAPING) {
        return Optimum.UNKNOWN;
      }
      if (probe == 2 * RADII.length) {
        return declared.isEmpty() && agree(ends) && !findsLower(first, random)
            ? Optimum.at(first.x, first.value)
            : Optimum.UNKNOWN;
      }
      offset =
          probe % 2 == 0
              ? random.doubles(center.length, -1, 1).map(u -> u + Math.copySign(1, u)).toArray()
              : Vectors.scale(-1, offset);
      double[] start = center.clone();
      Vectors.addScaled(RADII[probe / 2] * Math.max(1, Vectors.largest(center)), offset, start);
      last = newton.descend(start, STEPS);
    }
  }

  private boolean reachesFloor(Place place) {
    return Double.isFinite(floor)
        && place.end != End.ESCAPING
        && place.value - floor <= floorTolerance;
  }

  /** A declared minimum may have been rounded when it was written down. */
  private boolean reachesDeclared(Place place) {
    return declared.stream()
        .anyMatch(
            minimum -> Math.abs(place.value - minimum) <= 1e-6 * Math.abs(minimum) + 1e-12 * unit);
  }

  private double tolerance(Place place) {
    return 1e-10 * Math.abs(place.value) + 1e-14 * unit;
  }

  /**
   * Samples f for a well that every descent has stepped over: on the way from the start, along
   * single coordinates and in random directions.
   */
  private boolean findsLower(Place best, SplittableRandom random) {
    double[] way = problem.start().clone();
    Vectors.addScaled(-1, best.x, way);
    double size = Math.max(1, Math.max(Vectors.largest(way), Vectors.largest(best.x)));
    for (int sample = 0; sample < SAMPLES && !newton.isSpent(); sample++) {
      double reach = size * RADII[random.nextInt(RADII.length)];
      double[] x = best.x.clone();
      switch (sample % 3) {
        case 0 -> Vectors.addScaled(random.nextDouble(), way, x);
        case 1 -> x[random.nextInt(x.length)] += random.nextDouble(-reach, reach);
        default -> Vectors.addScaled(reach, random.doubles(x.length, -1, 1).toArray(), x);
      }
      if (newton.evaluate(x).value < best.value - tolerance(best)) {
        return true;
      }
    }
    return false;
  }

  /** Whether no descent got below the first, and none found a stationary point above it. */
  private boolean agree(List<Place> ends) {
    Place first = ends.get(0);
    double tolerance = tolerance(first);
    return first.end == End.STATIONARY
        && ends.stream()
            .noneMatch(
                place ->
                    place.value < first.value - tolerance
                        || (place.end == End.STATIONARY && place.value > first.value + tolerance));
  }
}
