package dev.mom.linalg.decomposition;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.GramProduct;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.RowPass;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;

/**
 * Least squares by way of X'X for a tall X, or X X' for a wide one. That is several times as fast
 * as reflections, and as accurate if the product is well conditioned and the solution is refined.
 */
final class NormalEquations {
  /**
   * The least eigenvalue allowed, for a diagonal of ones. It leaves 13 digits, where reflections
   * would leave 14.
   */
  private static final double LEAST_EIGENVALUE = 1e-3;

  /** A smaller sum of squares may have lost some of its terms to underflow. */
  private static final double LEAST_DIAGONAL = 1e-280;

  private final Matrix features;
  private final double[][] product;
  private final Cholesky factor;

  private NormalEquations(Matrix features, double[][] product, Budget budget) {
    this.features = features;
    this.product = product;
    factor = factor(0, budget);
  }

  /** Empty unless X is well conditioned. */
  static Optional<NormalEquations> of(Matrix features, Budget budget) {
    boolean wide = features.rows() < features.columns();
    Matrix tall = wide ? Matrices.transpose(features, budget) : features;
    double[][] product = GramProduct.of(tall, budget);
    double[] diagonal = new double[product.length];
    Arrays.setAll(diagonal, i -> product[i][i]);
    return Arrays.stream(diagonal).allMatch(entry -> entry > LEAST_DIAGONAL)
        ? Optional.of(new NormalEquations(features, product, budget))
            .filter(normal -> normal.factor.isClearlyAbove(LEAST_EIGENVALUE, diagonal, budget))
        : Optional.empty();
  }

  private Cholesky factor(double ridge, Budget budget) {
    budget.reserve(8L * product.length * product.length);
    double[][] shifted = Arrays.stream(product).map(double[]::clone).toArray(double[][]::new);
    for (int i = 0; i < shifted.length; i++) {
      shifted[i][i] += ridge;
    }
    return Cholesky.of(shifted, budget);
  }

  /** The eigenvalues of X'X, rising, unless X's units hide the digits of the small ones. */
  Optional<double[]> eigenvalues(Budget budget) {
    Eigensystem system = SymmetricEigen.of(product, false, budget);
    double[] all = Matrices.allocate(1, features.columns(), budget);
    System.arraycopy(system.values(), 0, all, all.length - product.length, product.length);
    return system.isWellConditioned() ? Optional.of(all) : Optional.empty();
  }

  /** For a tall X, the triangle of a QR factorization of [X y]. */
  double[][] triangle(double[] targets, Budget budget) {
    int columns = product.length;
    double[] x = factor.solve(Matrices.times(targets, features, budget));
    // The residuals give their length without cancellation, and what x still lacks.
    double[] lack = new double[columns];
    RowPass.Weigher residuals =
        (block, worker, sum) -> {
          double[] errors = block.weights();
          block.dots(x, 0, errors);
          for (int i = 0; i < block.count(); i++) {
            errors[i] = targets[block.row(i)] - errors[i];
          }
          return Vectors.dot(errors, 0, errors, 0, block.count());
        };
    double squares = new RowPass(features, budget).weightedSums(1, residuals, lack, 0)[0];
    factor.forwardSubstitute(lack);
    budget.reserve(8L * columns * columns);
    double[][] rows = new double[columns + 1][];
    for (int i = 0; i < columns; i++) {
      double[] row = factor.triangle()[i];
      rows[i] = Vectors.followedBy(row, Vectors.dot(row, x) + lack[i]);
    }
    double residual = Math.sqrt(Math.max(0, squares - Vectors.dot(lack, lack)));
    rows[columns] = Vectors.followedBy(new double[columns], residual);
    return rows;
  }

  /** For a wide X, the shortest x that minimizes |X x - y|^2 + ridge |x|^2. */
  double[] solveWide(double[] targets, double ridge, Budget budget) {
    Cholesky shifted = ridge == 0 ? factor : factor(ridge, budget);
    double[] shares = shifted.solve(targets.clone());
    double[] x = Matrices.times(shares, features, budget);
    double[] excess = Matrices.times(features, x, budget);
    Vectors.addScaled(-1, targets, excess);
    Vectors.addScaled(ridge, shares, excess);
    Vectors.addScaled(-1, Matrices.times(shifted.solve(excess), features, budget), x);
    return x;
  }
}
