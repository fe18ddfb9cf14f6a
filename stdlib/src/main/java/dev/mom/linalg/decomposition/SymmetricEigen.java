package dev.mom.linalg.decomposition;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.tridiagonal.Tridiagonalization;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;

/**
 * Eigenvalues to a few ulps of the largest, by way of a tridiagonal matrix. The eigenvectors are
 * kept as factors until they are asked for. Unlike a library's, these loops poll the budget.
 */
public final class SymmetricEigen implements Eigenbasis {
  private final Tridiagonalization form;
  private final double unit;
  private final double[] values;
  private final Lazy<Eigenbasis> tridiagonalBasis;
  private final Lazy<double[][]> vectors = new Lazy<>(this::findVectors);

  /** Finds the eigenvalues, and keeps what the eigenvectors will need. */
  SymmetricEigen(MatrixView matrix, Budget budget) {
    // Scaling by a power of two is exact, and keeps the squares in range.
    unit = Math.scalb(1.0, Math.max(largestExponent(matrix), Double.MIN_EXPONENT));
    form = new Tridiagonalization(matrix, 1 / unit, budget);
    values = Vectors.scale(unit, TridiagonalQl.eigenvalues(form.diagonal(), form.beside(), budget));
    tridiagonalBasis = new Lazy<>(b -> DivideAndConquerEigen.of(form.diagonal(), form.beside(), b));
  }

  /** Reads the lower triangle. The eigenvalues do not depend on asking for the vectors. */
  public static Eigensystem of(double[][] matrix, boolean withVectors, Budget budget) {
    return new SymmetricEigen(new MatrixView(matrix, matrix.length), budget)
        .system(withVectors, budget);
  }

  private static int largestExponent(MatrixView matrix) {
    double largest = 0;
    for (int row = 0; row < matrix.rows(); row++) {
      double[] entries = matrix.arrays[row];
      for (int at = matrix.starts[row]; at <= matrix.starts[row] + row; at++) {
        if (Math.abs(entries[at]) > largest) {
          largest = Math.abs(entries[at]);
        }
      }
    }
    return Math.getExponent(largest);
  }

  double smallest() {
    return values[0];
  }

  double largest() {
    return values[values.length - 1];
  }

  /** Whether the smallest eigenvalue is positive, and has about nine correct digits. */
  boolean isWellConditioned() {
    return smallest() > Eigensystem.RESOLVED * largest();
  }

  /** The x that a well-conditioned matrix maps to b. Elimination needs no pivoting there. */
  double[] solve(double[] b, Budget budget) {
    double[] x = Vectors.scale(1 / unit, form.reflect(b, budget));
    double[] pivots = form.diagonal().clone();
    double[] beside = form.beside();
    for (int i = 1; i < x.length; i++) {
      double multiplier = beside[i - 1] / pivots[i - 1];
      pivots[i] -= multiplier * beside[i - 1];
      x[i] -= multiplier * x[i - 1];
    }
    double below = 0;
    for (int i = x.length - 1; i >= 0; i--) {
      x[i] = (x[i] - beside[i] * below) / pivots[i];
      below = x[i];
    }
    return form.reflectBack(x, budget);
  }

  Eigensystem system(boolean withVectors, Budget budget) {
    return new Eigensystem(values, withVectors ? vectors(budget) : new double[values.length][0]);
  }

  @Override
  public double[] toModes(double[] vector, Budget budget) {
    return tridiagonalBasis.get(budget).toModes(form.reflect(vector, budget), budget);
  }

  @Override
  public double[] fromModes(double[] components, Budget budget) {
    return form.reflectBack(tridiagonalBasis.get(budget).fromModes(components, budget), budget);
  }

  @Override
  public double[][] vectors(Budget budget) {
    return vectors.get(budget);
  }

  private double[][] findVectors(Budget budget) {
    return form.reflectBack(tridiagonalBasis.get(budget).vectors(budget), budget);
  }
}
