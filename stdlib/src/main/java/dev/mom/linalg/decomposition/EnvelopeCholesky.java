package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;

/**
 * The entries of a symmetric matrix from each row's first up to the diagonal. A Cholesky factor
 * fits in them, so for a banded matrix it costs little more than the matrix.
 */
final class EnvelopeCholesky {
  private static final long MOST_ENTRIES = 1 << 26;
  private static final double MOST_WORK = 3e10;

  private final Matrix matrix;
  private final int[] widths;
  private long entries;
  private double work;

  EnvelopeCholesky(Matrix matrix, Budget budget) {
    this.matrix = matrix;
    widths = new int[matrix.rows()];
    if (matrix instanceof DenseMatrix) {
      Arrays.setAll(widths, row -> denseWidth(row, budget));
    } else {
      matrix.forEachStored(
          budget, (i, j, entry) -> widths[i] = Math.max(widths[i], entry == 0 ? 0 : i - j));
    }
    for (int width : widths) {
      entries += width + 1;
      work += (width + 1.0) * (width + 1.0);
    }
  }

  private int denseWidth(int row, Budget budget) {
    budget.poll();
    int first = 0;
    while (first < row && matrix.get(row, first) == 0) {
      first++;
    }
    return row - first;
  }

  /** About how many operations a factorization takes. */
  double work() {
    return work;
  }

  boolean isAffordable() {
    return work <= MOST_WORK && entries <= MOST_ENTRIES;
  }

  /** The factor of the matrix less shift times the identity, if that is positive definite. */
  Optional<Factor> factor(double shift, Budget budget) {
    Factor factor = new Factor(budget);
    double[] lower = factor.lower;
    int[] origins = factor.origins;
    matrix.forEachStored(
        budget,
        (row, column, entry) -> {
          if (column <= row && entry != 0) {
            lower[origins[row] + column] = entry;
          }
        });
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] > 16 || i % 1024 == 0) {
        budget.poll();
      }
      for (int j = i - widths[i]; j < i; j++) {
        int from = Math.max(i - widths[i], j - widths[j]);
        double sum = Vectors.dot(lower, origins[i] + from, lower, origins[j] + from, j - from);
        lower[origins[i] + j] = (lower[origins[i] + j] - sum) * lower[origins[j] + j];
      }
      int first = origins[i] + i - widths[i];
      double diagonal = lower[origins[i] + i] - shift;
      double pivot = diagonal - Vectors.dot(lower, first, lower, first, widths[i]);
      if (!(pivot > EPSILON * Math.abs(diagonal))) {
        return Optional.empty();
      }
      lower[origins[i] + i] = 1 / Math.sqrt(pivot);
    }
    return Optional.of(factor);
  }

  /** A Cholesky factor. */
  final class Factor {
    /** Entry (i, j) lies at origins[i] + j. The diagonal holds reciprocals. */
    private final double[] lower;

    private final int[] origins = new int[widths.length];

    private Factor(Budget budget) {
      lower = Matrices.allocate(1, entries, budget);
      for (int i = 0, at = 0; i < widths.length; at += widths[i++] + 1) {
        origins[i] = at + widths[i] - i;
      }
    }

    double solveCost() {
      return 4.0 * entries + 20.0 * widths.length;
    }

    /** Writes the solution for the right side b to x. */
    void solve(double[] b, double[] x) {
      for (int i = 0; i < x.length; i++) {
        int from = i - widths[i];
        double sum = Vectors.dot(lower, origins[i] + from, x, from, widths[i]);
        x[i] = (b[i] - sum) * lower[origins[i] + i];
      }
      for (int i = x.length - 1; i >= 0; i--) {
        double solved = x[i] * lower[origins[i] + i];
        x[i] = solved;
        for (int j = i - widths[i]; j < i; j++) {
          x[j] -= lower[origins[i] + j] * solved;
        }
      }
    }
  }
}
