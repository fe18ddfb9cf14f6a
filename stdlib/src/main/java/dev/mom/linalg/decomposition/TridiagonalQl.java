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

  /** A squared pivot this small counts as 0, so that dividing by it cannot overflow. */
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
        stepOnSquares(values, squares, first, last);
      }
    }
    Arrays.sort(values);
    return values;
  }

  /** Does {@link #step}. Here sin, cos, pivot and radius all stand for their squares. */
  private static void stepOnSquares(double[] d, double[] squares, int first, int last) {
    double shift = shift(d, first, Math.sqrt(squares[first]));
    double shifted = d[last] - shift;
    double pivot = shifted * shifted;
    double sin = 0;
    double cos = 1;
    for (int i = last - 1; i >= first; i--) {
      double radius = pivot + squares[i];
      squares[i + 1] = sin * radius;
      // The divisions do not wait for each other.
      double stretch = radius / pivot;
      double cosBefore = cos;
      cos = pivot / radius;
      sin = squares[i] / radius;
      double below = shifted;
      shifted = cos * (d[i] - shift) - sin * below;
      d[i + 1] = below + (d[i] - shifted);
      pivot = pivot > LEAST_SQUARE ? shifted * shifted * stretch : cosBefore * squares[i];
    }
    d[first] = shift + shifted;
    squares[first] = sin * pivot;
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
