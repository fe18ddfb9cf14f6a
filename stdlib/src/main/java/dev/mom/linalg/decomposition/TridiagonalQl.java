package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** A tridiagonal matrix's eigenvalues by implicit QL steps, to a few ulps of the largest. */
final class TridiagonalQl {
  /** An eigenvalue takes two or three steps. Only numbers that overflowed take this many. */
  private static final int MOST_STEPS = 200;

  /** Double steps nearly always need fewer. Only single ones are sure to converge. */
  private static final int MOST_DOUBLE_STEPS = 5;

  /** In a shorter block, single steps take little time and round less. */
  private static final int SHORTEST_FOR_TWO = 64;

  /** A square this small counts as 0, and dividing by it cannot overflow. */
  private static final double LEAST_SQUARE = 0x1p-900;

  /** A basis with a row for each eigenvalue, which is rotated along with the matrix. */
  interface Rotations {
    /** Does {@link Vectors#rotate} to this row and the next. */
    void rotate(int row, double cos, double sin);
  }

  private TridiagonalQl() {}

  /**
   * The eigenvalues alone, rising, of a matrix whose largest entries are not far from 1. These
   * steps work on the squares of the couplings, and take no roots (Pal, Walker and Kahan).
   *
   * @param beside entry i couples i and i + 1
   */
  static double[] eigenvalues(double[] diagonal, double[] beside, Budget budget) {
    double[] values = diagonal.clone();
    double[] squares = Arrays.stream(beside).map(entry -> entry * entry).toArray();
    double negligible = negligible(diagonal, beside);
    for (int first = 0; first < values.length; first++) {
      for (int steps = 0; ; steps++) {
        int last = first;
        for (; last < values.length - 1; last++) {
          double lost = negligible + rounding(values, last);
          if (squares[last] <= lost * lost) {
            break;
          }
        }
        if (last == first) {
          break;
        }
        allowStep(steps, budget);
        if (last - first >= SHORTEST_FOR_TWO && steps < MOST_DOUBLE_STEPS) {
          twoStepsOnSquares(values, squares, first, last);
        } else {
          stepOnSquares(values, squares, first, last);
        }
      }
    }
    Arrays.sort(values);
    return values;
  }

  private static void stepOnSquares(double[] d, double[] squares, int first, int last) {
    SquaredStep step = new SquaredStep(d[last], shift(d, first, Math.sqrt(squares[first])));
    for (int i = last - 1; i >= first; i--) {
      step.rotate(d, squares, i);
    }
    step.finish(d, squares, first);
  }

  /**
   * Two steps, shifted by both eigenvalues of the block's first two rows. Each rotation waits for
   * the one before it, so a second step that follows two rows behind costs little more time.
   */
  private static void twoStepsOnSquares(double[] d, double[] squares, int first, int last) {
    double nearer = shift(d, first, Math.sqrt(squares[first]));
    double further = d[first] + d[first + 1] - nearer;
    SquaredStep ahead = new SquaredStep(d[last], further);
    ahead.rotate(d, squares, last - 1);
    ahead.rotate(d, squares, last - 2);
    SquaredStep behind = new SquaredStep(d[last], nearer);
    for (int i = last - 3; i >= first; i--) {
      ahead.rotate(d, squares, i);
      behind.rotate(d, squares, i + 2);
    }
    ahead.finish(d, squares, first);
    behind.rotate(d, squares, first + 1);
    behind.rotate(d, squares, first);
    behind.finish(d, squares, first);
  }

  /** A {@link #step} on its way. Here sin, cos, pivot and radius all stand for their squares. */
  private static final class SquaredStep {
    private final double shift;
    private double shifted;
    private double pivot;
    private double moved = 0;
    private double sin = 0;
    private double cos = 1;

    SquaredStep(double corner, double shift) {
      this.shift = shift;
      shifted = corner - shift;
      pivot = shifted * shifted;
    }

    void rotate(double[] d, double[] squares, int i) {
      double square = squares[i] + LEAST_SQUARE;
      double radius = pivot + square;
      squares[i + 1] = sin * radius;
      double below = shifted;
      double lastResort = cos * square;
      cos = pivot / radius;
      sin = square / radius;
      shifted = cos * (d[i] - shift) - sin * below;
      double movedBefore = moved;
      moved = sin * (d[i] - shift + below);
      d[i + 1] += moved - movedBefore;
      pivot = pivot > LEAST_SQUARE ? shifted * shifted * (radius / pivot) : lastResort;
    }

    void finish(double[] d, double[] squares, int first) {
      d[first] -= moved;
      squares[first] = sin * pivot;
    }
  }

  /**
   * Turns a tridiagonal matrix's diagonal into its eigenvalues, in no order.
   *
   * @param beside entry i couples i and i + 1; it is overwritten
   */
  static void diagonalize(double[] diagonal, double[] beside, Rotations basis, Budget budget) {
    int n = diagonal.length;
    double negligible = negligible(diagonal, beside);
    for (int first = 0; first < n; first++) {
      for (int steps = 0; ; steps++) {
        int last = first;
        while (last < n - 1
            && !(Math.abs(beside[last]) <= Math.max(negligible, rounding(diagonal, last)))) {
          last++;
        }
        if (last == first) {
          break;
        }
        allowStep(steps, budget);
        step(diagonal, beside, basis, first, last);
      }
    }
  }

  private static void allowStep(int steps, Budget budget) {
    if (steps == MOST_STEPS) {
      throw new Refusal("the numbers are too large for the eigenvalues to be found");
    }
    budget.poll();
  }

  private static double negligible(double[] diagonal, double[] beside) {
    return EPSILON / 16 * Math.max(Vectors.largest(diagonal), Vectors.largest(beside));
  }

  /** Wilkinson's shift: the eigenvalue of a block's first two rows that is nearer its corner. */
  private static double shift(double[] d, int first, double coupling) {
    double half = (d[first + 1] - d[first]) / (2 * coupling);
    return d[first] - coupling / (half + Math.copySign(Math.sqrt(half * half + 1), half));
  }

  /** A coupling this small is lost in the shift, so steps between equal entries never reduce it. */
  private static double rounding(double[] diagonal, int at) {
    return EPSILON * (Math.abs(diagonal[at]) + Math.abs(diagonal[at + 1]));
  }

  /** One QL step, which chases a bulge from the block's end to its start. */
  private static void step(double[] d, double[] e, Rotations basis, int first, int last) {
    double pivot = d[last] - shift(d, first, e[first]);
    double sin = 1;
    double cos = 1;
    double moved = 0;
    for (int i = last - 1; i >= first; i--) {
      double bulge = sin * e[i];
      double coupling = cos * e[i];
      double radius = Math.sqrt(bulge * bulge + pivot * pivot);
      e[i + 1] = radius;
      sin = radius == 0 ? 0 : bulge / radius;
      cos = radius == 0 ? 1 : pivot / radius;
      double below = d[i + 1] - moved;
      double mixed = (d[i] - below) * sin + 2 * cos * coupling;
      moved = sin * mixed;
      d[i + 1] = below + moved;
      pivot = cos * mixed - coupling;
      basis.rotate(i, cos, sin);
    }
    d[first] -= moved;
    e[first] = pivot;
    e[last] = 0;
  }
}
