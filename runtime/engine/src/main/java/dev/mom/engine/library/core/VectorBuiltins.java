package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.operation.Arithmetic;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;

/** Making and measuring lists. */
public final class VectorBuiltins {
  /**
   * The largest share of a step that {@code range} puts down to rounding, however large its ends.
   */
  private static final double MOST_SLACK = 1e-6;

  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("range")
              .doc("The numbers from `from` up to, but without, `to`. range(n) is range(0, n).")
              .param("from", Kind.NUMBER, "The first number, or the end if `to` is left out.")
              .optional("to", Kind.NUMBER, "The end, which is not included.")
              .optional("step", Kind.NUMBER, 1, "The spacing. A negative one counts down.")
              .example("range(3)", "[0, 1, 2]")
              .example("range(10, 0, -4)", "[10, 6, 2]")
              .body(VectorBuiltins::range),
          spaced("linspace", "Evenly spaced numbers, with both ends included.")
              .example("linspace(0, 1, 5)", "[0, 0.25, 0.5, 0.75, 1]")
              .body(VectorBuiltins::linspace),
          spaced("logspace", "Powers of ten with evenly spaced exponents, from 10^from to 10^to.")
              .example("logspace(-1, 2, 4)", "[0.1, 1, 10, 100]")
              .body(call -> Arithmetic.apply(Op.POWER, 10.0, linspace(call), call.budget())),
          Builtin.named("fill")
              .doc("A list that repeats one value.")
              .param("length", Kind.COUNT, "How many items. Zero gives an empty list.")
              .param(
                  "value", Kind.ANY, "Each item. A number gives a vector, and a vector a matrix.")
              .example("fill(3, 2)", "[2, 2, 2]")
              .body(VectorBuiltins::fill),
          Builtin.named("len")
              .doc("How many items, rows, characters or fields a value has.")
              .param("value", Kind.ANY, "A list, matrix, table, string or record.")
              .example("len([4, 5, 6])", "3")
              .body(VectorBuiltins::length));

  private VectorBuiltins() {}

  private static Builtin.Builder spaced(String name, String doc) {
    return Builtin.named(name)
        .doc(doc)
        .param("from", Kind.NUMBER, "The first end, which must be finite.")
        .param("to", Kind.NUMBER, "The last end, which must be finite.")
        .optional("count", Kind.COUNT, 50, "How many numbers. One gives the first end alone.");
  }

  private static double[] range(Call call) {
    boolean both = call.has("to");
    double from = both ? call.number("from") : 0;
    double to = call.number(both ? "to" : "from");
    double step = call.number("step");
    if (!Double.isFinite(from) || !Double.isFinite(to) || !Double.isFinite(step)) {
      throw new Refusal("range needs finite numbers");
    }
    if (step == 0) {
      throw Refusal.ofArgument("step", "`step` of range must not be 0");
    }
    double steps = (to - from) / step;
    // An end that is missed by rounding alone, as in range(1, 1.3, 0.1), is still left out.
    double slack = 4 * Math.ulp(Math.max(Math.abs(from), Math.abs(to))) / Math.abs(step);
    long size = (long) Math.max(Math.ceil(steps - Math.min(slack, MOST_SLACK)), steps > 0 ? 1 : 0);
    double[] numbers = Values.numbers(size, call.budget());
    for (int i = 0; i < numbers.length; i++) {
      ArrayMath.pollAt(i, call.budget());
      numbers[i] = from + i * step;
    }
    return numbers;
  }

  private static Vector linspace(Call call) {
    double from = call.number("from");
    double to = call.number("to");
    if (!Double.isFinite(to - from)) {
      throw new Refusal("the ends, and the distance between them, must be finite");
    }
    double[] numbers = Values.numbers(call.count("count"), call.budget());
    int last = numbers.length - 1;
    for (int i = 0; i <= last; i++) {
      ArrayMath.pollAt(i, call.budget());
      // Dividing last makes 3 / 10 exactly 0.3. Dividing first cannot overflow.
      double span = (to - from) * i;
      double offset = Double.isFinite(span) ? span / last : (to - from) / last * i;
      numbers[i] = i == 0 ? from : i == last ? to : from + offset;
    }
    return new Vector(numbers);
  }

  private static Object fill(Call call) {
    int length = call.count("length");
    Object value = call.value("value");
    if (value instanceof Double number) {
      double[] numbers = Values.numbers(length, call.budget());
      Arrays.fill(numbers, number);
      return numbers;
    }
    if (value instanceof Node node && node.isScalar()) {
      return node.filled(length);
    }
    call.budget().reserve(Values.ITEM_BYTES * length);
    return Lists.generate(length, i -> value, call.budget());
  }

  private static Object length(Call call) {
    Object value = call.value(0);
    if (value instanceof String text) {
      return text.codePointCount(0, text.length());
    } else if (value instanceof RecordValue record) {
      return record.fieldNames().size();
    } else if (value instanceof Node node && !node.isScalar()) {
      return node.shape().rows();
    }
    return call.list("value").size();
  }
}
