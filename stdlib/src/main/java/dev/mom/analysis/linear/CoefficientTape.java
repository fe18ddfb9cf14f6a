package dev.mom.analysis.linear;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.commons.numbers.core.DD;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Numbers that depend on the parameters, k and scalar sequences only, laid out for evaluation. */
final class CoefficientTape {
  /** A longer fraction is rounded, as repeated squaring would double its length without end. */
  private static final int MOST_BITS = 4096;

  /** Far above rounding, and far below any change of a coefficient that matters. */
  private static final double PERTURBATION = 0x1p-30;

  /** The operations that are done to 32 digits. The others round their result to a double. */
  private static final Set<Op> WIDE =
      EnumSet.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.NEGATE, Op.SELECT);

  private final Node[] nodes;
  private final int[][] arguments;
  private final int[] outputs;

  CoefficientTape(List<Node> roots) {
    nodes = Graphs.inOrder(roots).toArray(new Node[0]);
    arguments = new int[nodes.length][];
    Map<Node, Integer> places = new HashMap<>();
    for (int i = 0; i < nodes.length; i++) {
      places.put(nodes[i], i);
      arguments[i] = placesOf(nodes[i].arguments(), places);
    }
    outputs = placesOf(roots, places);
  }

  private static int[] placesOf(List<Node> wanted, Map<Node, Integer> places) {
    int[] found = new int[wanted.size()];
    for (int i = 0; i < found.length; i++) {
      found[i] = Objects.requireNonNull(places.get(wanted.get(i)));
    }
    return found;
  }

  /** Whether each output is a polynomial in the parameters. */
  boolean isPolynomial() {
    for (Node node : nodes) {
      switch (node.op()) {
        case CONSTANT, PARAMETER, ADD, SUBTRACT, MULTIPLY, NEGATE -> {}
        default -> {
          return false;
        }
      }
    }
    return true;
  }

  boolean readsOnlyParameters() {
    return !callsForeignCode()
        && Arrays.stream(nodes).noneMatch(node -> node.op() == Op.STEP || node.op() == Op.PAST);
  }

  /** Whether an output depends on a function of a script or a host that could not be traced. */
  boolean callsForeignCode() {
    return Arrays.stream(nodes).anyMatch(n -> n.op() == Op.CALL && n.operator().isForeign());
  }

  /** The outputs at one step, with arithmetic to 32 digits, so that (1 + beta) - beta is 1. */
  DD[] values(Tuning tuning, long step, ToDoubleFunction<Node> past, Budget budget) {
    return outputsOf(allValues(tuning, step, past, false, budget));
  }

  /**
   * As {@link #values}, with each number that may have been rounded moved a little. Equal numbers
   * move alike, so what cancels by the form of the equations still does, and 1.9 - 0.9 - 1 does
   * not.
   */
  DD[] perturbedValues(Tuning tuning, long step, ToDoubleFunction<Node> past, Budget budget) {
    return outputsOf(allValues(tuning, step, past, true, budget));
  }

  /** A number with few digits, such as 1 or 0.75, is exact and stays. */
  private static DD perturbed(DD number) {
    double size = Math.abs(number.hi());
    long bits = Double.doubleToLongBits(size);
    return Long.numberOfTrailingZeros(bits) >= Integer.SIZE
        ? number
        : DD.of(number.hi() * (1 + PERTURBATION * new SplittableRandom(bits).nextDouble()));
  }

  /**
   * The outputs at one step, with no rounding in sums, products and quotients. Other functions give
   * the double that a run gets. An output that is not finite is given as 0.
   */
  BigFraction[] exactValues(Tuning tuning, long step, ToDoubleFunction<Node> past, Budget budget) {
    DD[] wide = allValues(tuning, step, past, false, budget);
    BigFraction[] exact = new BigFraction[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      int[] at = arguments[i];
      boolean finite = wide[i].isFinite();
      BigFraction rounded = finite ? BigFraction.from(wide[i].hi()) : BigFraction.ZERO;
      for (int argument : at) {
        finite &= wide[argument].isFinite();
      }
      exact[i] =
          switch (finite ? nodes[i].op() : Op.CONSTANT) {
            case ADD -> exact[at[0]].add(exact[at[1]]);
            case SUBTRACT -> exact[at[0]].subtract(exact[at[1]]);
            case MULTIPLY -> exact[at[0]].multiply(exact[at[1]]);
            case DIVIDE -> exact[at[1]].isZero() ? rounded : exact[at[0]].divide(exact[at[1]]);
            case NEGATE -> exact[at[0]].negate();
            case SELECT -> exact[at[wide[at[0]].isZero() ? 2 : 1]];
            default -> rounded;
          };
      if (exact[i].getNumerator().bitLength() + exact[i].getDenominator().bitLength() > MOST_BITS) {
        exact[i] = rounded;
      }
    }
    return outputsOf(exact);
  }

  private <T> T[] outputsOf(T[] values) {
    T[] results = Arrays.copyOf(values, outputs.length);
    for (int i = 0; i < results.length; i++) {
      results[i] = values[outputs[i]];
    }
    return results;
  }

  private DD[] allValues(
      Tuning tuning, long step, ToDoubleFunction<Node> past, boolean perturbing, Budget budget) {
    DD[] values = new DD[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      Node node = nodes[i];
      int[] at = arguments[i];
      values[i] =
          switch (node.op()) {
            case CONSTANT -> DD.of(node.number());
            case PARAMETER -> DD.of(tuning.parameter(node.index()));
            case STEP -> DD.of(step);
            case PAST -> DD.of(past.applyAsDouble(node));
            case CALL ->
                DD.of(
                    call(
                        node,
                        Arrays.stream(at).mapToDouble(a -> values[a].hi()).toArray(),
                        budget));
            case SELECT -> values[at[values[at[0]].isZero() ? 2 : 1]];
            case NEGATE -> values[at[0]].negate();
            default ->
                at.length == 1
                    ? DD.of(node.op().apply(values[at[0]].hi()))
                    : binary(node.op(), values[at[0]], values[at[1]]);
          };
      if (perturbing && !WIDE.contains(node.op())) {
        values[i] = perturbed(values[i]);
      }
    }
    return values;
  }

  private static DD binary(Op op, DD a, DD b) {
    DD wide =
        switch (op) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(b);
          default -> DD.of(op.apply(a.hi(), b.hi()));
        };
    // Wide arithmetic turns an infinity into NaN, where min(1, 1 / k) needs it at k = 0.
    return wide.isFinite() ? wide : DD.of(op.apply(a.hi(), b.hi()));
  }

  /** Bounds on the outputs over a range of steps, in the double arithmetic of a run. */
  Interval[] bounds(Tuning tuning, Interval steps, Function<Node, Interval> past, Budget budget) {
    return outputsOf(allBounds(tuning, steps, past, budget));
  }

  /**
   * A period with which the outputs repeat over a range of steps, as long as the scalar sequences
   * do too. It is 0 if none is known.
   */
  int period(Tuning tuning, Interval steps, Budget budget) {
    Interval[] bounds = allBounds(tuning, steps, past -> Interval.UNKNOWN, budget);
    @Nullable RecurringNumber[] known = new RecurringNumber[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      known[i] = bounds[i].isPoint() ? RecurringNumber.CONSTANT : recurring(i, known, bounds);
    }
    RecurringNumber all = together(outputs, known);
    return all == null ? 0 : (int) all.period();
  }

  private @Nullable RecurringNumber recurring(
      int i, @Nullable RecurringNumber[] known, Interval[] bounds) {
    Node node = nodes[i];
    int[] at = arguments[i];
    if (node.op() == Op.STEP) {
      return RecurringNumber.STEP;
    } else if (node.op() == Op.CALL && node.operator().isForeign()) {
      return null;
    } else if (node.op() == Op.SELECT && bounds[at[0]].isPoint()) {
      return known[at[bounds[at[0]].low() == 0 ? 2 : 1]];
    }
    boolean quotient = RecurringNumber.isRoundedQuotient(node);
    int[] operands = quotient ? arguments[at[0]] : at;
    for (int side = 0; side < operands.length && operands.length <= 2; side++) {
      RecurringNumber operand = known[operands[side]];
      if (operand == null || operand.drift() == 0) {
        continue;
      } else if (operands.length == 1) {
        return node.op() == Op.NEGATE ? operand.times(-1) : null;
      }
      Interval other = bounds[operands[1 - side]];
      return quotient && side == 0
          ? operand.roundedQuotient(other)
          : RecurringNumber.of(node.op(), operand, other, side == 0);
    }
    return together(at, known);
  }

  private static @Nullable RecurringNumber together(
      int[] places, @Nullable RecurringNumber[] known) {
    RecurringNumber all = RecurringNumber.CONSTANT;
    for (int i = 0; i < places.length && all != null; i++) {
      all = all.with(known[places[i]]);
    }
    return all;
  }

  private Interval[] allBounds(
      Tuning tuning, Interval steps, Function<Node, Interval> past, Budget budget) {
    Interval[] bounds = new Interval[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      Node node = nodes[i];
      int[] at = arguments[i];
      bounds[i] =
          switch (node.op()) {
            case CONSTANT -> Interval.of(node.number());
            case PARAMETER -> Interval.of(tuning.parameter(node.index()));
            case STEP -> steps;
            case PAST -> past.apply(node);
            // A script's or a host's function may fail, or never end, at a step that no run takes.
            case CALL ->
                !node.operator().isForeign() && Arrays.stream(at).allMatch(a -> bounds[a].isPoint())
                    ? Interval.of(
                        call(
                            node,
                            Arrays.stream(at).mapToDouble(a -> bounds[a].low()).toArray(),
                            budget))
                    : Interval.UNKNOWN;
            case SELECT -> bounds[at[0]].select(bounds[at[1]], bounds[at[2]]);
            default ->
                at.length == 1
                    ? bounds[at[0]].apply(node.op())
                    : bounds[at[0]].apply(node.op(), bounds[at[1]]);
          };
    }
    return bounds;
  }

  private static double call(Node node, double[] inputs, Budget budget) {
    double[] memory = Arrays.copyOf(inputs, inputs.length + 1);
    int[] places = new int[inputs.length];
    Arrays.setAll(places, i -> i);
    node.operator().prepare(node, budget).apply(memory, places, inputs.length);
    return memory[inputs.length];
  }
}
