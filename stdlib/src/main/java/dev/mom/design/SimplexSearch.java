package dev.mom.design;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.PointValuePair;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;

/**
 * A local search by Nelder and Mead's simplex, which needs no smoothness. A simplex can stall on a
 * ridge, so it restarts in other directions. The penalty rises until the constraints hold.
 */
final class SimplexSearch implements MultivariateFunction {

  /** These three limits end a search that does not settle. One that does stays well below them. */
  private static final int MOST_ROUNDS = 60;

  private static final int MOST_STEPS_PER_COORDINATE = 150;
  private static final double MOST_WEIGHT = 1e10;

  /**
   * A simplex cannot follow the kink of an exact penalty. So where few points are feasible, the
   * penalty starts out quadratic for misses up to this size.
   */
  private static final double FIRST_SOFTNESS = 1;

  /** A result this close to a face of the cube is tried on the face, where optima usually lie. */
  private static final double NEAR_A_FACE = 1e-4;

  /** A ridge is followed only while each round gains at least this share of the merit. */
  private static final double LEAST_RIDGE_GAIN = 1e-7;

  /** A simplex this small is a point, to the rounding of its coordinates. */
  private static final double NO_WIDTH = 1e-14;

  private static final Comparator<PointValuePair> LEAST_FIRST =
      (a, b) -> Double.compare(a.getValue(), b.getValue());

  private final MultistartSearch search;
  private final Random turns = new Random(0);
  private Trial best;
  private MeritFunction merit;
  private double least;

  SimplexSearch(MultistartSearch search, Trial start) {
    this.search = search;
    best = start;
    merit = new MeritFunction(search.board, start.outcome(), MeritFunction.FIRST_WEIGHT, 0);
  }

  /** Folds all of space onto the cube, so that an optimum on a face becomes a smooth one. */
  static double[] folded(double[] free) {
    double[] point = new double[free.length];
    for (int i = 0; i < point.length; i++) {
      double share = Math.abs(free[i] - 2 * Math.rint(free[i] / 2));
      point[i] = share * share * (3 - 2 * share);
    }
    return point;
  }

  static double[] unfolded(double[] point) {
    return Arrays.stream(point).map(SimplexSearch::unfolded).toArray();
  }

  private static double unfolded(double coordinate) {
    return 0.5 - Math.sin(Math.asin(1 - 2 * coordinate) / 3);
  }

  /**
   * Restarts the simplex until it gains nothing, and returns the best trial.
   *
   * @param step the size of the first simplex
   * @param patience how many restarts in a row must gain less than the tolerance
   */
  Trial run(double step, double tolerance, int patience) {
    double weight = MeritFunction.FIRST_WEIGHT;
    double softness =
        search.isRarelyFeasible ? Math.min(FIRST_SOFTNESS, 100 * miss() + 10 * tolerance) : 0;
    for (int round = 0, idle = 0; round < MOST_ROUNDS && idle < patience; round++) {
      merit = new MeritFunction(search.board, best.outcome(), weight, softness);
      least = merit.of(best.outcome());
      Trial feasible = search.board.best();
      if (weight > MeritFunction.FIRST_WEIGHT
          && feasible != null
          && tolerance < BestFeasible.TOLERANCE) {
        consider(feasible);
      }
      double before = least;
      double[] from = best.point();
      shrinkSimplex(corners(from.length, step / (1 << (3 * (round % 3))), round > 0), tolerance);
      followRidge(from, tolerance);
      if (miss() > Math.max(BestFeasible.TOLERANCE, tolerance) && weight < MOST_WEIGHT) {
        weight *= miss() > softness ? 8 : 1;
        softness /= miss() > softness ? 1 : 8;
        idle = 0;
      } else {
        idle = isSettled(before, least, 10 * tolerance) ? idle + 1 : 0;
      }
    }
    snapToFaces();
    return best;
  }

  /**
   * Restarts with a simplex that is stretched along the last round's move. A round that stalls on a
   * ridge has moved along that ridge.
   */
  private void followRidge(double[] from, double tolerance) {
    for (int i = 0;
        i < MOST_ROUNDS && search.space instanceof ParameterBox && from.length > 1;
        i++) {
      double[] to = best.point();
      double[] along = new double[to.length];
      double length = 0;
      for (int j = 0; j < along.length; j++) {
        along[j] = unfolded(to[j]) - unfolded(from[j]);
        length += Math.abs(along[j]);
      }
      double before = least;
      if (length < Math.sqrt(NO_WIDTH)) {
        return;
      }
      double[][] corners = corners(along.length, length / 8, true);
      corners[1] = along;
      shrinkSimplex(corners, tolerance);
      if (isSettled(before, least, Math.max(10 * tolerance, LEAST_RIDGE_GAIN))) {
        return;
      }
    }
  }

  private double miss() {
    return best.outcome().isFinite() ? search.board.miss(best.outcome()) : 0;
  }

  private static boolean isSettled(double high, double low, double tolerance) {
    return high - low <= tolerance * Math.max(1, Math.abs(low));
  }

  private void shrinkSimplex(double[][] corners, double tolerance) {
    double[] start = unfolded(search.space.recentred(best.point()));
    int size = start.length;
    NelderMeadSimplex simplex = new NelderMeadSimplex(corners);
    simplex.build(start);
    simplex.evaluate(this, LEAST_FIRST);
    for (int i = 0; i < MOST_STEPS_PER_COORDINATE * size; i++) {
      PointValuePair first = simplex.getPoint(0);
      PointValuePair last = simplex.getPoint(size);
      if (isSettled(last.getValue(), first.getValue(), tolerance) || coincide(first, last)) {
        return;
      }
      simplex.iterate(this, LEAST_FIRST);
    }
  }

  private static boolean coincide(PointValuePair a, PointValuePair b) {
    double distance = 0;
    for (int i = 0; i < a.getPointRef().length; i++) {
      distance += Math.abs(a.getPointRef()[i] - b.getPointRef()[i]);
    }
    return distance < NO_WIDTH;
  }

  /** The origin and a step along each axis, or their images in a random mirror. */
  private double[][] corners(int size, double step, boolean turned) {
    double[] normal = new double[size];
    double square = 0;
    for (int i = 0; i < size; i++) {
      normal[i] = turns.nextDouble() - 0.5;
      square += normal[i] * normal[i];
    }
    double[][] corners = new double[size + 1][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        double mirrored = turned ? 2 * normal[i] * normal[j] / square : 0;
        corners[i + 1][j] = step * ((i == j ? 1 : 0) - mirrored);
      }
    }
    return corners;
  }

  private void snapToFaces() {
    for (int i = 0; i < best.point().length; i++) {
      double[] point = best.point().clone();
      double distance = Math.abs(point[i] - Math.rint(point[i]));
      if (distance > 0 && distance < NEAR_A_FACE) {
        point[i] = Math.rint(point[i]);
        Trial snapped = search.trial(point);
        best = consider(snapped) == least ? snapped : best;
      }
    }
  }

  @Override
  public double value(double[] free) {
    return consider(search.trialOnEqualities(free));
  }

  private double consider(Trial trial) {
    double value = merit.of(trial.outcome());
    if (value < least) {
      least = value;
      best = trial;
    }
    return value;
  }
}
