package dev.mom.design;

import dev.mom.linalg.Vectors;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Moves a point to where a goal's equalities hold, by Broyden's method. A penalty for an equality
 * has a kink, on which a simplex stalls. Moving each of its points first keeps it off that kink.
 */
final class EqualityProjection {

  /** The step of a forward difference: about the square root of a measure's rounding. */
  private static final double DIFFERENCE_STEP = 1e-7;

  /** Far inside the tolerance, so that a search cannot gain by the miss that is left. */
  private static final double MET = 1e-12;

  /** A quarter of the cube. Slopes say little about points further away. */
  private static final double LONGEST_MOVE = 0.25;

  /** An iteration that converges needs far fewer moves, and halvings of a move, than these. */
  private static final int MOST_MOVES = 30;

  private static final int MOST_HALVINGS = 5;

  /** A point in free coordinates, with each equality's signed miss. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Place(double[] free, Trial trial, double[] misses) {
    double miss() {
      return Vectors.norm(misses);
    }
  }

  private final Function<double[], Trial> trials;
  private final BestFeasible board;

  /** An equality is a constraint followed by its opposite. These are the first of each pair. */
  private final int[] constraints;

  /** Finds the equalities among the constraints of some samples. */
  EqualityProjection(List<Trial> samples, Function<double[], Trial> trials, BestFeasible board) {
    this.trials = trials;
    this.board = board;
    List<Outcome> known = samples.stream().map(Trial::outcome).filter(Outcome::isFinite).toList();
    constraints =
        IntStream.range(0, known.isEmpty() ? 0 : known.get(0).values().length - 1)
            .filter(i -> known.stream().allMatch(outcome -> isEquality(outcome, i)))
            .toArray();
  }

  int count() {
    return constraints.length;
  }

  private static boolean isEquality(Outcome outcome, int i) {
    return outcome.values()[i] == -outcome.values()[i + 1]
        && outcome.limits()[i] == -outcome.limits()[i + 1];
  }

  /** The trial near a point that meets the equalities, or else the closest to it that was found. */
  Trial near(double[] free) {
    Place at = place(free);
    DMatrixRMaj inverse = null;
    for (int i = 0; i < MOST_MOVES && at.miss() > MET && Double.isFinite(at.miss()); i++) {
      boolean fresh = inverse == null;
      inverse = inverse == null ? inverseSlopes(at) : inverse;
      Place next = better(at, inverse, fresh ? MOST_HALVINGS : 0);
      if (next != null) {
        broydenUpdate(inverse, at, next);
        at = next;
      } else if (fresh) {
        break;
      } else {
        inverse = null;
      }
    }
    return at.trial();
  }

  private Place place(double[] free) {
    Trial trial = trials.apply(SimplexSearch.folded(free));
    double[] misses = Vectors.filled(constraints.length, Double.POSITIVE_INFINITY);
    for (int i = 0; i < misses.length && trial.outcome().isFinite(); i++) {
      misses[i] = board.signedMiss(trial.outcome(), constraints[i]);
    }
    return new Place(free, trial, misses);
  }

  /** The map from the misses to the shortest move that would make them, by differences. */
  private DMatrixRMaj inverseSlopes(Place at) {
    int size = at.free().length;
    DMatrixRMaj slopes = new DMatrixRMaj(constraints.length, size);
    for (int j = 0; j < size; j++) {
      double[] beside = at.free().clone();
      beside[j] += DIFFERENCE_STEP;
      double[] misses = place(beside).misses();
      for (int i = 0; i < constraints.length; i++) {
        double slope = (misses[i] - at.misses()[i]) / DIFFERENCE_STEP;
        slopes.set(i, j, Double.isFinite(slope) ? slope : 0);
      }
    }
    DMatrixRMaj inverse = new DMatrixRMaj(size, constraints.length);
    CommonOps_DDRM.pinv(slopes, inverse);
    return inverse;
  }

  private @Nullable Place better(Place at, DMatrixRMaj inverse, int halvings) {
    double[] move = times(inverse, at.misses());
    double share = Math.min(1, LONGEST_MOVE / Vectors.norm(move));
    for (int i = 0; i <= halvings && share > 0; i++, share /= 2) {
      double[] free = at.free().clone();
      Vectors.addScaled(-share, move, free);
      Place next = place(free);
      if (next.miss() < (1 - share / 4) * at.miss()) {
        return next;
      }
    }
    return null;
  }

  /** Corrects the inverse, so that it gives the last move for the change that this made. */
  private static void broydenUpdate(DMatrixRMaj inverse, Place from, Place to) {
    double[] change = to.misses().clone();
    Vectors.addScaled(-1, from.misses(), change);
    double[] expected = times(inverse, change);
    for (int j = 0; j < expected.length; j++) {
      double error = (to.free()[j] - from.free()[j] - expected[j]) / Vectors.dot(change, change);
      for (int i = 0; i < change.length; i++) {
        inverse.add(j, i, error * change[i]);
      }
    }
  }

  private static double[] times(DMatrixRMaj matrix, double[] vector) {
    return CommonOps_DDRM.mult(matrix, DMatrixRMaj.wrap(vector.length, 1, vector), null).data;
  }
}
