package dev.mom.engine.operation;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Elementwise operations on numbers, vectors, matrices, lists of these, and traced values. A number
 * stands for each entry, and a vector for each row of a matrix. A sparse matrix stays sparse where
 * its zeros stay zero.
 */
public final class Arithmetic {
  private Arithmetic() {}

  public static Object apply(Op op, Object a, Budget budget) {
    if (a instanceof Double x) {
      return op.apply(x);
    } else if (a instanceof Node node) {
      return node.map(op);
    } else if (a instanceof Vector vector) {
      return new Vector(Entrywise.map(op, vector.array(), budget));
    } else if (a instanceof MatrixValue matrix) {
      return matrix.matrix() instanceof SparseMatrix sparse && op.apply(0) == 0
          ? withEntries(sparse, Entrywise.map(op, sparse.entries(), budget))
          : shapedLike(matrix, Entrywise.map(op, matrix.entries(budget), budget));
    }
    List<Object> results = new ArrayList<>();
    for (Object item : numericList(a).asList()) {
      budget.poll();
      results.add(apply(op, counted(item, budget), budget));
    }
    return Values.list(results, budget);
  }

  public static Object apply(Op op, Object a, Object b, Budget budget) {
    return apply(op, a, b, null, budget);
  }

  /**
   * The result is always a new value, or takes the place of {@code spare}.
   *
   * @param spare an operand that nothing else holds, such as an earlier result of this method. Its
   *     entries may be overwritten, which saves time and memory
   */
  public static Object apply(Op op, Object a, Object b, @Nullable Object spare, Budget budget) {
    if (a instanceof Double x && b instanceof Double y) {
      return op.apply(x, y);
    }
    if (TracedMatrices.isOne(a) || TracedMatrices.isOne(b)) {
      return Node.apply(op, TracedMatrices.node(a, budget), TracedMatrices.node(b, budget));
    }
    if (isFlat(a) && isFlat(b)) {
      if (a instanceof Node || b instanceof Node) {
        return Node.apply(op, Values.node(a), Values.node(b));
      }
      if (a instanceof Vector left && b instanceof Vector right) {
        requireSameLength(left, right);
      }
      int size = ((Vector) (a instanceof Vector ? a : b)).size();
      return new Vector(combine(op, a, b, size, spare, budget));
    }
    if (isPlain(a) && isPlain(b)) {
      return onMatrix(op, a, b, spare, budget);
    }
    Object left = a instanceof ListValue ? counted(a, budget) : a;
    Object right = b instanceof ListValue ? counted(b, budget) : b;
    boolean flattened =
        (a instanceof ListValue && !(left instanceof ListValue))
            || (b instanceof ListValue && !(right instanceof ListValue));
    return flattened ? apply(op, left, right, budget) : itemByItem(op, left, right, budget);
  }

  private static boolean isFlat(Object value) {
    return value instanceof Double || value instanceof Vector || value instanceof Node;
  }

  private static boolean isPlain(Object value) {
    return value instanceof Double || value instanceof Vector || value instanceof MatrixValue;
  }

