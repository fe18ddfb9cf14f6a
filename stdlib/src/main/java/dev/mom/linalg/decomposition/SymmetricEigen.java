package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/**
 * Eigenvalues to a few ulps of the largest, by Householder reduction and implicit QL steps. Unlike
 * a library's, these loops poll the budget.
 */
public final class SymmetricEigen {
  /** An eigenvalue takes two or three steps. Only numbers that overflowed take this many. */
  private static final int MOST_STEPS = 200;

  /** A basis with a row for each eigenvalue, which is rotated along with the matrix. */
  interface Rotations {
    /** Does {@link Vectors#rotate} to this row and the next. */
    void rotate(int row, double cos, double sin);
  }

  private SymmetricEigen() {}

  /** Overwrites the matrix. */
  public static Eigensystem of(double[][] matrix, boolean withVectors, Budget budget) {
    int n = matrix.length;
    // Scaling by a power of two is exact, and keeps the squares in range.
    double size = Arrays.stream(matrix).mapToDouble(Vectors::largest).max().orElseThrow();
    double unit = Math.scalb(1.0, Math.max(Math.getExponent(size), Double.MIN_EXPONENT));
    for (double[] row : matrix) {
      Vectors.scale(1 / unit, row);
    }
    Tridiagonalization form = new Tridiagonalization(matrix, budget);
    // The values are always found this way, so that they do not depend on asking for vectors.
    double[] values = form.diagonal.clone();
    diagonalize(values, form.beside.clone(), (row, cos, sin) -> {}, budget);
    Arrays.sort(Vectors.scale(unit, values));
    if (!withVectors) {
      return new Eigensystem(values, new double[n][0]);
    }
    double[][] vectors = DivideAndConquerEigen.of(form.diagonal, form.beside, budget).vectors();
    form.reflectBack(vectors);
    return new Eigensystem(values, vectors);
  }

  /**
   * Turns a tridiagonal matrix's diagonal into its eigenvalues, in no order.
   *
   * @param beside entry i couples i and i + 1; it is overwritten
   */
  static void diagonalize(double[] diagonal, double[] beside, Rotations basis, Budget budget) {
    int n = diagonal.length;
    double negligible = EPSILON / 16 * Math.max(Vectors.largest(diagonal), Vectors.largest(beside));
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
        if (steps == MOST_STEPS) {
          throw new Refusal("the numbers are too large for the eigenvalues to be found");
        }
        budget.poll();
        step(diagonal, beside, basis, first, last);
      }
    }
  }

  /** A coupling this small is lost in the shift, so steps between equal entries never reduce it. */
  private static double rounding(double[] diagonal, int at) {
    return EPSILON * (Math.abs(diagonal[at]) + Math.abs(diagonal[at + 1]));
  }

  /** One QL step with Wilkinson's shift, which chases a bulge from the block's end to its start. */
  private static void step(double[] d, double[] e, Rotations basis, int first, int last) {
    double half = (d[first + 1] - d[first]) / (2 * e[first]);
    double shift = d[first] - e[first] / (half + Math.copySign(Math.sqrt(half * half + 1), half));
    double pivot = d[last] - shift;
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
