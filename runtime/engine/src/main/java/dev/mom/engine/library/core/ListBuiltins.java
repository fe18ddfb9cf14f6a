package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.operation.ItemSelection;
import dev.mom.engine.operation.ItemSelection.Progression;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.RadixSort;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Joining, ordering and filtering lists. On a matrix or a table, the items are its rows. */
public final class ListBuiltins {
  private static final String LIST = "A list, or a matrix or table for its rows.";

  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("concat")
              .doc(
                  "Lists end to end. An argument that is not a list counts as one item. Adding to the end of a list in a loop takes linear time.")
              .rest("lists", Kind.ANY, "Any number of lists.")
              .example("concat([1, 2], [3], 4)", "[1, 2, 3, 4]")
              .body(call -> Lists.concat(call.rest("lists"), call.budget())),
          onList("append", "A list with one more item. Appending in a loop takes linear time.")
              .param("item", Kind.ANY, "The new last item.")
              .example("append([1, 2], 3)", "[1, 2, 3]")
              .body(call -> Values.append(call.value(0), call.value(1), call.budget())),
          onList("reverse", "The items from last to first.")
              .example("reverse([1, 2, 3])", "[3, 2, 1]")
              .body(ListBuiltins::reverse),
          onList(
                  "sort",
                  "The items in rising order. Ties keep their order. `nan` and none come last.")
              .optional(
                  "key", Kind.FUNCTION, "Gives the number, string or list to sort an item by.")
              .example("sort([3, 1, 2])", "[1, 2, 3]")
              .example("sort([{n: 1}, {n: 2}], key: row -> -row.n).n", "[2, 1]")
              .body(ListBuiltins::sort),
          onList("map", "A function's result for each item.")
              .param("function", Kind.FUNCTION, "Takes one item.")
              .example("map([1, 2, 3], x -> x^2)", "[1, 4, 9]")
              .body(ListBuiltins::map),
          onList("filter", "The items that pass a test.")
              .param("test", Kind.FUNCTION, "Takes one item, and gives true or false.")
              .example("filter([1, 2, 3], x -> x != 2)", "[1, 3]")
              .body(ListBuiltins::filter),
          Builtin.named("zip")
              .doc("For each position, the list of the items that the given lists have there.")
              .rest("lists", Kind.ANY, "Lists of one length.")
              .example("[pair[0] * pair[1] for pair in zip([1, 2], [3, 4])]", "[3, 8]")
              .body(call -> Lists.zip(call.rest("lists"), call.budget())),
          onList(
                  "contains",
                  "Whether a list has an item that equals a value. `nan` equals nothing.")
              .param("item", Kind.ANY, "The value to look for.")
              .example("contains([1, 2], 2)", "true")
              .body(ListBuiltins::contains),
          Builtin.named("fields")
              .doc("The names of a record's fields, a table's columns or a result's fields.")
              .param("value", Kind.ANY, "Anything that has fields.")
              .example("len(fields({a: 1, b: 2}))", "2")
              .body(ListBuiltins::fields));

  private ListBuiltins() {}

  private static Builtin.Builder onList(String name, String doc) {
    return Builtin.named(name).doc(doc).param("list", Kind.ANY, LIST);
  }

  private static int[] positions(int size, Budget budget) {
    budget.reserve((long) Integer.BYTES * size);
    return new int[size];
  }

  private static Object reverse(Call call) {
    Object list = call.value(0);
    if (list instanceof Node traced && !traced.isScalar()) {
      return traced.gather(backward(traced.size()).positions(call.budget()));
    }
    Items items = call.list("list");
    return ItemSelection.of(items, backward(items.size()), call.budget());
  }

  private static Progression backward(int size) {
    return new Progression(size - 1, -1, size);
  }

  private static Object sort(Call call) {
    Budget budget = call.budget();
    Items items = call.list("list");
    FunctionValue key = call.has("key") ? call.function("key") : null;
    Items keys = items;
    if (key != null) {
      budget.reserve(Values.ITEM_BYTES * items.size());
      List<Object> found = new ArrayList<>(items.size());
      for (int i = 0; i < items.size(); i++) {
        budget.poll();
        found.add(call.apply(key, items.get(i)));
      }
      keys = Values.items(found, budget);
    }
    return ItemSelection.of(items, order(keys, budget), budget);
  }

  private static int[] order(Items list, Budget budget) {
    if (list instanceof Vector numbers) {
      return RadixSort.of(numbers.array(), budget);
    }
    budget.reserve(2 * Values.ITEM_BYTES * list.size());
    Object[] keys = list.asList().toArray();
    Integer[] order = new Integer[keys.length];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, (a, b) -> compare(keys[a], keys[b], budget));
    return Arrays.stream(order).mapToInt(i -> i).toArray();
  }

  private static int compare(Object a, Object b, Budget budget) {
    budget.poll();
    if (a instanceof Double x && b instanceof Double y) {
      return Double.compare(x + 0.0, y + 0.0); // Adding 0 makes -0 tie with 0.
    } else if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    } else if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    } else if (a == None.NONE || b == None.NONE) {
      return Boolean.compare(a == None.NONE, b == None.NONE);
    } else if (a instanceof Items x && b instanceof Items y) {
      int order = 0;
      for (int i = 0; order == 0 && i < Math.min(x.size(), y.size()); i++) {
        order = compare(x.get(i), y.get(i), budget);
      }
      return order != 0 ? order : Integer.compare(x.size(), y.size());
    }
    throw new Refusal(
        "sort cannot put " + Values.describe(b) + " and " + Values.describe(a) + " in order",
        "give a key, as in sort(table, key: row -> row.efold)");
  }

  private static Object map(Call call) {
    FunctionValue function = call.function("function");
    return Lists.map(
        Lists.argument(call, "list"), item -> call.apply(function, item), call.budget());
  }

  private static Object filter(Call call) {
    Items items = Lists.argument(call, "list");
    FunctionValue test = call.function("test");
    int[] kept = positions(items.size(), call.budget());
    int count = 0;
    for (int i = 0; i < kept.length; i++) {
      call.budget().poll();
      Object verdict = call.apply(test, items.get(i));
      if (!(verdict instanceof Boolean passes)) {
        throw Refusal.ofArgument(
            "test", "`test` must give true or false, but gave " + Values.describe(verdict));
      }
      if (passes) {
        kept[count++] = i;
      }
    }
    return ItemSelection.of(items, Arrays.copyOf(kept, count), call.budget());
  }

  private static Object contains(Call call) {
    Items items = call.list("list");
    if (call.value(1) instanceof Node wanted) {
      Node matches = Node.apply(Op.EQUAL, Node.data(call.vector("list")), wanted).sum();
      return Node.apply(Op.LESS, Node.ZERO, matches);
    }
    for (int i = 0; i < items.size(); i++) {
      ArrayMath.pollAt(i, call.budget());
      if (Values.equal(items.get(i), call.value(1), call.context())) {
        return true;
      }
    }
    return false;
  }

  private static List<String> fields(Call call) {
    if (call.value(0) instanceof HasFields value) {
      return value.allFieldNames(call.context());
    }
    throw Refusal.ofArgument("value", Values.describe(call.value(0)) + " has no fields");
  }
}
