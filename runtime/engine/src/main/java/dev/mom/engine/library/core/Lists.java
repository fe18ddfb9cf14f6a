package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Call;
import dev.mom.engine.operation.ListBuilder;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Operations on lists that several built-ins share. */
final class Lists {
  /**
   * {@code concat} appends to a list that is this many times as long as what it adds. A list that
   * grows by more is copied, which happens too seldom to make a loop quadratic.
   */
  private static final int APPEND_RATIO = 16;

  private Lists() {}

  /** The list of each position's value. */
  static Object generate(int size, IntFunction<Object> item, Budget budget) {
    ListBuilder items = new ListBuilder();
    for (int i = 0; i < size; i++) {
      budget.poll();
      items.add(item.apply(i), budget);
    }
    return items.finish(budget);
  }

  static Object map(Items items, UnaryOperator<Object> function, Budget budget) {
    return generate(items.size(), i -> function.apply(items.get(i)), budget);
  }

  /** Lists end to end. What is not a list counts as one item. */
  static Object concat(List<Object> parts, Budget budget) {
    boolean flat = true;
    boolean traced = false;
    long size = 0;
    for (Object part : parts) {
      traced |= part instanceof Node;
      flat &=
          (part instanceof Node && !TracedMatrices.isOne(part))
              || part instanceof Vector
              || part instanceof Double;
      size += part instanceof Items items ? items.size() : 1;
    }
    if (flat && traced) {
      return Node.concat(parts.stream().map(Values::node).toList());
    }
    if (!traced
        && parts.size() > 1
        && parts.get(0) instanceof Items first
        && isMostOf(first, size)) {
      return appended(first, parts.subList(1, parts.size()), budget);
    }
    if (flat) {
      double[] joined = Values.numbers(size, budget);
      int at = 0;
      for (Object part : parts) {
        double[] entries = ((Vector) Entries.all(part, budget)).array();
        System.arraycopy(entries, 0, joined, at, entries.length);
        at += entries.length;
      }
      return new Vector(joined);
    }
    if (parts.get(0) instanceof Table first && parts.stream().allMatch(it -> isLike(first, it))) {
      return stacked(first.fieldNames(), parts, budget);
    }
    budget.reserve(Values.ITEM_BYTES * Values.size(size));
    List<Object> joined = new ArrayList<>();
    for (Object part : parts) {
      for (Object item :
          Values.isList(part) ? Values.asItems(part, budget).asList() : List.of(part)) {
        budget.poll();
        joined.add(item);
      }
    }
    return Values.list(joined, budget);
  }

  private static boolean isMostOf(Items first, long size) {
    return Math.max(1, size - first.size()) * APPEND_RATIO <= first.size();
  }

  /** Adds to a list in its spare room, so that a loop which does so takes linear time. */
  private static Object appended(Items first, List<Object> parts, Budget budget) {
    Object list = first;
    for (Object part : parts) {
      if (list instanceof Vector front && part instanceof Vector back) {
        list = Values.appendAll(front, back, budget);
        continue;
      }
      for (Object item : part instanceof Items items ? items.asList() : List.of(part)) {
        budget.poll();
        list = Values.append(list, item, budget);
      }
    }
    return list;
  }

  private static boolean isLike(Table first, Object other) {
    return other instanceof Table table
        && table.size() > 0
        && table.fieldNames().equals(first.fieldNames());
  }

  private static Table stacked(List<String> names, List<Object> tables, Budget budget) {
    List<Items> columns = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      List<Object> pieces = new ArrayList<>();
      for (Object table : tables) {
        pieces.add(((Table) table).columns().get(column));
      }
      columns.add(Values.asItems(concat(pieces, budget), budget));
    }
    return new Table(names, columns);
  }

  /** For each position, the items that equally long lists have there. */
  static Object zip(List<Object> values, Budget budget) {
    int size = values.isEmpty() ? 0 : Values.asItems(values.get(0), budget).size();
    List<Items> lists = values.stream().map(value -> ofSize(value, size, budget)).toList();
    if (size > 0 && lists.stream().allMatch(Vector.class::isInstance)) {
      int width = lists.size();
      double[] entries = Values.numbers((long) size * width, budget);
      for (int column = 0; column < width; column++) {
        Vector vector = (Vector) lists.get(column);
        for (int row = 0; row < size; row++) {
          entries[row * width + column] = vector.at(row);
        }
      }
      return MatrixValue.dense(size, width, entries);
    }
    return generate(size, at -> generate(lists.size(), i -> lists.get(i).get(at), budget), budget);
  }

  /** A list that has to be as long as another. */
  static Items ofSize(Object value, int size, Budget budget) {
    Items list = Values.asItems(value, budget);
    if (list.size() != size) {
      throw new Refusal("lists of lengths " + size + " and " + list.size() + " do not match");
    }
    return list;
  }

  /** An argument that is a list, or a traced vector taken apart into its entries. */
  static Items argument(Call call, String name) {
    Object value = call.value(name);
    return Values.isList(value) ? Values.asItems(value, call.budget()) : call.list(name);
  }
}
