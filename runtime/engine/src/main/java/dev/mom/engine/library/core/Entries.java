package dev.mom.engine.library.core;

import dev.mom.engine.operation.BooleanLists;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;

/** The numbers inside a value, whatever its shape. */
final class Entries {
  private Entries() {}

  /** Every entry, row after row, as a {@link Vector} or a traced {@link Node}. True counts as 1. */
  static Object all(Object value, Budget budget) {
    if (value instanceof Vector || value instanceof Node) {
      return value;
    } else if (value instanceof Double number) {
      return Vector.of(number);
    } else if (value instanceof Boolean truth) {
      return Vector.of(truth ? 1 : 0);
    } else if (value instanceof MatrixValue matrix) {
      return new Vector(matrix.entries(budget));
    } else if (value instanceof ListValue list && list.isBooleans()) {
      return BooleanLists.asNumbers(list, budget);
    }
    List<Object> parts = new ArrayList<>();
    for (Object item : numericItems(value).asList()) {
      budget.poll();
      parts.add(all(item, budget));
    }
    return Lists.concat(parts, budget);
  }

  /** As {@link #all}, but a single zero stands for all that a sparse matrix leaves out. */
  static Object stored(Object value, Budget budget) {
    if (value instanceof MatrixValue matrix
        && matrix.matrix() instanceof SparseMatrix sparse
        && sparse.entries().length < count(value, budget)) {
      return Lists.concat(List.of(new Vector(sparse.entries()), Vector.of(0)), budget);
    }
    return all(value, budget);
  }

  static long count(Object value, Budget budget) {
    if (value instanceof MatrixValue matrix) {
      return (long) matrix.size() * matrix.columns();
    }
    if (value instanceof ListValue list && list.isBooleans()) {
      return list.size();
    }
    Object entries = all(value, budget);
    return entries instanceof Node node ? node.size() : ((Vector) entries).size();
  }

  static Items numericItems(Object value) {
    ListValue.refuseBadCell(value);
    if (value instanceof Table) {
      throw new Refusal("expected numbers, but got a table", "pick a column, as in table.name");
    }
    if (value instanceof Items items) {
      return items;
    }
    throw new Refusal("expected numbers, but got " + Values.describe(value));
  }
}
