package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.operation.Arithmetic;
import dev.mom.engine.operation.Entrywise;
import dev.mom.engine.operation.Reductions;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Locale;

/** Functions that work entry by entry. They follow IEEE 754: NaN in gives NaN out. */
public final class MathBuiltins {
  private static final String OPERAND = "A number, or a list to work on entry by entry.";

  /** Past this many places on either side of the point, no double has a digit. */
  private static final int MOST_DIGITS = 1100;

  public static final List<Builtin> ALL =
      List.of(
          unary(Op.ABS, "The absolute value.", "[-2, 3]", "[2, 3]"),
          unary(Op.SIGN, "-1 below zero, 1 above, and 0 at zero.", "[-2, 0, 3]", "[-1, 0, 1]"),
          unary(Op.FLOOR, "The largest whole number that is not above x.", "-1.5", "-2"),
          unary(Op.CEIL, "The smallest whole number that is not below x.", "1.5", "2"),
          unary(Op.SQRT, "The square root. `nan` below zero.", "[4, 9]", "[2, 3]"),
          unary(Op.EXP, "e to the power x.", "0", "1"),
          unary(Op.EXPM1, "exp(x) - 1, with all its digits near zero.", "0", "0"),
          unary(
              Op.LOG,
              "The natural logarithm. -inf at zero, and `nan` below.",
              "[1, 2]",
              "[0, 0.693147]"),
          unary(Op.LOG1P, "log(1 + x), with all its digits near zero.", "0", "0"),
          unary(Op.LOG2, "The logarithm to base 2.", "8", "3"),
          unary(Op.LOG10, "The logarithm to base 10.", "1000", "3"),
          unary(Op.SIN, "The sine of an angle in radians.", "pi / 2", "1"),
          unary(Op.COS, "The cosine of an angle in radians.", "pi", "-1"),
          unary(Op.TAN, "The tangent of an angle in radians.", "[0, pi / 4]", "[0, 1]"),
          unary(Op.ASIN, "The inverse sine. `nan` outside -1 to 1.", "[0, 1]", "[0, 1.5708]"),
          unary(Op.ACOS, "The inverse cosine. `nan` outside -1 to 1.", "[1, -1]", "[0, 3.14159]"),
          unary(Op.ATAN, "The inverse tangent.", "[0, 1]", "[0, 0.785398]"),
          unary(Op.SINH, "The hyperbolic sine.", "[0, 1]", "[0, 1.1752]"),
          unary(Op.COSH, "The hyperbolic cosine.", "[0, 1]", "[1, 1.54308]"),
          unary(Op.TANH, "The hyperbolic tangent.", "[0, 1]", "[0, 0.761594]"),
          Builtin.named("atan2")
              .doc("The angle of the point (x, y), from -pi to pi.")
              .param("y", Kind.NUMERIC, OPERAND)
              .param("x", Kind.NUMERIC, OPERAND)
              .example("atan2(1, -1) / pi", "0.75")
              .body(
                  call -> Arithmetic.apply(Op.ATAN2, call.value(0), call.value(1), call.budget())),
          Builtin.named("round")
              .doc("The nearest number with so many decimal places. Halves go away from zero.")
              .param("x", Kind.NUMERIC, OPERAND)
              .optional("digits", Kind.INTEGER, 0, "Places after the point. -2 rounds to hundreds.")
              .example("round([2.5, -0.5])", "[3, -1]")
              .example("round(pi, digits: 2)", "3.14")
              .body(MathBuiltins::round),
          Builtin.named("clamp")
              .doc("x, or the nearer of two bounds where it lies outside them.")
              .param("x", Kind.NUMERIC, OPERAND)
              .param("low", Kind.NUMERIC, "The lower bound, for all entries or for each.")
              .param("high", Kind.NUMERIC, "The upper bound, which must not be below the lower.")
              .example("clamp([-3, 0.5, 3], -1, 1)", "[-1, 0.5, 1]")
              .body(MathBuiltins::clamp),
          Builtin.named("sigmoid")
              .doc("The logistic function 1 / (1 + exp(-x)), without overflow.")
              .param("x", Kind.NUMERIC, OPERAND)
              .example("sigmoid([-1000, 0, 1000])", "[0, 0.5, 1]")
              .body(call -> new Sides(call.value(0), call.budget()).sigmoid()),
          Builtin.named("softplus")
              .doc("log(1 + exp(x)), without overflow. softplus(-margin) is the logistic loss.")
              .param("x", Kind.NUMERIC, OPERAND)
              .example("softplus([-1000, 1000])", "[0, 1000]")
              .body(call -> new Sides(call.value(0), call.budget()).softplus()));

