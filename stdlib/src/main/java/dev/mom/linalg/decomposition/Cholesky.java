package dev.mom.linalg.decomposition;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import java.util.Arrays;

/** A dense positive definite matrix as R'R, for an upper triangle R. */
public final class Cholesky {
  /** So many rows at a time take the earlier rows' share in one product. */
  private static final int PANEL = 64;

  /** A pivot below this share of its diagonal entry may be all rounding. */
  private static final double LOST_PIVOT = 1e-12;

  /** After these, an eigenvalue far below a bound would have swamped all those above it. */
  private static final int INVERSE_ITERATIONS = 3;

  private final double[][] triangle;
  private boolean exact = true;

  /** Takes over R. Columns and rows beyond the length of a right side are ignored. */
  Cholesky(double[][] triangle) {
    this.triangle = triangle;
  }

  /**
   * Overwrites a semidefinite matrix with its factor. A row that depends on the earlier ones keeps
   * its diagonal entry as its pivot, so that solving does not magnify rounding.
   */
  public static Cholesky of(double[][] matrix, Budget budget) {
    int n = matrix.length;
    double[] diagonal = new double[n];
    Arrays.setAll(diagonal, i -> matrix[i][i]);
    Cholesky factor = new Cholesky(matrix);
    for (int from = 0; from < n; from += PANEL) {
      budget.poll();
      int to = Math.min(n, from + PANEL);
      if (from > 0) {
        MatrixView above = new MatrixView(matrix, 0, from, from, to).transposed();
        Arrays.stream(above.arrays).forEach(row -> Vectors.scale(-1, row));
        MatrixView panel = new MatrixView(matrix, from, to, from, n);
        TiledProduct.add(above, new MatrixView(matrix, 0, from, from, n), panel, budget);
      }
      for (int i = from; i < to; i++) {
        factor.finishRow(i, from, diagonal[i]);
      }
    }
    return factor;
  }

  private void finishRow(int i, int panelStart, double diagonal) {
    double[] row = triangle[i];
    for (int k = panelStart; k < i; k++) {
      Vectors.addFused(-triangle[k][i], triangle[k], row, i, row.length);
    }
    if (row[i] > LOST_PIVOT * diagonal) {
      Arrays.fill(row, 0, i, 0);
      Vectors.scale(1 / Math.sqrt(row[i]), row);
    } else {
      Arrays.fill(row, 0);
      row[i] = diagonal > 0 ? Math.sqrt(diagonal) : 1;
      exact = false;
    }
  }

  /** R, which must not be changed. */
  double[][] triangle() {
    return triangle;
  }

  /**
   * Whether the matrix, scaled to a diagonal of ones, has no eigenvalue much below a bound. Inverse
   * iteration estimates the least.
   */
  boolean isClearlyAbove(double bound, double[] diagonal, Budget budget) {
    double[] x = Lanczos.randomUnitVector(diagonal.length);
    double[] lengths = Arrays.stream(diagonal).map(Math::sqrt).toArray();
    for (int step = 0; step < INVERSE_ITERATIONS; step++) {
      budget.poll();
      Arrays.setAll(x, j -> x[j] * lengths[j]);
      solve(x);
      Arrays.setAll(x, j -> x[j] * lengths[j]);
      double growth = Vectors.norm(x);
      if (!(growth * bound < 1)) {
        return false;
      }
      Vectors.scale(1 / growth, x);
    }
    return exact;
  }

  /** Solves with R'R, in place. */
  public double[] solve(double[] x) {
    return backSubstitute(forwardSubstitute(x));
  }

  /** Solves with R', in place. */
  double[] forwardSubstitute(double[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] /= triangle[i][i];
      Vectors.addFused(-x[i], triangle[i], x, i + 1, x.length);
    }
    return x;
  }

  /** Solves with R, in place. */
  double[] backSubstitute(double[] x) {
    for (int i = x.length - 1; i >= 0; i--) {
      double known = Vectors.dot(triangle[i], i + 1, x, i + 1, x.length - i - 1);
      x[i] = (x[i] - known) / triangle[i][i];
    }
    return x;
  }
}
