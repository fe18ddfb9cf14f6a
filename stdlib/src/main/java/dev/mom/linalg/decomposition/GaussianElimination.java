package dev.mom.linalg.decomposition;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** Solves dense linear systems. EJML's solvers cannot be stopped, and pass a singular matrix. */
public final class GaussianElimination {
  /** More columns than this are halved, so that most of the work is matrix products. */
  private static final int NARROW = 16;

  /** The equations. They become U, with the negated multipliers of L below its diagonal. */
  private final double[][] rows;

  private final double[] columnSizes;
  private final Budget budget;

  private GaussianElimination(double[][] rows, double[] columnSizes, Budget budget) {
    this.rows = rows;
    this.columnSizes = columnSizes;
    this.budget = budget;
  }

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
    GaussianElimination system = new GaussianElimination(rows, columnSizes, budget);
    system.factor(0, n);
    system.substituteDown(0, n, n, n + width);
    system.substituteUp(0, n, n + width);
    double[] solution = new double[n * width];
    for (int i = 0; i < n; i++) {
      System.arraycopy(rows[i], n, solution, i * width, width);
    }
    return new DenseMatrix(n, width, Vectors.scale(-1, solution));
  }

  /** One equation, scaled by a power of two so that its unit does not sway the pivoting. */
  private static double[] scaledRow(double[] left, double[] right) {
    double largest = Vectors.largest(left);
    if (!Double.isFinite(largest)) {
      throw new Refusal("the matrix has an entry that is not finite");
    }
    double[] row = Arrays.copyOf(left, left.length + right.length);
    System.arraycopy(right, 0, row, left.length, right.length);
    return Vectors.scale(Math.scalb(1.0, -Math.getExponent(largest)), row);
  }

  /** Eliminates some columns, and changes no others but by swapping rows. */
  private void factor(int from, int to) {
    if (to - from <= NARROW) {
      factorNarrow(from, to);
      return;
    }
    int middle = (from + to) / 2;
    factor(from, middle);
    substituteDown(from, middle, middle, to);
    addRows(from, middle, middle, rows.length, middle, to);
    factor(middle, to);
  }

  /** Works on a copy in which each column is an array. */
  private void factorNarrow(int from, int to) {
    int height = rows.length - from;
    double[][] columns = new MatrixView(rows, from, rows.length, from, to).transposed().arrays;
    for (int j = 0; j < columns.length; j++) {
      budget.poll();
      movePivotUp(columns, j, from);
      double[] column = columns[j];
      double pivot = column[j];
      if (Math.abs(pivot) <= rows.length * Math.ulp(columnSizes[from + j])) {
        throw new Refusal("the matrix is singular to working precision");
      }
      for (int i = j + 1; i < height; i++) {
        column[i] /= -pivot;
      }
      for (int later = j + 1; later < columns.length; later++) {
        Vectors.addFused(columns[later][j], column, columns[later], j + 1, height);
      }
    }
    for (int i = 0; i < height; i++) {
      for (int j = 0; j < columns.length; j++) {
        rows[from + i][from + j] = columns[j][i];
      }
    }
  }

  private void movePivotUp(double[][] columns, int j, int firstRow) {
    int best = j;
    for (int i = j + 1; i < columns[j].length; i++) {
      if (Math.abs(columns[j][i]) > Math.abs(columns[j][best])) {
        best = i;
      }
    }
    for (double[] column : columns) {
      double entry = column[best];
      column[best] = column[j];
      column[j] = entry;
    }
    double[] row = rows[firstRow + best];
    rows[firstRow + best] = rows[firstRow + j];
    rows[firstRow + j] = row;
  }

  /** Does to some columns what the elimination did among some rows. */
  private void substituteDown(int from, int to, int fromColumn, int toColumn) {
    if (to - from > NARROW) {
      int middle = (from + to) / 2;
      substituteDown(from, middle, fromColumn, toColumn);
      addRows(from, middle, middle, to, fromColumn, toColumn);
      substituteDown(middle, to, fromColumn, toColumn);
      return;
    }
    for (int source = from; source < to; source++) {
      addRow(source, source + 1, to, fromColumn, toColumn);
    }
  }

  /** Replaces the right sides of some rows by their unknowns, negated. */
  private void substituteUp(int from, int to, int end) {
    if (to - from > NARROW) {
      int middle = (from + to) / 2;
      substituteUp(middle, to, end);
      addRows(middle, to, from, middle, rows.length, end);
      substituteUp(from, middle, end);
      return;
    }
    for (int source = to - 1; source >= from; source--) {
      double[] solved = rows[source];
      double pivot = solved[source];
      for (int j = rows.length; j < end; j++) {
        solved[j] /= -pivot;
      }
      addRow(source, from, source, rows.length, end);
    }
  }

  /** Adds a row to others, each time weighted by their entry in the column of its number. */
  private void addRow(int source, int from, int to, int fromColumn, int toColumn) {
    budget.poll();
    for (int i = from; i < to; i++) {
      if (rows[i][source] != 0) {
        Vectors.addFused(rows[i][source], rows[source], rows[i], fromColumn, toColumn);
      }
    }
  }

  private void addRows(
      int fromSource, int toSource, int from, int to, int fromColumn, int toColumn) {
    TiledProduct.add(
        new MatrixView(rows, from, to, fromSource, toSource),
        new MatrixView(rows, fromSource, toSource, fromColumn, toColumn),
        new MatrixView(rows, from, to, fromColumn, toColumn),
        budget);
  }
}
