package dev.mom.noise;

import dev.mom.graph.Node;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.decomposition.SinglePrecision;
import dev.mom.linalg.decomposition.Symmetry;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Checks covariance matrices, and gives white noise their shape. */
public final class Covariances {
  /** A correlation that is off by less than this is taken as rounded, not as wrong. */
  private static final double ROUNDING = 1e-10;

  private Covariances() {}

  /**
   * Refuses a matrix that is not symmetric and positive semidefinite, to the precision of its
   * entries. Returns it without the asymmetry and the negative eigenvalues that rounding has left.
   */
  public static Matrix checked(Matrix given, Budget budget) {
    if (given.rows() != given.columns()) {
      throw refusal("must be square");
    }
    Matrix covariance = Symmetry.enforce(given, "covariance", budget);
    deviations(covariance);
    if (isDiagonal(covariance, budget) || tryFactor(covariance, budget).isPresent()) {
      return covariance;
    }
    double most =
        SinglePrecision.holds(given, budget) ? SinglePrecision.tolerance(given.rows()) : 0;
    for (double share = SinglePrecision.UNIT; share <= 2 * most; share *= 2) {
      Matrix raised = SinglePrecision.withRaisedDiagonal(covariance, share, budget);
      if (tryFactor(raised, budget).isPresent()) {
        return raised;
      }
    }
    throw refusal("has a negative eigenvalue");
  }

  public static double trace(Matrix covariance) {
    return IntStream.range(0, covariance.rows()).mapToDouble(i -> covariance.get(i, i)).sum();
  }

  /** Noise with this covariance, from noise whose covariance is the identity. */
  public static Node shape(Matrix covariance, Node standard, Budget budget) {
    return isDiagonal(covariance, budget)
        ? standard.times(Node.data(deviations(covariance)))
        : MatrixProduct.of(factor(covariance, budget), standard);
  }

  private static double[] deviations(Matrix covariance) {
    double[] deviations = new double[covariance.rows()];
    Arrays.setAll(deviations, i -> Math.sqrt(covariance.get(i, i)));
    if (Arrays.stream(deviations).anyMatch(Double::isNaN)) {
      throw refusal("must have no negative entry on its diagonal");
    }
    return deviations;
  }

  private static boolean isDiagonal(Matrix matrix, Budget budget) {
    boolean[] diagonal = {true};
    matrix.forEachStored(
        budget, (row, column, entry) -> diagonal[0] &= row == column || entry == 0);
    return diagonal[0];
  }

  /** F with F F' = C, by Cholesky's method with pivoting, which a singular C needs. */
  public static Matrix factor(Matrix covariance, Budget budget) {
    return tryFactor(covariance, budget).orElseThrow(() -> refusal("has a negative eigenvalue"));
  }

  private static Optional<Matrix> tryFactor(Matrix covariance, Budget budget) {
    int dim = covariance.rows();
    double[] deviations = deviations(covariance);
    double[] factor = Matrices.allocate(dim, dim, budget);
    // The share of each coordinate's variance that the columns so far leave unexplained.
    double[] left = Arrays.stream(deviations).map(Math::signum).toArray();
    int rank = 0;
    for (; rank < dim; rank++) {
      int pivot = IntStream.range(0, dim).reduce((i, j) -> left[j] > left[i] ? j : i).orElseThrow();
      if (left[pivot] <= dim * Math.ulp(4.0)) {
        break;
      }
      double root = Math.sqrt(left[pivot]) * deviations[pivot];
      for (int row = 0; row < dim; row++) {
        budget.poll();
        double entry = unexplained(covariance, factor, row, pivot, rank) / root;
        factor[row * dim + rank] = entry;
        left[row] -= entry == 0 ? 0 : Math.pow(entry / deviations[row], 2);
      }
    }
    for (int row = 0; row < dim; row++) {
      budget.poll();
      for (int column = 0; column <= row; column++) {
        double slack = ROUNDING * deviations[row] * deviations[column];
        if (!(Math.abs(unexplained(covariance, factor, row, column, rank)) <= slack)) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(new DenseMatrix(dim, dim, factor));
  }

  private static double unexplained(Matrix covariance, double[] factor, int i, int j, int rank) {
    int dim = covariance.rows();
    double entry = covariance.get(i, j);
    for (int column = 0; column < rank; column++) {
      entry -= factor[i * dim + column] * factor[j * dim + column];
    }
    return entry;
  }

  private static Refusal refusal(String fault) {
    return Refusal.ofArgument("covariance", "the covariance " + fault);
  }
}
