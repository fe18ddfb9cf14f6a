package dev.mom.engine.operation;

import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;

/** Converts between a script's matrices and the graph's. */
public final class TracedMatrices {
  private TracedMatrices() {}

  public static boolean isOne(Object value) {
    return value instanceof Node node && node.shape().isMatrix();
  }

  /** As {@link Values#node}, and also for a matrix or a list of traced rows. */
  public static Node node(Object value, Budget budget) {
    if (value instanceof MatrixValue matrix) {
      return Node.data(matrix.entries(budget))
          .reshaped(Shape.matrix(matrix.size(), matrix.columns()));
    }
    if (value instanceof ListValue list
        && list.size() > 0
        && list.asList().stream().allMatch(TracedMatrices::isRow)) {
      List<Node> rows = list.asList().stream().map(Values::node).toList();
      int columns = rows.get(0).size();
      if (rows.stream().anyMatch(row -> row.size() != columns)) {
        throw new Refusal("the rows of a matrix must have one length");
      }
      return Node.concat(rows).reshaped(Shape.matrix(rows.size(), columns));
    }
    return Values.node(value);
  }

  /** The shape that a script writes as {@code [length]} or {@code [rows, columns]}. */
  public static Shape shape(Object sizes, String argument) {
    if (sizes instanceof Vector list
        && (list.size() == 1 || list.size() == 2)
        && Arrays.stream(list.array()).allMatch(size -> size >= 1 && size == Math.rint(size))) {
      if (Arrays.stream(list.array()).reduce(1, (a, b) -> a * b) > Integer.MAX_VALUE) {
        throw Refusal.ofArgument(argument, "the shape " + Values.brief(sizes) + " is too large");
      }
      int rows = (int) list.at(0);
      return list.size() == 1 ? Shape.vector(rows) : Shape.matrix(rows, (int) list.at(1));
    }
    throw Refusal.ofArgument(
        argument,
        "a shape is [length] or [rows, columns], in positive whole numbers, but this is "
            + Values.brief(sizes));
  }

  private static boolean isRow(Object value) {
    return value instanceof Vector
        || (value instanceof Node node && !node.isScalar() && !isOne(node));
  }
}
