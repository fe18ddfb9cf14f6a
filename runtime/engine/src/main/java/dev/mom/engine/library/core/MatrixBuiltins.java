package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.decomposition.GaussianElimination;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Making matrices, and solving with them. */
public final class MatrixBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("transpose")
              .doc("A matrix with its rows as columns. A sparse one stays sparse.")
              .param("matrix", Kind.NUMERIC, "A matrix. A vector comes back as it is.")
              .example("transpose([[1, 2], [3, 4]])[0]", "[1, 3]")
              .body(MatrixBuiltins::transpose),
          Builtin.named("diag")
              .doc("The sparse matrix with a given diagonal, or the diagonal of a given matrix.")
              .param("x", Kind.LIST, "A vector or a matrix.")
              .example("diag([2, 3]) @ [1, 1]", "[2, 3]")
              .example("diag([[1, 2], [3, 4]])", "[1, 4]")
              .body(MatrixBuiltins::diag),
          Builtin.named("identity")
              .doc("The identity matrix, which is sparse.")
              .param("size", Kind.COUNT, "The number of rows and of columns.")
              .example("identity(3)[1]", "[0, 1, 0]")
              .body(MatrixBuiltins::identity),
          Builtin.named("solve")
              .doc(
                  "The x with matrix @ x = right, by dense elimination. A matrix that is singular to"
                      + " working precision, or not finite, is an error, or inside a block"
                      + " gives entries that are not finite.")
              .param("matrix", Kind.NUMERIC, "A square matrix.")
              .param("right", Kind.NUMERIC, "A vector, or a matrix with a column for each system.")
              .example("solve([[2, 1], [1, 3]], [4, 7])", "[1, 2]")
              .body(MatrixBuiltins::solve));

  private MatrixBuiltins() {}

  private static Object transpose(Call call) {
    Budget budget = call.budget();
    Object value = call.value(0);
    if (value instanceof Vector || value instanceof Node) {
      return value;
    }
    if (value instanceof ListValue traced && traced.get(0) instanceof Node) {
      return Lists.zip(traced.asList(), budget);
    }
    return Matrices.transpose(call.matrix("matrix"), budget);
  }

  private static Object diag(Call call) {
    if (call.value(0) instanceof Vector vector) {
      return diagonalMatrix(vector.array(), call.budget());
    }
    Matrix matrix = call.matrix("x");
    double[] diagonal = Values.numbers(Math.min(matrix.rows(), matrix.columns()), call.budget());
    Arrays.setAll(diagonal, i -> matrix.get(i, i));
    return diagonal;
  }

  private static Object identity(Call call) {
    double[] ones = Values.numbers(call.count("size"), call.budget());
    Arrays.fill(ones, 1);
    return diagonalMatrix(ones, call.budget());
  }

  private static Object diagonalMatrix(double[] diagonal, Budget budget) {
    if (diagonal.length == 0) {
      return Vector.EMPTY;
    }
    budget.reserve(2L * Integer.BYTES * diagonal.length);
    int[] starts = IntStream.rangeClosed(0, diagonal.length).toArray();
    return new SparseMatrix(
        diagonal.length, starts, Arrays.copyOf(starts, diagonal.length), diagonal);
  }

  private static Object solve(Call call) {
    if (call.value(1) instanceof Node
        || (call.value(0) instanceof ListValue rows
            && rows.asList().stream().anyMatch(row -> row instanceof Node))) {
      return TracedLinearSolve.solve(
          call.list("matrix"), Values.node(call.value(1)), call.budget());
    }
    Matrix matrix = call.matrix("matrix");
    if (matrix.rows() != matrix.columns()) {
      throw Refusal.ofArgument(
          "matrix", "solve needs a square matrix, but got " + Values.describe(call.value(0)));
    }
    Matrix right =
        call.value(1) instanceof Vector vector
            ? new DenseMatrix(vector.size(), 1, vector.array())
            : call.matrix("right");
    if (right.rows() != matrix.rows()) {
      throw Refusal.ofArgument(
          "right",
          Values.describe(call.value(0))
              + " and "
              + Values.describe(call.value(1))
              + " do not match");
    }
    DenseMatrix solution = GaussianElimination.solve(matrix, right, call.budget());
    return call.value(1) instanceof Vector ? solution.entries() : solution;
  }
}
