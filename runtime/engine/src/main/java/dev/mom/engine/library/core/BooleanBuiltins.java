package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.operation.BooleanLists;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.function.IntFunction;

/** Functions of the truth values that comparing a vector or a matrix gives. */
public final class BooleanBuiltins {
  private static final String TRUTHS = "True or false, or a list of them such as x > 0.";

  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("any")
              .doc("Whether any entry is true. An empty list gives false.")
              .param("truths", Kind.ANY, TRUTHS)
              .example("any([1, 2, 3] > 2)", "true")
              .body(call -> anyOrAll(true, call.value(0), call.budget())),
          Builtin.named("all")
              .doc("Whether every entry is true. An empty list gives true.")
              .param("truths", Kind.ANY, TRUTHS)
              .example("all([1, 2, 3] > 2)", "false")
              .body(call -> anyOrAll(false, call.value(0), call.budget())),
          Builtin.named("where")
              .doc("Chooses between two values entry by entry. Both are computed.")
              .param("truths", Kind.ANY, TRUTHS)
              .param("yes", Kind.ANY, "Taken where true: one value, or a list with one for each.")
              .param("no", Kind.ANY, "Taken where false, likewise.")
              .example("where([1, 2, 3] > 1, [4, 5, 6], 0)", "[0, 5, 6]")
              .body(call -> where(call.value(0), call.value(1), call.value(2), call.budget())));

  private BooleanBuiltins() {}

  /**
   * Computes {@code any} if {@code decisive} is true, and {@code all} if it is false. One entry
   * that equals {@code decisive} settles the answer.
   */
  private static Object anyOrAll(boolean decisive, Object truths, Budget budget) {
    Op op = decisive ? Op.MAX : Op.MIN;
    if (truths instanceof Node || truths instanceof Boolean) {
      return truths instanceof Node node ? node.extreme(op) : truths;
    }
    budget.poll();
    if (truths instanceof ListValue list && list.isBooleans()) {
      return decisive ? !list.truths().isEmpty() : list.truths().cardinality() == list.size();
    }
    Object answer = !decisive;
    Items items = items(truths);
    for (int i = 0; i < items.size(); i++) {
      ArrayMath.pollAt(i, budget);
      Object item = items.get(i);
      Object part = item instanceof Boolean ? item : anyOrAll(decisive, item, budget);
      if (part.equals(decisive)) {
        return part;
      } else if (part instanceof Node node) {
        answer = answer instanceof Node before ? Node.apply(op, before, node) : node;
      }
    }
    return answer;
  }

  private static Object where(Object truths, Object yes, Object no, Budget budget) {
    if (truths instanceof Boolean truth) {
      return truth ? yes : no;
    } else if (truths instanceof Node node) {
      return node.select(Values.node(yes), Values.node(no));
    }
    Items items = items(truths);
    if (items instanceof ListValue list
        && BooleanLists.fits(yes, list.size())
        && BooleanLists.fits(no, list.size())
        && list.isBooleans()) {
      return BooleanLists.where(list, yes, no, budget);
    }
    IntFunction<Object> first = broadcast(yes, items.size(), budget);
    IntFunction<Object> second = broadcast(no, items.size(), budget);
    return Lists.generate(
        items.size(), i -> where(items.get(i), first.apply(i), second.apply(i), budget), budget);
  }

  private static IntFunction<Object> broadcast(Object value, int size, Budget budget) {
    return Values.isList(value) ? Lists.ofSize(value, size, budget)::get : i -> value;
  }

  private static Items items(Object truths) {
    if (truths instanceof Items items) {
      return items;
    }
    throw Refusal.ofArgument(
        "truths", "expected true or false, but got " + Values.describe(truths));
  }
}