  private static Object itemByItem(Op op, Object a, Object b, Budget budget) {
    Items left = isFlat(a) ? null : numericList(a);
    Items right = isFlat(b) ? null : numericList(b);
    if (left != null && right != null) {
      requireSameLength(left, right);
    }
    int size = (left != null ? left : numericList(b)).size();
    budget.reserve(Values.ITEM_BYTES * size);
    List<Object> results = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Object x = left == null ? a : left.get(i);
      results.add(apply(op, x, right == null ? b : right.get(i), budget));
    }
    return Values.list(results, budget);
  }

  /**
   * A value with its booleans as ones and zeros. A list of them, such as {@code x > 0} gives,
   * becomes a vector, so that it meets another entry by entry and not as a column of rows.
   */
  public static Object counted(Object value, Budget budget) {
    if (!(value instanceof ListValue list)) {
      return value instanceof Boolean truth ? (Object) (truth ? 1.0 : 0.0) : value;
    }
    ListValue.refuseBadCell(list);
    if (list.isBooleans()) {
      return BooleanLists.asNumbers(list, budget);
    }
    budget.reserve(Values.ITEM_BYTES * list.size());
    List<Object> items = new ArrayList<>(list.size());
    for (Object item : list.asList()) {
      items.add(counted(item, budget));
    }
    return Values.list(items, budget);
  }

  private static Items numericList(Object value) {
    ListValue.refuseBadCell(value);
    if (value instanceof Items items && !(value instanceof Table)) {
      return items;
    }
    throw new Refusal("arithmetic needs numbers, but got " + Values.describe(value));
  }

  private static void requireSameLength(Items a, Items b) {
    if (a.size() != b.size()) {
      throw new Refusal("vectors of lengths " + a.size() + " and " + b.size() + " do not match");
    }
  }

  private static Object onMatrix(Op op, Object a, Object b, @Nullable Object spare, Budget budget) {
    MatrixValue shape = (MatrixValue) (a instanceof MatrixValue ? a : b);
    Object other = a instanceof MatrixValue ? b : a;
    if ((other instanceof Vector row && row.size() != shape.columns())
        || (other instanceof MatrixValue matrix
            && (matrix.size() != shape.size() || matrix.columns() != shape.columns()))) {
      throw new Refusal(Values.describe(a) + " and " + Values.describe(b) + " do not match");
    }
    if (shape.matrix() instanceof SparseMatrix sparse) {
      if (other instanceof Double x
          && (a instanceof Double ? op.apply(x, 0) : op.apply(0, x)) == 0) {
        Vector stored = new Vector(sparse.entries());
        return withEntries(
            sparse,
            a instanceof Double
                ? combine(op, x, stored, stored.size(), null, budget)
                : combine(op, stored, x, stored.size(), null, budget));
      }
      if (other instanceof MatrixValue matrix
          && matrix.matrix() instanceof SparseMatrix second
          && op.apply(0, 0) == 0) {
        return merge(op, sparse, second, budget);
      }
    }
    int size = Values.size((long) shape.size() * shape.columns());
    return shapedLike(shape, combine(op, a, b, size, spare, budget));
  }

  private static double[] combine(
      Op op, Object a, Object b, int size, @Nullable Object spare, Budget budget) {
    double[] left = entries(a, budget);
    double[] right = entries(b, budget);
    double[] room = spare == a ? left : spare == b ? right : null;
    double[] result = room != null && room.length == size ? room : Values.numbers(size, budget);
    return Entrywise.combine(op, left, right, result, budget);
  }

  private static MatrixValue merge(Op op, SparseMatrix a, SparseMatrix b, Budget budget) {
    int most = Values.size((long) a.entries().length + b.entries().length);
    budget.reserve(24L * most);
    int[] starts = new int[a.rows() + 1];
    int[] columns = new int[most];
    double[] entries = new double[most];
    int count = 0;
    for (int row = 0, i = 0, j = 0; row < a.rows(); row++) {
      while (i < a.rowStarts()[row + 1] || j < b.rowStarts()[row + 1]) {
        int left = i < a.rowStarts()[row + 1] ? a.columnIndices()[i] : Integer.MAX_VALUE;
        int right = j < b.rowStarts()[row + 1] ? b.columnIndices()[j] : Integer.MAX_VALUE;
        columns[count] = Math.min(left, right);
        entries[count++] =
            op.apply(left <= right ? a.entries()[i++] : 0, right <= left ? b.entries()[j++] : 0);
      }
      starts[row + 1] = count;
    }
    return new MatrixValue(
        new SparseMatrix(
            a.columns(), starts, Arrays.copyOf(columns, count), Arrays.copyOf(entries, count)));
  }

  private static MatrixValue withEntries(SparseMatrix pattern, double[] entries) {
    return new MatrixValue(
        new SparseMatrix(pattern.columns(), pattern.rowStarts(), pattern.columnIndices(), entries));
  }

  private static MatrixValue shapedLike(MatrixValue shape, double[] entries) {
    return MatrixValue.dense(shape.size(), shape.columns(), entries);
  }

  private static double[] entries(Object value, Budget budget) {
    if (value instanceof Double number) {
      return new double[] {number};
    }
    return value instanceof Vector vector ? vector.array() : ((MatrixValue) value).entries(budget);
  }
}
