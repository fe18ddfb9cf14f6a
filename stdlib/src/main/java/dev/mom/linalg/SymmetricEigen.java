package dev.mom.linalg;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/**
 * Eigenvalues to a few ulps of the largest, by Householder reduction and implicit QL steps. Unlike
 * a library's, these loops poll the budget.
 */
final class SymmetricEigen {
  /** An eigenvalue takes two or three steps. Only numbers that overflowed take this many. */
  private static final int MOST_STEPS = 200;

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
    for (int k = n - 1; k >= 0; k--) {
      budget.poll();
      diagonal[k] = matrix[k][k];
      matrix[k] = Arrays.copyOf(matrix[k], k);
      if (k > 0) {
        beside[k - 1] = reduce(matrix, matrix[k]);
      }
    }
    double[][] vectors = withVectors ? product(matrix, budget) : new double[n][0];
    diagonalize(diagonal, beside, vectors, budget);
    return new Eigensystem(Vectors.scale(unit, diagonal), vectors);
  }

  /**
   * Reflects a row onto its last entry, which it returns, and the leading block on both sides. The
   * row becomes the v of the reflection I - v v'.
   */
  private static double reduce(double[][] matrix, double[] v) {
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
    double[] w = new double[k];
    for (int i = 0; i < k; i++) {
      Vectors.addScaled(v[i], matrix[i], w);
    }
    Vectors.addScaled(-Vectors.dot(v, w) / 2, v, w);
    for (int i = 0; i < k; i++) {
      subtractPair(v[i], w, w[i], v, matrix[i]);
    }
    return image;
  }

  private static void subtractPair(double p, double[] a, double q, double[] b, double[] row) {
    for (int j = 0; j < a.length; j++) {
      row[j] -= p * a[j] + q * b[j];
    }
  }

  /** The basis in which the matrix is tridiagonal, a vector in each row. */
  private static double[][] product(double[][] reflections, Budget budget) {
    int n = reflections.length;
    budget.reserve(8L * n * n);
    double[][] basis = new double[n][n];
    for (int i = 0; i < n; i++) {
      budget.poll();
      double[] row = basis[i];
      row[i] = 1;
      for (int k = i + 1; k < n; k++) {
        double[] v = reflections[k];
        double weight = Vectors.dot(v, row);
        for (int j = 0; j < v.length; j++) {
          row[j] -= weight * v[j];
        }
      }
    }
    return basis;
  }

  /**
   * Turns a tridiagonal matrix's diagonal into its eigenvalues, in no order.
   *
   * @param beside entry i couples i and i + 1; it is overwritten
   * @param basis a row of any length for each entry, which is rotated along
   */
  static void diagonalize(double[] diagonal, double[] beside, double[][] basis, Budget budget) {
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
  private static void step(double[] d, double[] e, double[][] basis, int first, int last) {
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
      Vectors.rotate(cos, sin, basis[i], basis[i + 1]);
    }
    d[first] -= moved;
    e[first] = pivot;
    e[last] = 0;
  }
}
