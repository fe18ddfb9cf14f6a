package dev.mom.linalg.product;

import dev.mom.graph.DimensionNeeded;
import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.graph.Transpose;
import dev.mom.linalg.MatrixView;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** The product of two traced matrices. */
public record TracedProduct() implements Operator {
  /** With fewer rows or columns than this, copying tiles costs more than it saves. */
  private static final int NARROWEST_TILED = 4;

  /** What a {@link Shape} can count. */
  private static final long MOST_ENTRIES = Integer.MAX_VALUE;

  /** {@code left @ right}, where a vector is a row on the left and a column on the right. */
  public static Node of(Node left, Node right) {
    Shape a = left.shape();
    Shape b = right.shape();
    if (a.equals(Shape.OPEN_MATRIX) && b.equals(a)) {
      return Node.call(new TracedProduct(), a, left, right);
    } else if (a.isOpen() || b.isOpen()) {
      throw new DimensionNeeded();
    }
    Shape rows = a.isMatrix() ? a : Shape.matrix(1, a.size());
    if (a.isNumber() || b.isNumber() || rows.columns() != b.rows()) {
      throw new Refusal("`@` cannot multiply " + a + " by " + b);
    }
    if ((long) rows.rows() * b.columns() > MOST_ENTRIES) {
      throw new Refusal("a " + rows.rows() + " x " + b.columns() + " matrix is too large to hold");
    }
    Node product =
        Node.call(
            new TracedProduct(),
            Shape.matrix(rows.rows(), b.columns()),
            left.reshaped(rows),
            right.reshaped(Shape.matrix(b.rows(), b.columns())));
    return a.isMatrix() && b.isMatrix() ? product : product.reshaped(Shape.vector(product.size()));
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    int rows = call.shape().rows();
    int columns = call.shape().columns();
    int inner = call.argument(0).shape().columns();
    if (columns == 1) {
      return (memory, arguments, result) -> {
        for (int row = 0; row < rows; row++) {
          double sum = 0;
          for (int i = 0; i < inner; i++) {
            sum += memory[arguments[0] + row * inner + i] * memory[arguments[1] + i];
          }
          memory[result + row] = sum;
        }
      };
    } else if (Math.min(rows, inner) < NARROWEST_TILED) {
      return byRows(rows, inner, columns);
    }
    MatrixView left = new MatrixView(rows, inner);
    MatrixView right = new MatrixView(inner, columns);
    MatrixView product = new MatrixView(rows, columns);
    MatrixView zeros = MatrixView.zeros(rows, columns);
    RepeatedProduct repeated =
        new RepeatedProduct(Factor.of(left), Factor.of(right), new TiledProduct(budget));
    return (memory, arguments, result) -> {
      left.over(memory, arguments[0]);
      right.over(memory, arguments[1]);
      repeated.write(zeros, product.over(memory, result));
    };
  }

  private static Code byRows(int rows, int inner, int columns) {
    return (memory, arguments, result) -> {
      Arrays.fill(memory, result, result + rows * columns, 0);
      for (int row = 0; row < rows; row++) {
        for (int i = 0; i < inner; i++) {
          double factor = memory[arguments[0] + row * inner + i];
          int from = arguments[1] + i * columns;
          int to = result + row * columns;
          for (int column = 0; column < columns; column++) {
            memory[to + column] += factor * memory[from + column];
          }
        }
      }
    };
  }

  @Override
  public double cost(Node call) {
    return 2.0 * call.size() * call.argument(0).shape().columns();
  }

  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    Node whole = resultAdjoint.filled(call.shape());
    Node other = Transpose.of(call.argument(1 - argument));
    return argument == 0 ? of(whole, other) : of(other, whole);
  }
}
