package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.problem.Model;
import dev.mom.problem.Penalty;
import dev.mom.problem.Problem;
import dev.mom.problem.objective.Problems;
import dev.mom.problem.penalty.Ball;
import dev.mom.problem.penalty.EntrywisePenalty;
import dev.mom.problem.penalty.PartialPenalty;
import dev.mom.problem.penalty.Simplex;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes penalties and constraints, and adds them to problems. */
public final class PenaltyBuiltins {
  /** The docs of a built-in problem's `penalty`. */
  static final String PARAMETER =
      "A penalty or a constraint, such as `box(0, inf)`, for a method with `prox`.";

  private static final String EACH = " A number stands for each entry.";

  /** Holds a {@link Penalty}, or a {@link ScriptPenalty} that waits for its dimension. */
  private static final ObjectType<Object> TYPE =
      new ObjectType<Object>("penalty")
          .storedAs(Storage.CALL)
          .field(
              "weight",
              "For `l1`, the factor on abs(x). Otherwise none.",
              (penalty, context) -> weight(penalty));

  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("l1")
              .doc("The penalty sum(weight * abs(x)), for a problem's `penalty`.")
              .param("weight", Kind.NUMERIC, "0 or more." + EACH)
              .returns(() -> TYPE)
              .example("l1(0.5).weight", "0.5")
              .body(call -> TYPE.of(EntrywisePenalty.l1(entries(call, "weight")))),
          Builtin.named("box")
              .doc("The constraint low <= x <= high, entry by entry, for a problem's `penalty`.")
              .optional("low", Kind.NUMERIC, Double.NEGATIVE_INFINITY, "The lower bounds." + EACH)
              .optional("high", Kind.NUMERIC, Double.POSITIVE_INFINITY, "The upper bounds." + EACH)
              .returns(() -> TYPE)
              .example(
                  "quadratic(eigenvalues: [1, 4], penalty: box([2, -1], 5)).minimizer", "[2, 0]")
              .body(
                  call ->
                      TYPE.of(EntrywisePenalty.box(entries(call, "low"), entries(call, "high")))),
          Builtin.named("ball")
              .doc("The constraint norm(x) <= radius, for a problem's `penalty`.")
              .optional("radius", Kind.NUMBER, 1, "0 or more.")
              .returns(() -> TYPE)
              .example("quadratic(eigenvalues: [1, 1], penalty: ball(1)).f([1, 1])", "inf")
              .body(call -> TYPE.of(new Ball(call.number("radius")))),
          Builtin.named("simplex")
              .doc("The constraint x >= 0 and sum(x) == total, for a problem's `penalty`.")
              .optional("total", Kind.NUMBER, 1, "Above 0.")
              .returns(() -> TYPE)
              .example("quadratic(eigenvalues: [1, 1], penalty: simplex()).minimizer", "[0.5, 0.5]")
              .body(call -> TYPE.of(new Simplex(call.number("total")))),
          Builtin.named("penalty")
              .doc("Your own penalty g, from its value and its proximal map.")
              .param(
                  "value", Kind.FUNCTION, "From x to g(x), which is `inf` where x is not allowed.")
              .param(
                  "prox",
                  Kind.FUNCTION,
                  "From a point and a step to the y that minimizes step * g(y) + norm(y - point)^2 / 2.")
              .optional(
                  "convex",
                  Kind.BOOLEAN,
                  false,
                  "Declares g convex, where its formula does not show that.")
              .returns(() -> TYPE)
              .example(
                  "let square = penalty(x -> sum(x^2), (x, step) -> x / (1 + 2 * step))\n"
                      + "quadratic(eigenvalues: [2], penalty: square).f([3])",
                  "18")
              .body(
                  call ->
                      TYPE.of(
                          new ScriptPenalty(
                              call.function("value"),
                              call.function("prox"),
                              call.flag("convex")))));

  private PenaltyBuiltins() {}

  private static Node entries(Call call, String name) {
    return call.context().known(call.value(name)) instanceof Double each
        ? Node.constant(each)
        : Node.data(call.vector(name));
  }

  private static @Nullable Object weight(Object penalty) {
    if (penalty instanceof EntrywisePenalty l1 && !l1.isBounded()) {
      return l1.weight().isScalar() ? (Object) l1.weight().number() : l1.weight().values();
    }
    return null;
  }

  /** The value of a built-in problem, with the `penalty` of its call if that has one. */
  static ProblemValue penalized(Problem smooth, String name, Call call) {
    if (!call.has("penalty")) {
      return ProblemFields.value(smooth, name);
    }
    IntPredicate isFree = smooth instanceof Model model ? model::isFree : entry -> false;
    Penalty penalty = penalty(call.value("penalty"), smooth.dim(), isFree, call.context());
    return ProblemFields.value(Problems.penalized(smooth, penalty), name);
  }

  /** A script's value as the penalty of a problem, on the entries that are not free. */
  static Penalty penalty(Object value, int dim, IntPredicate isFree, Context context) {
    if (!(value instanceof ObjectValue<?> object && object.type() == TYPE)) {
      throw Refusal.ofArgument(
          "penalty",
          "`penalty` must be a penalty such as l1(0.1), but is " + Values.describe(value),
          "`l1`, `box`, `ball`, `simplex` and `penalty` make one");
    }
    if (object.content() instanceof EntrywisePenalty entrywise) {
      return entrywise.checked(dim).sparing(isFree, dim);
    }
    context.reserve(2L * Integer.BYTES * dim);
    int[] covered = IntStream.range(0, dim).filter(isFree.negate()).toArray();
    if (covered.length == 0) {
      throw Refusal.ofArgument(
          "penalty", "every entry is a free intercept, so none is left for the penalty");
    }
    Penalty penalty =
        object.content() instanceof ScriptPenalty own
            ? own.traced(covered.length, context)
            : (Penalty) object.content();
    return covered.length == dim ? penalty : new PartialPenalty(penalty, covered, dim);
  }
}
