package dev.mom.linalg;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * The eigensystem of F'F, for an F with independent rows. Small eigenvalues keep their digits
 * however F's columns are scaled, and those beyond F's rank are exactly 0.
 */
final class FactorEigen {
  /** The sweeps converge quadratically, in about ten. */
  private static final int MOST_SWEEPS = 60;

  private FactorEigen() {}

  static Eigensystem of(double[][] factor, int columns, boolean withVectors, Budget budget) {
    int rank = factor.length;
    budget.reserve(8L * rank * (rank + columns) + 64L * columns);
    double[] values = new double[columns];
    double[][] vectors = new double[columns][];
    Arrays.fill(vectors, new double[0]);
    Eigensystem small =
        rank == 0 ? null : SymmetricEigen.of(innerProducts(factor, budget), withVectors, budget);
    if (small != null && small.isWellConditioned()) {
      System.arraycopy(small.values(), 0, values, 0, rank);
      for (int i = 0; withVectors && i < rank; i++) {
        vectors[i] = Eigensystem.combine(small.vectors()[i], factor, budget);
      }
    } else {
      Arrays.setAll(vectors, i -> i < rank ? factor[i].clone() : vectors[i]);
      orthogonalize(vectors, rank, budget);
      Arrays.setAll(values, i -> Vectors.dot(vectors[i], vectors[i]));
    }
    if (withVectors) {
      complete(vectors, rank, budget);
    }
    return new Eigensystem(values, vectors);
  }

  private static double[][] innerProducts(double[][] rows, Budget budget) {
    double[][] products = new double[rows.length][rows.length];
    for (int i = 0; i < rows.length; i++) {
      budget.poll();
      for (int j = 0; j <= i; j++) {
        products[i][j] = Vectors.dot(rows[i], rows[j]);
        products[j][i] = products[i][j];
      }
    }
    return products;
  }

  /** One-sided Jacobi: rotating pairs of rows leaves F'F as it is. */
  private static void orthogonalize(double[][] rows, int count, Budget budget) {
    double tolerance = 2 * EPSILON * Math.sqrt(rows.length);
    boolean rotated = true;
    for (int sweep = 0; rotated && sweep < MOST_SWEEPS; sweep++) {
      rotated = false;
      for (int i = 0; i < count; i++) {
        budget.poll();
        double first = Vectors.dot(rows[i], rows[i]);
        for (int j = i + 1; j < count; j++) {
          double second = Vectors.dot(rows[j], rows[j]);
          double shared = Vectors.dot(rows[i], rows[j]);
          if (Math.abs(shared) > tolerance * Math.sqrt(first) * Math.sqrt(second)) {
            double ratio = (second - first) / (2 * shared);
            double tan = 1 / (ratio + Math.copySign(StrictMath.hypot(1, ratio), ratio));
            double cos = 1 / Math.sqrt(1 + tan * tan);
            Vectors.rotate(cos, cos * tan, rows[i], rows[j]);
            first = Vectors.dot(rows[i], rows[i]);
            rotated = true;
          }
        }
      }
    }
  }

  /** Scales the first rows to unit length, and fills the others with a basis of what they miss. */
  private static void complete(double[][] vectors, int rank, Budget budget) {
    int n = vectors.length;
    for (int i = 0; i < rank; i++) {
      Vectors.scale(1 / Vectors.norm(vectors[i]), vectors[i]);
    }
    if (rank < n) {
      budget.reserve(8L * n * n);
      double[][] projector = new double[n][n];
      for (int i = 0; i < rank; i++) {
        budget.poll();
        for (int row = 0; row < n; row++) {
          Vectors.addScaled(vectors[i][row], vectors[i], projector[row]);
        }
      }
      double[][] basis = SymmetricEigen.of(projector, true, budget).vectors();
      System.arraycopy(basis, 0, vectors, rank, n - rank);
    }
  }
}
