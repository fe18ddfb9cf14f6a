package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.Symmetry;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.Hessian;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Model;
import dev.mom.problem.Penalty;
import dev.mom.problem.PlainQuadratic;
import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemArguments;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Quadratics;
import dev.mom.problem.Ridge;
import dev.mom.problem.RowProblem;
import dev.mom.problem.minimum.Derivatives;
import dev.mom.problem.penalty.EntrywisePenalty;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Makes the standard problems beside {@link Quadratics}. */
public final class Problems {
  /** A local model holds a dense Hessian, and takes one product to find each row. */
  private static final int LARGEST_LOCAL_MODEL = 4096;

  private Problems() {}

  public static LeastSquares leastSquares(Dataset data, Ridge ridge, Point start, Budget budget) {
    return new LinearRegression(data, ridge, weights(data, start), budget);
  }

  /** Least squares plus l1 * sum(|x|), over all weights but an intercept's. */
  public static Model lasso(Dataset data, double l1, Ridge ridge, Point start, Budget budget) {
    Model squares = leastSquares(data, ridge, start, budget);
    int dim = squares.dim();
    boolean intercept = ridge.isFree(dim - 1) || data.hasIntercept();
    EntrywisePenalty penalty = EntrywisePenalty.l1(Node.constant(ProblemArguments.size("l1", l1)));
    return new PenalizedModel(
        squares, penalty.sparing(entry -> intercept && entry == dim - 1, dim));
  }

  /** The mean logistic loss. The later of two labels is +1, and a third is refused. */
  public static Model logistic(Dataset data, Ridge ridge, Point start, Budget budget) {
    return new Logistic(data, data.classes(budget), ridge, weights(data, start), budget);
  }

  private static double[] weights(Dataset data, Point start) {
    int dim = data.features().columns();
    return start.checked("start", dim).entries(dim);
  }

  /** A smooth problem plus a penalty. It is still a model, or a mean over rows, if it was one. */
  public static Problem penalized(Problem smooth, Penalty penalty) {
    if (smooth instanceof Model model) {
      return new PenalizedModel(model, penalty);
    }
    return smooth instanceof RowProblem mean
        ? new PenalizedProblem.OnRows(mean, penalty)
        : new PenalizedProblem(smooth, penalty);
  }

  /** The sum of 100 (x[i+1] - x[i]^2)^2 + (1 - x[i])^2. */
  public static Problem rosenbrock(int dim, Point start, Budget budget) {
    ProblemArguments.atLeast("dim", dim, 2);
    budget.reserve(16L * dim);
    Node x = Node.input(dim);
    Node head = x.slice(0, dim - 1);
    Node valley = x.slice(1, dim).minus(head.times(head));
    Node distance = Node.ONE.minus(head);
    Node value = valley.times(valley).times(100).plus(distance.times(distance)).sum();
    return GraphProblem.builder(start.checked("start", dim).entries(dim), x, value)
        .minimum(0)
        .minimizer(Vectors.filled(dim, 1))
        .build();
  }

  /** Rosenbrock's own start, (-1.2, 1), repeated. */
  public static Point rosenbrockStart(int dim, Budget budget) {
    double[] start = Matrices.allocate(1, dim, budget);
    Arrays.setAll(start, i -> i % 2 == 0 ? -1.2 : 1);
    return Point.of(start);
  }

  /**
   * The quadratic with a problem's start, and with its value and Hessian at its local minimizer.
   */
  public static Quadratic localModel(Problem problem, Budget budget) {
    if (problem instanceof Quadratic quadratic) {
      return quadratic;
    }
    if (problem.obstacleToLocalModel().isPresent()) {
      throw Refusal.ofArgument("problem", problem.obstacleToLocalModel().get(), Problem.RUN_IT);
    }
    int dim = problem.dim();
    if (dim > LARGEST_LOCAL_MODEL) {
      throw Refusal.ofArgument(
          "problem",
          "a local model has at most " + LARGEST_LOCAL_MODEL + " unknowns, but this has " + dim);
    }
    double[] minimizer =
        problem
            .localMinimizer(budget)
            .orElseThrow(
                () ->
                    Refusal.ofArgument(
                        "problem",
                        "a local model needs a smooth minimizer, and a descent from the start finds none",
                        "a `problem` block can give its `minimizer`",
                        "logistic regression on separable data has one only with a `ridge`"));
    double[] entries = Matrices.allocate(dim, dim, budget);
    IntFunction<double[]> rows = hessianRows(problem, minimizer, budget);
    for (int row = 0; row < dim; row++) {
      System.arraycopy(rows.apply(row), 0, entries, row * dim, dim);
    }
    if (!Double.isFinite(Vectors.largest(entries))) {
      throw Refusal.ofArgument("problem", "f has no second derivative at its minimizer");
    }
    Matrix hessian = Symmetry.mean(new DenseMatrix(dim, dim, entries), budget);
    Hessian model = Quadratics.hessian(hessian, "problem", budget);
    if (model.isIndefinite()) {
      throw Refusal.ofArgument("problem", "f curves downward at the point taken as its minimizer");
    }
    return PlainQuadratic.around(
        model,
        Point.of(problem.start()),
        Point.of(minimizer),
        problem.localMinimum(budget).orElseThrow());
  }

  private static IntFunction<double[]> hessianRows(Problem problem, double[] x, Budget budget) {
    if (problem.denseHessian().isPresent()) {
      double[][] hessian = problem.denseHessian().get().at(x, budget);
      return row -> hessian[row];
    }
    Derivatives derivatives = new Derivatives(problem, budget);
    return row -> {
      double[] axis = new double[x.length];
      axis[row] = 1;
      return derivatives.checkedCurvature(x, axis);
    };
  }
}
