package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** Solves dense linear systems. EJML's solvers cannot be stopped, and pass a singular matrix. */
public final class Elimination {
  private Elimination() {}

  /** The X with A X = B. Refuses an A that is singular to working precision. */
  public static DenseMatrix solve(Matrix a, Matrix b, Budget budget) {
    int n = a.rows();
    int width = b.columns();
    budget.reserve(Double.BYTES * (long) n * (n + 2L * width));
    double[][] rows = new double[n][];
    double[] columnSizes = new double[n];
    for (int i = 0; i < n; i++) {
      budget.poll();
      rows[i] = scaledRow(a.row(i), b.row(i));
      for (int j = 0; j < n; j++) {
        columnSizes[j] = Math.max(columnSizes[j], Math.abs(rows[i][j]));
      }
    }
    for (int column = 0; column < n; column++) {
      double[] pivot = movePivotUp(rows, column);
      if (Math.abs(pivot[column]) <= n * Math.ulp(columnSizes[column])) {
        throw new Refusal("the matrix is singular to working precision");
      }
      for (int i = column + 1; i < n; i++) {
        subtract(rows[i], rows[i][column] / pivot[column], pivot, column + 1, budget);
      }
    }
    double[] solution = new double[n * width];
    for (int column = n - 1; column >= 0; column--) {
      double[] solved = rows[column];
      for (int j = 0; j < width; j++) {
        solved[n + j] /= solved[column];
      }
      System.arraycopy(solved, n, solution, column * width, width);
      for (int i = 0; i < column; i++) {
        subtract(rows[i], rows[i][column], solved, n, budget);
      }
    }
    return new DenseMatrix(n, width, solution);
  }

  /** One equation, scaled by a power of two so that its unit does not sway the pivoting. */
  private static double[] scaledRow(double[] left, double[] right) {
    double largest = 0;
    for (double entry : left) {
      largest = Math.max(largest, Math.abs(entry));
    }
    if (!Double.isFinite(largest)) {
      throw new Refusal("the matrix has an entry that is not finite");
    }
    double[] row = Arrays.copyOf(left, left.length + right.length);
    System.arraycopy(right, 0, row, left.length, right.length);
    double scale = Math.scalb(1.0, -Math.getExponent(largest));
    for (int j = 0; j < row.length; j++) {
      row[j] *= scale;
    }
    return row;
  }

  private static double[] movePivotUp(double[][] rows, int column) {
    int best = column;
    for (int i = column + 1; i < rows.length; i++) {
      best = Math.abs(rows[i][column]) > Math.abs(rows[best][column]) ? i : best;
    }
    double[] pivot = rows[best];
    rows[best] = rows[column];
    rows[column] = pivot;
    return pivot;
  }

  private static void subtract(
      double[] row, double factor, double[] other, int from, Budget budget) {
    if (factor != 0) {
      budget.poll();
      for (int j = from; j < row.length; j++) {
        row[j] -= factor * other[j];
      }
    }
  }
}
