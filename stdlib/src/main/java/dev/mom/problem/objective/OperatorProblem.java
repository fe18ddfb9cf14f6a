package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/**
 * The search for a zero of an operator F, such as a game's. {@code grad} applies F, which need not
 * be a gradient, and f is |F(x)|^2 / 2. It states no mu and no L, as what follows from those holds
 * for gradients alone.
 */
public final class OperatorProblem implements Problem {
  /** The factorizations of a larger matrix would take over ten seconds, and cannot be stopped. */
  public static final int MOST_FACTORED = 600;

  /** A solution may leave this share of the offset. */
  private static final double RESIDUAL = 1e-9;

  private final double[] start;
  private final UnaryOperator<Node> map;
  private final Optional<Matrix> matrix;
  private final Lazy<Optional<double[]>> solution;

  private OperatorProblem(
      double[] start,
      UnaryOperator<Node> map,
      Optional<Matrix> matrix,
      Lazy<Optional<double[]>> solution) {
    this.start = start;
    this.map = map;
    this.matrix = matrix;
    this.solution = solution;
  }

  /** Any operator, whose zeros are not known. */
  public static OperatorProblem of(UnaryOperator<Node> map, double[] start) {
    return new OperatorProblem(
        start, map, Optional.empty(), new Lazy<>(budget -> Optional.empty()));
  }

  /** F(x) = matrix x + offset. */
  public static OperatorProblem linear(Matrix matrix, double[] offset, double[] start) {
    Node shift = Node.data(offset);
    return new OperatorProblem(
        start,
        x -> MatrixProduct.of(matrix, x).plus(shift),
        Optional.of(matrix),
        new Lazy<>(budget -> solve(matrix, offset, budget)));
  }

  private static Optional<double[]> solve(Matrix matrix, double[] offset, Budget budget) {
    double[] x = new double[offset.length];
    if (Vectors.largest(offset) > 0 && matrix.rows() <= MOST_FACTORED) {
      DMatrixRMaj inverse = new DMatrixRMaj(x.length, x.length);
      CommonOps_DDRM.pinv(entries(matrix), inverse);
      Arrays.setAll(
          x, i -> -Vectors.dot(inverse.data, i * offset.length, offset, 0, offset.length));
      // A regular matrix has a solution, though rounding may leave a large residual there.
      if (nullity(entries(matrix)) == 0) {
        return Optional.of(x).filter(it -> Double.isFinite(Vectors.largest(it)));
      }
    }
    double[] residual = Matrices.times(matrix, x, budget);
    Vectors.addScaled(1, offset, residual);
    return Optional.of(x).filter(it -> Vectors.norm(residual) <= RESIDUAL * Vectors.norm(offset));
  }

  /** How many independent vectors a square matrix takes to 0, up to rounding. */
  public static int nullity(DMatrixRMaj matrix) {
    double rounding = matrix.numRows * Math.ulp(NormOps_DDRM.normF(matrix));
    return matrix.numRows - MatrixFeatures_DDRM.rank(matrix, rounding);
  }

  private static DMatrixRMaj entries(Matrix matrix) {
    double[][] rows = new double[matrix.rows()][];
    Arrays.setAll(rows, matrix::row);
    return new DMatrixRMaj(rows);
  }

  /** A copy of the matrix, for an exact analysis. Refuses an operator that has none. */
  public DMatrixRMaj matrix() {
    return entries(requireMatrix());
  }

  public Matrix requireMatrix() {
    if (matrix.isEmpty() || dim() > MOST_FACTORED) {
      throw Refusal.ofArgument(
          "problem",
          "an operator is analysed only if it is a matrix of at most " + MOST_FACTORED + " rows",
          "`run` measures it, and `guarantee` bounds the class `monotone(...)`");
    }
    return matrix.get();
  }

  @Override
  public int dim() {
    return start.length;
  }

  @Override
  public double[] start() {
    return start;
  }

  @Override
  public Node value(Node x) {
    Node residual = map.apply(x);
    return residual.dot(residual).times(0.5);
  }

  @Override
  public Node gradient(Node x) {
    return map.apply(x);
  }

  @Override
  public Node hessianTimes(Node x, Node direction) {
    throw Refusal.ofArgument("problem", "an operator is no gradient, and so has no Hessian");
  }

  @Override
  public Optional<String> obstacleToLocalModel() {
    return Optional.of("an operator has no local model: it is no gradient");
  }

  @Override
  public OptionalDouble minimum(Budget budget) {
    return minimizer(budget).isPresent() ? OptionalDouble.of(0) : OptionalDouble.empty();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return solution.get(budget);
  }
}