  private MathBuiltins() {}

  private static Builtin unary(Op op, String doc, String argument, String result) {
    String name = op.name().toLowerCase(Locale.ROOT);
    return Builtin.named(name)
        .doc(doc)
        .param("x", Kind.NUMERIC, OPERAND)
        .example(name.concat("(").concat(argument).concat(")"), result)
        .body(call -> Arithmetic.apply(op, call.value(0), call.budget()));
  }

  private static Object round(Call call) {
    int digits = (int) Math.max(-MOST_DIGITS, Math.min(MOST_DIGITS, call.integer("digits")));
    return digits == 0
        ? Arithmetic.apply(Op.ROUND, call.value(0), call.budget())
        : rounded(call.value(0), digits, call.budget());
  }

  private static Object rounded(Object value, int digits, Budget budget) {
    budget.poll();
    if (value instanceof Double x) {
      return ArrayMath.rounded(x, digits);
    }
    if (value instanceof Vector vector) {
      return new Vector(Entrywise.map(x -> ArrayMath.rounded(x, digits), vector.array(), budget));
    }
    if (value instanceof Node node) {
      Node scale = Node.constant(Math.pow(10, digits));
      return node.times(scale).map(Op.ROUND).over(scale);
    }
    return Lists.map(Entries.numericItems(value), item -> rounded(item, digits, budget), budget);
  }

  private static Object clamp(Call call) {
    Budget budget = call.budget();
    Object crossed = Arithmetic.apply(Op.LESS, call.value("high"), call.value("low"), budget);
    if (Entries.stored(crossed, budget) instanceof Vector flags
        && Reductions.sum(flags.array(), budget) > 0) {
      throw Refusal.ofArgument("high", "`high` of clamp must not be below `low`");
    }
    Object raised = Arithmetic.apply(Op.MAX, call.value("x"), call.value("low"), budget);
    return Arithmetic.apply(Op.MIN, raised, call.value("high"), budget);
  }

  /**
   * Computes the sigmoid and the softplus from min(x, 0) and max(x, 0), so that exp never gets a
   * positive argument and cannot overflow.
   */
  private record Sides(Object x, Budget budget) {
    Object sigmoid() {
      Object below = Arithmetic.apply(Op.EXP, side(Op.MIN), budget);
      return Arithmetic.apply(
          Op.DIVIDE, below, Arithmetic.apply(Op.ADD, 1.0, decayed(), budget), budget);
    }

    Object softplus() {
      return Arithmetic.apply(
          Op.ADD, side(Op.MAX), Arithmetic.apply(Op.LOG1P, decayed(), budget), budget);
    }

    /** exp(-|x|). */
    private Object decayed() {
      Object exponent = Arithmetic.apply(Op.SUBTRACT, side(Op.MIN), side(Op.MAX), budget);
      return Arithmetic.apply(Op.EXP, exponent, budget);
    }

    /** min(x, 0) or max(x, 0). Zero belongs to one side, so derivatives there come out right. */
    private Object side(Op which) {
      if (x instanceof Node node) {
        Node negative = Node.apply(Op.LESS, node, Node.ZERO);
        return which == Op.MIN
            ? negative.select(node, Node.ZERO)
            : negative.select(Node.ZERO, node);
      }
      return Arithmetic.apply(which, x, 0.0, budget);
    }
  }
}
