package dev.mom.engine.trace;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a trace has assumed about a method's parameters. Where the trace needs the value of an
 * expression in them, such as {@code momentum == 0} or a loop's bound, it takes the value that the
 * tuning at hand gives. The trace then serves every tuning that gives the same values.
 */
final class ParameterAssumptions {
  private static final int UNKNOWN = -1;

  /**
   * One operation, with the positions of its operands among the earlier steps. A constant or a
   * parameter has none.
   */
  private record Step(Node node, int first, int second, int third) {}

  private final double[] parameters;
  private final int most;
  private final Map<Node, Integer> positions = new HashMap<>();
  private final Map<List<Object>, Integer> distinct = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private double[] results = new double[16];
  private final Map<Integer, Double> assumed = new LinkedHashMap<>();

  /**
   * Starts with nothing assumed.
   *
   * @param most how many assumptions may be made
   */
  ParameterAssumptions(double[] parameters, int most) {
    this.parameters = parameters;
    this.most = most;
  }

  int count() {
    return assumed.size();
  }

  /** The node's value, if it follows from the parameters alone. */
  @Nullable Double valueOf(Node node) {
    if (node.op() == Op.CONSTANT) {
      return node.number();
    }
    int position = position(node);
    if (position == UNKNOWN || (count() == most && !assumed.containsKey(position))) {
      return null;
    }
    assumed.put(position, results[position]);
    return results[position];
  }

  private int position(Node root) {
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.getFirst();
      boolean leaf = node.op() == Op.CONSTANT || node.op() == Op.PARAMETER;
      boolean open = leaf || (node.isScalar() && node.op().isElementwise());
      int[] operands = new int[3];
      Node missing = null;
      for (int i = 0; open && i < node.arguments().size(); i++) {
        Integer operand = positions.get(node.argument(i));
        missing = operand == null ? node.argument(i) : missing;
        operands[i] = operand == null ? 0 : operand;
        open = operands[i] != UNKNOWN;
      }
      if (open && missing != null) {
        pending.addFirst(missing);
      } else if (!positions.containsKey(pending.removeFirst())) {
        Step step = new Step(node, operands[0], operands[1], operands[2]);
        positions.put(node, open ? add(step) : UNKNOWN);
      }
    }
    return Objects.requireNonNull(positions.get(root));
  }

  /** Equal steps share a position, so a function assumes no more for being called again. */
  private int add(Step step) {
    int position = steps.size();
    Node node = step.node();
    double leaf = node.op() == Op.CONSTANT ? node.number() : node.index();
    Integer equal =
        distinct.putIfAbsent(
            List.of(node.op(), leaf, step.first(), step.second(), step.third()), position);
    if (equal != null) {
      return equal;
    }
    steps.add(step);
    results = position < results.length ? results : Arrays.copyOf(results, 2 * position);
    results[position] = compute(step, results, parameters);
    return position;
  }

  private static double compute(Step step, double[] results, double[] parameters) {
    Op op = step.node().op();
    if (op == Op.CONSTANT) {
      return step.node().number();
    } else if (op == Op.PARAMETER) {
      return parameters[step.node().index()];
    } else if (op == Op.SELECT) {
      return results[results[step.first()] != 0 ? step.second() : step.third()];
    }
    double first = results[step.first()];
    return op.arity() == 1 ? op.apply(first) : op.apply(first, results[step.second()]);
  }

  /** What was assumed, as conditions that are true. */
  List<Node> conditions() {
    List<Node> conditions = new ArrayList<>();
    assumed.forEach(
        (position, value) ->
            conditions.add(Node.apply(Op.EQUAL, steps.get(position).node(), Node.constant(value))));
    return conditions;
  }

  /** A quick test of whether other parameters give the values that were assumed. */
  Predicate<double[]> test() {
    int[] checked = new int[count()];
    double[] expected = new double[count()];
    int last = -1;
    int at = 0;
    for (Map.Entry<Integer, Double> assumption : assumed.entrySet()) {
      checked[at] = assumption.getKey();
      expected[at++] = assumption.getValue();
      last = Math.max(last, assumption.getKey());
    }
    Step[] needed = steps.subList(0, last + 1).toArray(new Step[0]);
    return others -> needed.length == 0 || holds(needed, checked, expected, others);
  }

  private static boolean holds(
      Step[] steps, int[] checked, double[] expected, double[] parameters) {
    double[] results = new double[steps.length];
    for (int i = 0; i < steps.length; i++) {
      results[i] = compute(steps[i], results, parameters);
    }
    for (int i = 0; i < checked.length; i++) {
      if (Double.compare(results[checked[i]], expected[i]) != 0) {
        return false;
      }
    }
    return true;
  }
}
