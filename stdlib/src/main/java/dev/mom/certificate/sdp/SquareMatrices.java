package dev.mom.certificate.sdp;

import dev.mom.work.Budget;

/**
 * Dense algebra on matrices whose rows are arrays. Each inner loop adds whole rows, four at a time,
 * which the JIT turns into vector code. A library's loops over one flat array stay scalar.
 */
final class SquareMatrices {
  /** Raising a diagonal by this share keeps a matrix that rounding has made singular definite. */
  private static final double REGULARIZATION = 1e-14;

  private SquareMatrices() {}

  /** Adds the first {@code count} rows, each times its weight, to a range of {@code sum}. */
  static void addRows(
      double[][] rows, double[] weights, int count, double[] sum, int from, int to) {
    int k = 0;
    for (; k + 3 < count; k += 4) {
      addFour(rows, weights, k, sum, from, to);
    }
    for (; k < count; k++) {
      addRow(rows[k], weights[k], sum, from, to);
    }
  }

  private static void addFour(
      double[][] rows, double[] weights, int k, double[] sum, int from, int to) {
    double[] first = rows[k];
    double[] second = rows[k + 1];
    double[] third = rows[k + 2];
    double[] fourth = rows[k + 3];
    double a = weights[k];
    double b = weights[k + 1];
    double c = weights[k + 2];
    double d = weights[k + 3];
    for (int j = from; j < to; j++) {
      sum[j] += a * first[j] + b * second[j] + c * third[j] + d * fourth[j];
    }
  }

  static void addRow(double[] row, double weight, double[] sum, int from, int to) {
    for (int j = from; j < to; j++) {
      sum[j] += weight * row[j];
    }
  }

  static double[][] times(double[][] a, double[][] b) {
    double[][] product = new double[a.length][a.length];
    for (int i = 0; i < a.length; i++) {
      addRows(b, a[i], a.length, product[i], 0, a.length);
    }
    return product;
  }

  /** A product that is known to be symmetric. */
  static double[][] symmetricProduct(double[][] a, double[][] b) {
    double[][] product = new double[a.length][a.length];
    for (int i = 0; i < a.length; i++) {
      addRows(b, a[i], a.length, product[i], 0, i + 1);
      for (int j = 0; j < i; j++) {
        product[j][i] = product[i][j];
      }
    }
    return product;
  }

  static double[][] transposed(double[][] a) {
    double[][] transposed = new double[a.length][a.length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < a.length; j++) {
        transposed[j][i] = a[i][j];
      }
    }
    return transposed;
  }

  /**
   * Replaces the upper triangle of a semidefinite matrix by its Cholesky factor U. A row that
   * depends on earlier ones gets an infinite pivot, so that {@link #solve} gives its unknown 0.
   * Entries of a row beyond the square are carried along, and so are multiplied by the inverse of
   * U'.
   */
  static void factor(double[][] matrix, Budget budget) {
    factor(matrix, REGULARIZATION / 2, budget);
  }

  /** A row counts as dependent if its pivot's square is below this share of its diagonal entry. */
  static void factor(double[][] matrix, double tolerance, Budget budget) {
    double[] weights = new double[matrix.length];
    for (int i = 0; i < matrix.length; i++) {
      budget.poll();
      double[] row = matrix[i];
      double least = tolerance * row[i];
      row[i] *= 1 + REGULARIZATION;
      for (int k = 0; k < i; k++) {
        weights[k] = -matrix[k][i];
      }
      addRows(matrix, weights, i, row, i, row.length);
      double pivot = row[i] > least ? Math.sqrt(row[i]) : Double.POSITIVE_INFINITY;
      double inverse = 1 / pivot;
      for (int j = i + 1; j < row.length; j++) {
        row[j] *= inverse;
      }
      row[i] = pivot;
    }
  }

  /** Replaces x by the solution of U' y = x. It may be as long as the factor's rows. */
  static void forward(double[][] factor, double[] x) {
    for (int i = 0; i < factor.length; i++) {
      x[i] /= factor[i][i];
      addRow(factor[i], -x[i], x, i + 1, x.length);
    }
  }

  /** Replaces x by the solution of U y = x, in which any entries beyond the square are known. */
  static void backward(double[][] factor, double[] x) {
    for (int i = factor.length - 1; i >= 0; i--) {
      x[i] = (x[i] - ShortVectors.dot(factor[i], x, i + 1, x.length)) / factor[i][i];
    }
  }

  static void solve(double[][] factor, double[] x) {
    forward(factor, x);
    backward(factor, x);
  }
}
