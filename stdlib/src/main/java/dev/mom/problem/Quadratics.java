package dev.mom.problem;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.Numerals;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.SymmetricMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Makes the quadratics x'Q x / 2 + linear'x. Each refusal names its argument as Mom does. */
public final class Quadratics {
  /** Beyond this, a double no longer holds every whole number. */
  private static final double LARGEST_DIMENSION = 0x1p53;

  private Quadratics() {}

  /** Eigenvalues from mu to L, evenly spaced in their logarithms or, from mu = 0, in themselves. */
  public static double[] spread(double mu, double smoothness, int dim, Budget budget) {
    ProblemArguments.curvatures(mu, smoothness);
    ProblemArguments.atLeast("dim", dim, mu < smoothness ? 2 : 1);
    double[] eigenvalues = Matrices.allocate(1, dim, budget);
    double span = Math.log10(smoothness) - Math.log10(mu);
    for (int i = 1; i < dim - 1; i++) {
      if (i % 4096 == 0) {
        budget.poll();
      }
      eigenvalues[i] =
          mu == 0
              ? smoothness * i / (dim - 1)
              : Math.min(smoothness, mu * Math.pow(10, span * i / (dim - 1)));
    }
    eigenvalues[0] = mu;
    eigenvalues[dim - 1] = smoothness;
    return eigenvalues;
  }

  /** A diagonal Q whose eigenvalues are {@link #spread} from mu to L, and stand for all between. */
  public static Quadratic between(
      double mu, double smoothness, int dim, Point start, Point linear, Budget budget) {
    double[] eigenvalues = spread(mu, smoothness, dim, budget);
    return ((PlainQuadratic) diagonal(eigenvalues, start, linear, budget)).asInterval();
  }

  /** A diagonal Q, with each eigenvalue once. */
  public static Quadratic diagonal(double[] eigenvalues, Point start, Point linear, Budget budget) {
    budget.reserve(8L * eigenvalues.length);
    return diagonal(eigenvalues, Vectors.filled(eigenvalues.length, 1), start, linear, budget);
  }

  /** A diagonal Q that repeats each eigenvalue by its count, and takes no memory for repeats. */
  public static Quadratic diagonal(
      double[] eigenvalues, double[] counts, Point start, Point linear, Budget budget) {
    ProblemArguments.finite("eigenvalues", eigenvalues);
    if (counts.length != eigenvalues.length) {
      throw Refusal.ofArgument(
          "counts",
          "there are " + eigenvalues.length + " eigenvalues but " + counts.length + " counts");
    }
    double dim = 0;
    for (double count : counts) {
      if (!(count >= 0 && count == Math.rint(count))) {
        throw Refusal.ofArgument(
            "counts", "a count must be a whole number, 0 or more, not " + Numerals.show(count));
      }
      dim += count;
    }
    if (dim == 0) {
      throw Refusal.ofArgument("eigenvalues", "a quadratic needs at least one eigenvalue");
    }
    if (dim > LARGEST_DIMENSION) {
      throw Refusal.ofArgument("counts", "the counts must add up to at most 2^53");
    }
    int[] kept = IntStream.range(0, counts.length).filter(i -> counts[i] > 0).toArray();
    Hessian hessian =
        new DiagonalHessian(
            Arrays.stream(kept).mapToDouble(i -> eigenvalues[i]).toArray(),
            Arrays.stream(kept).mapToLong(i -> (long) counts[i]).toArray(),
            true,
            budget);
    return PlainQuadratic.withLinearTerm(hessian, start, linear);
  }

  /** Refuses a matrix that is not symmetric to rounding. */
  public static Quadratic of(Matrix matrix, Point start, Point linear, Budget budget) {
    return PlainQuadratic.withLinearTerm(hessian(matrix, "matrix", budget), start, linear);
  }

  public static Hessian hessian(Matrix matrix, String argument, Budget budget) {
    if (!isDiagonal(matrix, budget)) {
      return new MatrixHessian(new SymmetricMatrix(matrix, argument, budget));
    }
    budget.reserve(16L * matrix.rows());
    double[] entries =
        IntStream.range(0, matrix.rows()).mapToDouble(i -> matrix.get(i, i)).toArray();
    long[] counts = new long[entries.length];
    Arrays.fill(counts, 1);
    return new DiagonalHessian(entries, counts, false, budget);
  }

  private static boolean isDiagonal(Matrix matrix, Budget budget) {
    int n = matrix.rows();
    // The first row settles most matrices, and saves a pass over all their entries.
    if (n != matrix.columns()
        || n == 0
        || Arrays.stream(matrix.row(0), 1, n).anyMatch(x -> x != 0)) {
      return false;
    }
    boolean[] diagonal = {true};
    matrix.forEachStored(
        budget,
        (row, column, entry) ->
            diagonal[0] &= entry == 0 || (row == column && Double.isFinite(entry)));
    return diagonal[0];
  }

  /**
   * Nesterov's worst smooth convex function, (L / 4) (x'A x / 2 - x[0]), where A has 2 on its
   * diagonal and -1 beside it. From 0, each gradient reaches one more coordinate.
   */
  public static Quadratic nesterovWorst(int dim, double smoothness, Budget budget) {
    ProblemArguments.curvatures(0, smoothness);
    ProblemArguments.atLeast("dim", dim, 1);
    double[] entries = Matrices.allocate(1, 3L * dim - 2, budget);
    budget.reserve(24L * dim);
    int[] columns = new int[entries.length];
    int[] starts = new int[dim + 1];
    for (int row = 0, at = 0; row < dim; starts[++row] = at) {
      for (int column = Math.max(0, row - 1); column <= Math.min(dim - 1, row + 1); column++) {
        columns[at] = column;
        entries[at++] = column == row ? smoothness / 2 : -smoothness / 4;
      }
    }
    double[] linear = new double[dim];
    linear[0] = -smoothness / 4;
    return of(
        new SparseMatrix(dim, starts, columns, entries), Point.ZEROS, Point.of(linear), budget);
  }
}
