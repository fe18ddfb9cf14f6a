package dev.mom.problem.penalty;

import static dev.mom.linalg.Numerals.show;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.Vectors;
import dev.mom.problem.Penalty;
import dev.mom.problem.ProblemArguments;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The sum of weight * |x| over entries that each lie from low to high: an l1 penalty or a box. Each
 * part is a constant number, which stands for every entry, or a constant vector.
 */
public record EntrywisePenalty(Node weight, Node low, Node high) implements Penalty {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  /** A bound of 0 has no size to take a share of, so this share of the largest entry is added. */
  private static final double CANCELLATION = 4e-15;

  public static EntrywisePenalty l1(Node weight) {
    for (int i = 0; i < weight.size(); i++) {
      ProblemArguments.size("weight", entry(weight, i));
    }
    return new EntrywisePenalty(weight, Node.constant(-INFINITY), Node.constant(INFINITY));
  }

  public static EntrywisePenalty box(Node low, Node high) {
    if (!low.isScalar() && !high.isScalar() && low.size() != high.size()) {
      throw Refusal.ofArgument(
          "high", "`low` has length " + low.size() + ", but `high` has length " + high.size());
    }
    int count = low.isScalar() ? high.size() : low.size();
    for (int i = 0; i < count; i++) {
      double from = entry(low, i);
      double to = entry(high, i);
      if (!(from <= to && from < INFINITY && to > -INFINITY)) {
        String where = count > 1 ? " in entry " + i : "";
        throw Refusal.ofArgument(
            "low",
            "the box is empty: no number lies from " + show(from) + " to " + show(to) + where);
      }
    }
    return new EntrywisePenalty(Node.ZERO, low, high);
  }

  private static double entry(Node part, int at) {
    return part.isScalar() ? part.number() : part.values()[at];
  }

  /** A part's entries, in an array that must not be changed. */
  public static double[] entries(Node part, int dim) {
    return part.isScalar() ? Vectors.filled(dim, part.number()) : part.values();
  }

  /** This penalty, once its vectors have proved to be of a problem's length. */
  public EntrywisePenalty checked(int dim) {
    for (Node part : new Node[] {weight, low, high}) {
      if (!part.isScalar() && part.size() != dim) {
        throw Refusal.ofArgument(
            "penalty",
            "the penalty has " + part.size() + " entries, but the problem has dimension " + dim);
      }
    }
    return this;
  }

  /** This penalty with neither weight nor bounds on some entries. */
  public EntrywisePenalty sparing(IntPredicate isFree, int dim) {
    return new EntrywisePenalty(
        replaced(weight, isFree, 0, dim),
        replaced(low, isFree, -INFINITY, dim),
        replaced(high, isFree, INFINITY, dim));
  }

  private static Node replaced(Node part, IntPredicate where, double by, int dim) {
    if (part.isConstant(by) || IntStream.range(0, dim).noneMatch(where)) {
      return part;
    }
    double[] entries = new double[dim];
    Arrays.setAll(entries, i -> where.test(i) ? by : entry(part, i));
    return Node.data(entries);
  }

  public boolean isBounded() {
    return !low.isConstant(-INFINITY) || !high.isConstant(INFINITY);
  }

  @Override
  public Node value(Node x) {
    Node size = weight.isConstant(0) ? Node.ZERO : x.map(Op.ABS).times(weight).sum();
    if (!isBounded()) {
      return size;
    }
    Node nearest = clamped(x);
    Node excess = x.minus(nearest).map(Op.ABS).minus(slack(x, nearest));
    return size.plus(Constraints.infiniteIfPositive(excess.extreme(Op.MAX)));
  }

  /** How far from a bound each entry may be, and still count as on it. */
  private Node slack(Node x, Node bound) {
    Node width = high.minus(low);
    Node finiteWidth = Node.apply(Op.LESS, width, Node.constant(INFINITY)).select(width, Node.ZERO);
    Node scale =
        Node.apply(Op.MAX, Constraints.largestSize(x), Node.apply(Op.MIN, finiteWidth, Node.ONE));
    return bound.map(Op.ABS).times(Constraints.ROUNDING).plus(scale.times(CANCELLATION));
  }

  private Node clamped(Node x) {
    Node above = low.isConstant(-INFINITY) ? x : Node.apply(Op.MAX, x, low);
    return high.isConstant(INFINITY) ? above : Node.apply(Op.MIN, above, high);
  }

  @Override
  public Node prox(Node point, Node step) {
    return clamped(weight.isConstant(0) ? point : shrunk(point, step.times(weight)));
  }

  private static Node shrunk(Node point, Node reach) {
    return point.minus(Node.apply(Op.MAX, reach.map(Op.NEGATE), Node.apply(Op.MIN, point, reach)));
  }

  @Override
  public Node shortestSlope(Node x, Node gradient) {
    Node slope =
        Node.apply(Op.EQUAL, x, Node.ZERO)
            .select(shrunk(gradient, weight), gradient.plus(x.map(Op.SIGN).times(weight)));
    if (!isBounded()) {
      return slope;
    }
    Node room = Node.apply(Op.LESS, Node.ZERO, slope).select(x.minus(low), high.minus(x));
    return Node.apply(Op.LESS_OR_EQUAL, room, slack(x, x)).select(Node.ZERO, slope);
  }
}
