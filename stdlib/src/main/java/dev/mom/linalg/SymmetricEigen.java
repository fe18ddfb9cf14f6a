package dev.mom.linalg;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import dev.mom.work.Workers;
import java.util.Arrays;

/**
 * Eigenvalues to a few ulps of the largest, by Householder reduction and implicit QL steps. Unlike
 * a library's, these loops poll the budget.
 */
final class SymmetricEigen {
  /** An eigenvalue takes two or three steps. Only numbers that overflowed take this many. */
  private static final int MOST_STEPS = 200;

  /** A step on fewer rows does not repay waking another thread. */
  private static final int ROWS_PER_CHUNK = 700;

  private static final int MOST_CHUNKS = 4;

  /** A basis with a row for each eigenvalue, which is rotated along with the matrix. */
  interface Rotations {
    /** Does {@link Vectors#rotate} to this row and the next. */
    void rotate(int row, double cos, double sin);
  }

  private SymmetricEigen() {}

  /** Overwrites the matrix. */
  static Eigensystem of(double[][] matrix, boolean withVectors, Budget budget) {
    int n = matrix.length;
    // Scaling by a power of two is exact, and keeps the squares in range.
    double size = Arrays.stream(matrix).mapToDouble(Vectors::largest).max().orElseThrow();
    double unit = Math.scalb(1.0, Math.max(Math.getExponent(size), Double.MIN_EXPONENT));
    for (double[] row : matrix) {
      Vectors.scale(1 / unit, row);
    }
    double[] diagonal = new double[n];
    double[] beside = new double[n];
    reduce(matrix, diagonal, beside, budget);
    TurningBasis basis = withVectors ? new TurningBasis(matrix, budget) : null;
    diagonalize(diagonal, beside, basis != null ? basis : (row, cos, sin) -> {}, budget);
    return new Eigensystem(
        Vectors.scale(unit, diagonal), basis != null ? basis.rows() : new double[n][0]);
  }

  /**
   * Makes the matrix tridiagonal, and leaves in each row the v of its reflection I - v v'. That
   * changes the leading block by v w' + w v', which waits for the next row's pass over the block.
   */
  private static void reduce(double[][] matrix, double[] diagonal, double[] beside, Budget budget) {
    double[] v = new double[matrix.length];
    double[] w = new double[matrix.length];
    for (int k = matrix.length - 1; k >= 0; k--) {
      budget.poll();
      subtractPair(v[k], w, w[k], v, matrix[k]);
      diagonal[k] = matrix[k][k];
      double[] next = Arrays.copyOf(matrix[k], k);
      matrix[k] = next;
      if (k > 0) {
        beside[k - 1] = toReflection(next);
        w = updateAndMultiply(matrix, v, w, next, budget);
        v = next;
        Vectors.addScaled(-Vectors.dot(v, w) / 2, v, w);
      }
    }
  }

  /** Turns a row into the v that reflects it onto its last entry, and returns that image. */
  private static double toReflection(double[] v) {
    int k = v.length;
    double last = v[k - 1];
    v[k - 1] = 0;
    double rest = Vectors.dot(v, v);
    if (rest < Double.MIN_NORMAL) {
      return last;
    }
    double image = -Math.copySign(Math.sqrt(rest + last * last), last);
    v[k - 1] = last - image;
    Vectors.scale(1 / Math.sqrt(image * (image - last)), v);
    return image;
  }

  /** Takes v w' + w v' from the leading block that fits x, and gives that block times x. */
  private static double[] updateAndMultiply(
      double[][] matrix, double[] v, double[] w, double[] x, Budget budget) {
    int chunks = Math.min(MOST_CHUNKS, Integer.highestOneBit(1 + x.length / ROWS_PER_CHUNK));
    double[][] parts = new double[chunks][x.length];
    Workers.run(
        budget.threads(),
        chunks,
        () ->
            chunk -> {
              for (int i = chunk * x.length / chunks; i < (chunk + 1) * x.length / chunks; i++) {
                subtractPair(v[i], w, w[i], v, matrix[i]);
                Vectors.addScaled(x[i], matrix[i], parts[chunk]);
              }
            });
    return Vectors.combination(Vectors.filled(chunks, 1), parts);
  }

  private static void subtractPair(double p, double[] a, double q, double[] b, double[] row) {
    for (int j = 0; j < a.length; j++) {
      row[j] -= p * a[j] + q * b[j];
    }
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
