package dev.mom.graph;

import dev.mom.work.Budget;

/** A traced matrix with its rows as columns. */
public record Transpose() implements Operator {
  /** The transpose of a matrix. A number or a vector comes back as it is. */
  public static Node of(Node matrix) {
    Shape shape = matrix.shape();
    if (!shape.isMatrix()) {
      return matrix;
    } else if (isCall(matrix)) {
      return matrix.argument(0);
    }
    Shape turned = shape.isOpen() ? shape : Shape.matrix(shape.columns(), shape.rows());
    return Node.call(new Transpose(), turned, matrix);
  }

  public static boolean isCall(Node node) {
    return node.op() == Op.CALL && node.operator() instanceof Transpose;
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    int rows = call.shape().rows();
    int columns = call.shape().columns();
    return (memory, arguments, result) -> {
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
          memory[result + row * columns + column] = memory[arguments[0] + column * rows + row];
        }
      }
    };
  }

  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    return of(resultAdjoint.filled(call.shape()));
  }
}
