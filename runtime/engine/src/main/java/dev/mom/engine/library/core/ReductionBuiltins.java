package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.operation.Arithmetic;
import dev.mom.engine.operation.Reductions;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;

/** Functions that make one number of many. */
public final class ReductionBuiltins {
  private static final String VALUES = "A number, a vector or a matrix.";
  private static final String AXIS =
      "For a matrix: 0 gives a result for each column, 1 for each row. Without it, all entries"
          + " count.";

  public static final List<Builtin> ALL =
      List.of(
          reduction("sum", "The sum of the entries, where true counts as 1. An empty list gives 0.")
              .example("sum([1, 2, 3])", "6")
              .example("sum([[1, 2], [3, 4]], axis: 0)", "[4, 6]")
              .body(call -> fold(Op.ADD, call)),
          reduction("mean", "The mean of the entries. An empty list is an error.")
              .example("mean([1, 2, 6])", "3")
              .body(ReductionBuiltins::mean),
          extreme(Op.MIN, "min", "least", "1", "[2, 1, 2]"),
          extreme(Op.MAX, "max", "greatest", "3", "[3, 2, 2]"),
          Builtin.named("norm")
              .doc(
                  "The Euclidean length, or another p-norm, of all the entries: for a matrix, the"
                      + " Frobenius norm. An empty list gives 0, and any `nan` gives `nan`.")
              .param("x", Kind.NUMERIC, VALUES)
              .optional("p", Kind.NUMBER, 2, "At least 1. inf gives the largest absolute entry.")
              .example("norm([3, -4])", "5")
              .example("norm([3, -4], p: 1)", "7")
              .body(ReductionBuiltins::norm),
          Builtin.named("dot")
              .doc("The inner product of two vectors of one length. Empty ones give 0.")
              .param("a", Kind.NUMERIC, "A vector.")
              .param("b", Kind.NUMERIC, "Another vector.")
              .example("dot([1, 2], [3, 4])", "11")
              .body(ReductionBuiltins::dot));

  private ReductionBuiltins() {}

  private static Builtin.Builder reduction(String name, String doc) {
    return Builtin.named(name)
        .doc(doc)
        .param("x", Kind.NUMERIC, VALUES)
        .optional("axis", Kind.COUNT, AXIS);
  }

  private static Builtin extreme(Op op, String name, String word, String ofOne, String ofTwo) {
    return Builtin.named(name)
        .doc(
            String.join(
                word,
                "The ",
                " entry of one argument, or of several the ",
                " at each position. Any `nan` gives `nan`, and one empty list is an error."))
        .param("x", Kind.NUMERIC, VALUES)
        .rest("others", Kind.NUMERIC, "More of them, to compare with x entry by entry.")
        .optional("axis", Kind.COUNT, AXIS)
        .example(name.concat("([3, 1, 2])"), ofOne)
        .example(name.concat("([3, 1, 2], 2)"), ofTwo)
        .body(
            call -> {
              Object[] others = (Object[]) call.value(1);
              if (others.length == 0) {
                return fold(op, call);
              }
              if (call.value(2) != None.NONE) {
                throw Refusal.ofArgument("axis", "`axis` goes with one argument, not with several");
              }
              Object result = call.value(0);
              for (Object other : others) {
                result = Arithmetic.apply(op, result, other, call.budget());
              }
              return result;
            });
  }

  private static Object fold(Op op, Call call) {
    Budget budget = call.budget();
    if (!call.has("axis")) {
      return fold(op, call.value("x"), budget);
    }
    Items rows = rows(call);
    if (call.integer("axis") == 1) {
      return Lists.map(rows, row -> fold(op, row, budget), budget);
    }
    if (rows instanceof Vector) {
      return fold(op, rows, budget);
    }
    Object result = rows.get(0);
    for (int i = 1; i < rows.size(); i++) {
      budget.poll();
      result = Arithmetic.apply(op, result, rows.get(i), i > 1 ? result : null, budget);
    }
    return result;
  }

