package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Cholesky factorization F'F of a semidefinite matrix, with pivoting. A pivot counts as 0 relative
 * to its own diagonal entry, so the rank does not depend on the rows' units.
 */
final class PivotedCholesky {
  private PivotedCholesky() {}

  /** F, with as many rows as the rank, unless the matrix is indefinite. Overwrites the matrix. */
  static Optional<double[][]> factor(double[][] rest, Budget budget) {
    int n = rest.length;
    double[] diagonal = new double[n];
    Arrays.setAll(diagonal, i -> rest[i][i]);
    double rounding = 2 * n * EPSILON;
    List<double[]> factor = new ArrayList<>();
    while (true) {
      budget.poll();
      int pivot = -1;
      double best = rounding;
      for (int i = 0; i < n; i++) {
        if (diagonal[i] > 0 && rest[i][i] / diagonal[i] > best) {
          best = rest[i][i] / diagonal[i];
          pivot = i;
        }
      }
      if (pivot < 0) {
        return isNegligible(rest, diagonal, 16 * rounding)
            ? Optional.of(factor.toArray(new double[0][]))
            : Optional.empty();
      }
      double[] row = Vectors.scale(1 / Math.sqrt(rest[pivot][pivot]), rest[pivot]);
      factor.add(row);
      rest[pivot] = new double[n];
      for (int i = 0; i < n; i++) {
        if (i != pivot && row[i] != 0) {
          Vectors.addScaled(-row[i], row, rest[i]);
        }
        rest[i][pivot] = 0;
      }
    }
  }

  private static boolean isNegligible(double[][] rest, double[] diagonal, double tolerance) {
    for (int i = 0; i < rest.length; i++) {
      for (int j = 0; j <= i; j++) {
        double size = Math.sqrt(diagonal[i]) * Math.sqrt(diagonal[j]);
        if (!(Math.abs(rest[i][j]) <= tolerance * size)) {
          return false;
        }
      }
    }
    return true;
  }
}
