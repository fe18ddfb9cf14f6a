package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.operation.Products;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.AxisLength;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.graph.Transpose;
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
          Builtin.named("shape")
              .doc("The sizes of a value: [rows, columns], [length], or [] for a number.")
              .param("value", Kind.NUMERIC, "A matrix, a vector or a number.")
              .example("shape([[1, 2, 3], [4, 5, 6]])", "[2, 3]")
              .body(MatrixBuiltins::shape),
          Builtin.named("reshape")
              .doc("The same entries, row after row, as a matrix or a vector of another shape.")
              .param("value", Kind.NUMERIC, "A vector or a matrix.")
              .param("shape", Kind.VECTOR, "[rows, columns], or [length].")
              .example("reshape([1, 2, 3, 4, 5, 6], [2, 3])[1]", "[4, 5, 6]")
              .body(
                  call ->
                      reshaped(
                          call.value("value"),
                          TracedMatrices.shape(call.value("shape"), "shape"),
                          call.budget())),
          Builtin.named("outer")
              .doc("The matrix whose entry [i, j] is a[i] * b[j].")
              .param("a", Kind.NUMERIC, "A vector, with an entry for each row.")
              .param("b", Kind.NUMERIC, "A vector, with an entry for each column.")
              .example("outer([1, 2], [3, 4])[1]", "[6, 8]")
              .body(MatrixBuiltins::outer),
          Builtin.named("diag")
              .doc("The sparse matrix with a given diagonal, or the diagonal of a given matrix.")
              .param("x", Kind.NUMERIC, "A vector or a matrix.")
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
    if (value instanceof Vector) {
      return value;
    } else if (value instanceof Node traced) {
      return Transpose.of(traced);
    }
    if (value instanceof ListValue traced && traced.get(0) instanceof Node) {
      return Lists.zip(traced.asList(), budget);
    }
    return Matrices.transpose(call.matrix("matrix"), budget);
  }

  private static Object shape(Call call) {
    Object value = call.value(0);
    if (value instanceof MatrixValue matrix) {
      return Vector.of(matrix.size(), matrix.columns());
    }
    Node node = TracedMatrices.node(value, call.budget());
    Shape shape = node.shape();
    int axes = shape.isNumber() ? 0 : shape.isMatrix() ? 2 : 1;
    if (shape.isOpen() && !shape.equals(Shape.OPEN_VECTOR)) {
      return Node.concat(
          IntStream.range(0, axes)
              .mapToObj(axis -> Node.call(new AxisLength(axis), Shape.NUMBER, node))
              .toList());
    }
    return Arrays.copyOf(new double[] {shape.rows(), shape.columns()}, axes);
  }

  private static Object reshaped(Object value, Shape shape, Budget budget) {
    Object entries = Entries.all(value, budget);
    if (Entries.count(entries, budget) != shape.size()) {
      throw new Refusal(Values.describe(value) + " cannot be read as " + shape);
    } else if (entries instanceof Node node) {
      return node.reshaped(shape);
    }
    return shape.isMatrix()
        ? MatrixValue.dense(shape.rows(), shape.columns(), ((Vector) entries).array())
        : entries;
  }

  private static Object outer(Call call) {
    Budget budget = call.budget();
    return Products.times(
        reshaped(call.value("a"), Shape.matrix(length(call, "a"), 1), budget),
        reshaped(call.value("b"), Shape.matrix(1, length(call, "b")), budget),
        budget);
  }

  private static int length(Call call, String name) {
    Object value = call.value(name);
    boolean isVector =
        value instanceof Vector
            || (value instanceof Node node && !node.isScalar() && !node.shape().isMatrix());
    if (!isVector || Entries.count(value, call.budget()) == 0) {
      throw Refusal.ofArgument(
          name, "`" + name + "` of outer must be a vector, but is " + Values.describe(value));
    }
    return Values.node(value).size();
  }

  private static Object diag(Call call) {
    if (call.value(0) instanceof Vector vector) {
      return diagonalMatrix(vector.array(), call.budget());
    }
    if (call.value(0) instanceof Node traced && !traced.isScalar()) {
      return tracedDiag(traced, call.budget());
    }
    Matrix matrix = call.matrix("x");
    double[] diagonal = Values.numbers(Math.min(matrix.rows(), matrix.columns()), call.budget());
    Arrays.setAll(diagonal, i -> matrix.get(i, i));
    return diagonal;
  }

  private static Node tracedDiag(Node traced, Budget budget) {
    int rows = traced.shape().rows();
    int columns = traced.shape().columns();
    if (traced.shape().isMatrix()) {
      return traced.gather(
          IntStream.range(0, Math.min(rows, columns)).map(i -> i * (columns + 1)).toArray());
    }
    int size = Matrices.allocate(rows, rows, budget).length;
    // Each place off the diagonal reads a zero that is put after the vector.
    return Node.concat(List.of(traced, Node.ZERO))
        .gather(
            IntStream.range(0, size).map(at -> at % (rows + 1) == 0 ? at / rows : rows).toArray())
        .reshaped(Shape.matrix(rows, rows));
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
        || TracedMatrices.isOne(call.value(0))
        || (call.value(0) instanceof ListValue rows
            && rows.asList().stream().anyMatch(row -> row instanceof Node))) {
      return TracedLinearSolve.solve(
          Values.asItems(call.value(0), call.budget()), Values.node(call.value(1)), call.budget());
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
