package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.operation.Arithmetic;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;

/** Summaries of a list that go beyond its sum and size. */
public final class StatisticsBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("std")
              .doc("The standard deviation of the entries. Any that is not finite gives `nan`.")
              .param("x", Kind.NUMERIC, "A vector or a matrix, with more than `ddof` entries.")
              .optional("ddof", Kind.COUNT, 0, "Divides by the count less this: 1 for a sample.")
              .example("std([1, 5])", "2")
              .example("std([1, 3, 5], ddof: 1)", "2")
              .body(StatisticsBuiltins::deviation),
          Builtin.named("quantile")
              .doc("A quantile, interpolated linearly between entries. Any `nan` gives `nan`.")
              .param("x", Kind.VECTOR, "At least one number.")
              .param("q", Kind.NUMBER, "From 0 for the least entry to 1. 0.5 is the median.")
              .example("quantile([4, 1, 2, 9], 0.5)", "3")
              .body(StatisticsBuiltins::quantile),
          Builtin.named("cumsum")
              .doc("The running sums of a vector.")
              .param("x", Kind.NUMERIC, "A vector. An empty one gives an empty one.")
              .example("cumsum([1, 2, 3])", "[1, 3, 6]")
              .body(StatisticsBuiltins::runningSums),
          position(Op.MIN, "argmin", "least", "1"),
          position(Op.MAX, "argmax", "greatest", "0"),
          Builtin.named("is_finite")
              .doc("Whether no entry is infinite or `nan`. An empty list gives true.")
              .param("x", Kind.NUMERIC, "A number, a vector or a matrix.")
              .example("is_finite([1, inf])", "false")
              .body(StatisticsBuiltins::isFinite),
          Builtin.named("is_number")
              .doc(
                  "Whether a value is a single number. A function can check its arguments with it.")
              .param("value", Kind.ANY, "Any value.")
              .example("[is_number(2), is_number(\"2\"), is_number([2])]", "[true, false, false]")
              .body(
                  call ->
                      call.value("value") instanceof Double
                          || (call.value("value") instanceof Node node && node.isScalar())));

  private StatisticsBuiltins() {}

  private static Builtin position(Op which, String name, String word, String result) {
    return Builtin.named(name)
        .doc("The index of the first " + word + " entry, or of the first `nan` if there is one.")
        .param("x", Kind.NUMERIC, "A vector that is not empty.")
        .example(name + "([3, 1, 2, 1])", result)
        .body(
            call ->
                call.value(0) instanceof Node node
                    ? tracedPosition(which, node, call.budget())
                    : ArrayMath.extremeAt(which, call.vector("x"), call.budget()));
  }

  private static Node tracedPosition(Op which, Node vector, Budget budget) {
    double[] indices = Values.numbers(vector.size(), budget);
    Arrays.setAll(indices, i -> i);
    return Node.apply(Op.EQUAL, vector, vector.extreme(which))
        .select(Node.data(indices), Node.constant(indices.length - 1))
        .extreme(Op.MIN);
  }

  private static Object deviation(Call call) {
    Budget budget = call.budget();
    Object entries = Entries.all(call.value(0), budget);
    long freedom = Entries.count(entries, budget) - call.integer("ddof");
    if (freedom < 1) {
      throw new Refusal("std needs at least " + Wording.count(call.integer("ddof") + 1, "number"));
    }
    Object offsets =
        Arithmetic.apply(Op.SUBTRACT, entries, ReductionBuiltins.mean(entries, budget), budget);
    Object length = ReductionBuiltins.norm(offsets, 2, budget);
    return Arithmetic.apply(Op.DIVIDE, length, Math.sqrt((double) freedom), budget);
  }

  private static double quantile(Call call) {
    double q = call.number("q");
    if (!(q >= 0 && q <= 1)) {
      throw Refusal.ofArgument("q", "`q` of quantile must be from 0 to 1");
    }
    double[] entries = call.vector("x");
    if (entries.length == 0) {
      throw Refusal.ofArgument("x", "an empty list has no quantiles");
    }
    if (Double.isNaN(ArrayMath.extreme(Op.MAX, entries, call.budget()))) {
      return Double.NaN;
    }
    double position = q * (entries.length - 1);
    double[] ends =
        ArrayMath.ranked(entries, (int) position, (int) Math.ceil(position), call.budget());
    double below = ends[0];
    double above = ends[1];
    double share = position - Math.floor(position);
    return below == above ? below : (1 - share) * below + share * above;
  }

  private static Object runningSums(Call call) {
    if (!(call.value(0) instanceof Node) || TracedMatrices.isOne(call.value(0))) {
      return ArrayMath.runningSums(call.vector("x"), call.budget());
    }
    // Adding ever further shifted copies takes log(n) vector operations, not n scalar ones.
    Node sums = Values.node(call.value(0));
    int size = sums.size();
    for (long shift = 1; shift < size; shift *= 2) {
      Node front = Node.ZERO.filled((int) shift);
      sums = sums.plus(Node.concat(List.of(front, sums.slice(0, size - (int) shift))));
    }
    return sums;
  }

  private static Object isFinite(Call call) {
    Object largest = ReductionBuiltins.norm(call.value(0), Double.POSITIVE_INFINITY, call.budget());
    return largest instanceof Node node
        ? Node.apply(Op.LESS, node, Node.constant(Double.POSITIVE_INFINITY))
        : (Object) Double.isFinite((Double) largest);
  }
}
