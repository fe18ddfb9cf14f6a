package dev.mom.engine.operation;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.linalg.product.TracedProduct;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;

/** The matrix product. A vector is a row on the left and a column on the right. */
public final class Products {
  private Products() {}

  public static Object times(Object a, Object b, Budget budget) {
    return product(Arithmetic.counted(a, budget), Arithmetic.counted(b, budget), budget);
  }

  private static Object product(Object a, Object b, Budget budget) {
    if (TracedMatrices.isOne(a) || TracedMatrices.isOne(b)) {
      return TracedProduct.of(TracedMatrices.node(a, budget), TracedMatrices.node(b, budget));
    }
    if (a instanceof Node x && b instanceof Node y && x.shape().isOpen() && isVector(y)) {
      return x.dot(y);
    }
    if (width(a) != height(b)) {
      throw new Refusal("`@` cannot multiply " + Values.describe(a) + " by " + Values.describe(b));
    }
    if (a instanceof MatrixValue left && b instanceof MatrixValue right) {
      return new MatrixValue(Matrices.times(left.matrix(), right.matrix(), budget));
    } else if (a instanceof MatrixValue left && isVector(b)) {
      return b instanceof Vector x
          ? new Vector(Matrices.times(left.matrix(), x.array(), budget))
          : MatrixProduct.of(left.matrix(), (Node) b);
    } else if (b instanceof MatrixValue right && isVector(a)) {
      return a instanceof Vector x
          ? new Vector(Matrices.times(x.array(), right.matrix(), budget))
          : MatrixProduct.of((Node) a, right.matrix());
    } else if (a instanceof Vector x && b instanceof Vector y) {
      budget.poll();
      return Reductions.dot(x.array(), y.array(), budget);
    } else if (isVector(a) && isVector(b)) {
      return Values.node(a).dot(Values.node(b));
    }
    return isVector(a) ? combination(a, (Items) b, budget) : rowByRow((Items) a, b, budget);
  }

  /** For a list of traced rows on the left. */
  private static Object rowByRow(Items rows, Object b, Budget budget) {
    List<Object> results = new ArrayList<>();
    for (Object row : rows.asList()) {
      budget.poll();
      results.add(product(row, b, budget));
    }
    return Values.list(results, budget);
  }

  /** For a list of traced rows on the right. */
  private static Object combination(Object vector, Items rows, Budget budget) {
    Items weights = Values.asItems(vector, budget);
    Object sum = 0.0;
    for (int i = 0; i < rows.size(); i++) {
      Object term = Arithmetic.apply(Op.MULTIPLY, weights.get(i), rows.get(i), budget);
      sum = Arithmetic.apply(Op.ADD, sum, term, budget);
    }
    return sum;
  }

  private static boolean isVector(Object value) {
    return value instanceof Vector || (value instanceof Node node && !node.isScalar());
  }

  private static int width(Object value) {
    if (value instanceof MatrixValue matrix) {
      return matrix.columns();
    }
    return height(value instanceof ListValue rows && rows.size() > 0 ? rows.get(0) : value);
  }

  private static int height(Object value) {
    if (value instanceof Items items && !(value instanceof Table)) {
      return items.size();
    } else if (value instanceof Node node && !node.isScalar()) {
      return node.size();
    }
    throw new Refusal(
        "`@` needs vectors or matrices, but got " + Values.describe(value),
        "`*` scales by a number");
  }
}