  /** The argument of a call with an axis, which it must have. */
  private static Items rows(Call call) {
    long axis = call.integer("axis");
    Items rows = Lists.argument(call, "x");
    if (axis > 1 || (axis == 1 && !hasRows(rows))) {
      throw Refusal.ofArgument("axis", Values.describe(rows) + " has no axis " + axis);
    }
    return rows;
  }

  private static boolean hasRows(Items items) {
    return items instanceof MatrixValue || items.asList().stream().allMatch(Values::isList);
  }

  private static Object fold(Op op, Object value, Budget budget) {
    if (op == Op.ADD && value instanceof ListValue list && list.isBooleans()) {
      return (double) list.truths().cardinality();
    }
    Object entries = Entries.stored(value, budget);
    if (entries instanceof Node node) {
      return op == Op.ADD ? node.sum() : node.extreme(op);
    }
    double[] numbers = ((Vector) entries).array();
    return op == Op.ADD ? Reductions.sum(numbers, budget) : ArrayMath.extreme(op, numbers, budget);
  }

  private static Object mean(Call call) {
    Budget budget = call.budget();
    if (!call.has("axis") && call.value(0) instanceof Node open && open.shape().isOpen()) {
      // Counted in the graph, the mean serves every dimension, as a generated optimizer must.
      return open.sum().over(Node.ONE.filled(open.shape()).sum());
    }
    if (call.has("axis") && call.integer("axis") == 1) {
      return Lists.map(rows(call), row -> mean(row, budget), budget);
    }
    Object sums = fold(Op.ADD, call);
    long count =
        call.has("axis") ? Lists.argument(call, "x").size() : Entries.count(call.value(0), budget);
    return divideByCount(sums, count, budget);
  }

  static Object mean(Object value, Budget budget) {
    return divideByCount(fold(Op.ADD, value, budget), Entries.count(value, budget), budget);
  }

  private static Object divideByCount(Object sum, long count, Budget budget) {
    if (count == 0) {
      throw new Refusal("an empty list has no mean");
    }
    return Arithmetic.apply(Op.DIVIDE, sum, (double) count, budget);
  }

  private static Object norm(Call call) {
    double p = call.number("p");
    if (!(p >= 1)) {
      throw Refusal.ofArgument("p", "`p` of norm must be at least 1");
    }
    return norm(call.value(0), p, call.budget());
  }

  static Object norm(Object value, double p, Budget budget) {
    Object entries = Entries.stored(value, budget);
    if (!(entries instanceof Node node)) {
      return ArrayMath.norm(((Vector) entries).array(), p, budget);
    }
    if (p == 2) {
      return node.norm();
    }
    Node sizes = node.map(Op.ABS);
    if (p == 1) {
      return sizes.sum();
    }
    Node largest = sizes.extreme(Op.MAX);
    if (Double.isInfinite(p)) {
      return largest;
    }
    // In units of the largest entry, no power overflows, and none that matters underflows.
    Node finite = Node.apply(Op.LESS, largest, Node.constant(Double.POSITIVE_INFINITY));
    Node unit = largest.select(finite, Node.ZERO).select(largest, Node.ONE);
    Node total = Node.apply(Op.POWER, sizes.over(unit), Node.constant(p)).sum();
    // The abs changes no value. It lets the search for a minimum see that the norm is never
    // negative.
    return Node.apply(Op.POWER, total, Node.constant(1 / p)).times(unit).map(Op.ABS);
  }

  private static Object dot(Call call) {
    if (call.value(0) instanceof Vector a
        && call.value(1) instanceof Vector b
        && a.size() == b.size()) {
      return Reductions.dot(a.array(), b.array(), call.budget());
    }
    for (String name : List.of("a", "b")) {
      // A traced number may be a sequence whose length is not settled yet.
      Object operand = Arithmetic.counted(call.value(name), call.budget());
      if (!(operand instanceof Node || operand instanceof Vector)) {
        call.vector(name);
      }
    }
    Object products = Arithmetic.apply(Op.MULTIPLY, call.value(0), call.value(1), call.budget());
    return fold(Op.ADD, products, call.budget());
  }
}
