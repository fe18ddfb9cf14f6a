package dev.mom.graph;

import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reverse-mode differentiation, from graph to graph. At a kink it picks the subgradient that
 * PyTorch and JAX pick for {@code max}: tied arguments share it, and {@code abs} and {@code norm}
 * have slope 0 at 0.
 */
public final class Gradient {
  private static final Node HALF = Node.constant(0.5);

  private final Set<Node> dependent = new HashSet<>();
  private final Map<Node, AdjointSum> adjoints = new HashMap<>();

  /** Nodes whose adjoint may be an exact zero from a branch not taken, or infinite from a root. */
  private final Set<Node> guarded = new HashSet<>();

  private Gradient() {}

  /** The gradient of a number with respect to a {@link Node#input}. */
  public static Node of(Node value, Node input) {
    return new Gradient().differentiate(Rewriter.merging().rewrite(value), input);
  }

  private Node differentiate(Node value, Node input) {
    List<Node> order = Graphs.inOrder(List.of(value));
    for (Node node : order) {
      if (node == input || node.arguments().stream().anyMatch(dependent::contains)) {
        dependent.add(node);
      }
    }
    adjointOf(value).add(Node.ONE);
    for (int i = order.size() - 1; i >= 0; i--) {
      Node node = order.get(i);
      if (node != input && dependent.contains(node)) {
        propagate(node, adjointOf(node).total());
      }
    }
    return adjointOf(input).total();
  }

  private AdjointSum adjointOf(Node node) {
    return adjoints.computeIfAbsent(node, unused -> new AdjointSum(node.shape()));
  }

  private void propagate(Node node, Node whole) {
    boolean guard = guarded.contains(node) || mayMultiplyZeroByInfinity(node.op());
    // A square's two equal shares are cheaper as one of twice the size.
    boolean square = node.op() == Op.MULTIPLY && node.argument(0) == node.argument(1);
    Node adjoint = square ? whole.times(2) : whole;
    int offset = 0;
    for (int position = square ? 1 : 0; position < node.arguments().size(); position++) {
      Node argument = node.argument(position);
      if (dependent.contains(argument)) {
        if (guard) {
          guarded.add(argument);
        }
        AdjointSum target = adjointOf(argument);
        switch (node.op()) {
          case SLICE, ELEMENT -> target.addAt(node.index(), adjoint);
          case CONCAT -> target.add(adjoint.part(offset, argument.shape()));
          case SUM -> target.add(adjoint);
          case FILL -> target.add(adjoint.sum());
          case CALL -> target.add(node.operator().adjoint(node, position, adjoint));
          default -> {
            Node share = share(node, position, adjoint, guard).filled(node.shape());
            target.add(argument.isScalar() ? share.sum() : share);
          }
        }
      }
      offset += argument.size();
    }
  }

  private static boolean mayMultiplyZeroByInfinity(Op op) {
    return switch (op) {
      case SELECT, MIN, MAX, SQRT, POWER -> true;
      default -> false;
    };
  }

  private static Node share(Node node, int position, Node adjoint, boolean guard) {
    if (node.op() == Op.SELECT && position > 0) {
      Node condition = node.argument(0);
      return position == 1
          ? condition.select(adjoint, Node.ZERO)
          : condition.select(Node.ZERO, adjoint);
    }
    Node slope = slope(node, position);
    Node product = adjoint.times(slope);
    if (!guard || slope.op() == Op.CONSTANT) {
      return product;
    }
    return adjoint.select(slope.select(product, Node.ZERO), Node.ZERO);
  }

  /** The partial derivative of an elementwise node with respect to one argument. */
  private static Node slope(Node y, int position) {
    Node a = y.argument(position);
    boolean first = position == 0;
    Node other = y.op().arity() == 2 ? y.argument(1 - position) : a;
    return switch (y.op()) {
      case ADD, SMALL_ANGLE -> Node.ONE;
      case SUBTRACT -> Node.constant(first ? 1 : -1);
      case MULTIPLY -> other;
      case MULTIPLY_ADD -> position == 2 ? Node.ONE : y.argument(1 - position);
      case DIVIDE -> first ? Node.ONE.over(other) : y.over(a).map(Op.NEGATE);
      case MODULO -> first ? Node.ONE : other.over(a).map(Op.FLOOR).map(Op.NEGATE);
      case POWER ->
          first
              ? other.select(other.times(Node.apply(Op.POWER, a, other.plus(-1))), Node.ZERO)
              : y.select(y.times(other.map(Op.LOG)), Node.ZERO);
      case MIN -> wins(a, other);
      case MAX -> wins(other, a);
      case ATAN2 -> other.times(first ? 1 : -1).over(a.times(a).plus(other.times(other)));
      case NEGATE -> Node.constant(-1);
      case ABS -> a.map(Op.SIGN);
      case SQRT -> HALF.over(y);
      case EXP -> y;
      case EXPM1 -> a.map(Op.EXP);
      case LOG -> Node.ONE.over(a);
      case LOG1P -> Node.ONE.over(a.plus(1));
      case LOG2 -> Node.ONE.over(a.times(Math.log(2)));
      case LOG10 -> Node.ONE.over(a.times(Math.log(10)));
      case SIN -> a.map(Op.COS);
      case COS -> a.map(Op.SIN).map(Op.NEGATE);
      case TAN -> y.times(y).plus(1);
      case ASIN -> Node.ONE.over(oneLessSquare(a).map(Op.SQRT));
      case ACOS -> Node.constant(-1).over(oneLessSquare(a).map(Op.SQRT));
      case ATAN -> Node.ONE.over(a.times(a).plus(1));
      case SINH -> a.map(Op.COSH);
      case COSH -> a.map(Op.SINH);
      case TANH -> oneLessSquare(y);
      // These are flat wherever they are continuous. Only the condition of a SELECT comes here.
      case LESS, LESS_OR_EQUAL, EQUAL, SELECT, SIGN, FLOOR, CEIL, ROUND -> Node.ZERO;
      case CONSTANT,
          DATA,
          INPUT,
          PARAMETER,
          STEP,
          PAST,
          START,
          BATCH,
          GRAD,
          EXACT_GRAD,
          OBJECTIVE,
          PROX,
          NORMAL,
          UNIFORM,
          SLICE,
          ELEMENT,
          CONCAT,
          FILL,
          SUM,
          CALL,
          BITS_ADD,
          BITS_MULTIPLY,
          BITS_AND,
          BITS_OR,
          BITS_XOR,
          BITS_SHIFT ->
          throw new Refusal("this expression cannot be differentiated automatically");
    };
  }

  /** 1 where low is below high, a half where they tie, else 0. */
  private static Node wins(Node low, Node high) {
    return Node.apply(Op.LESS, low, high)
        .select(Node.ONE, Node.apply(Op.EQUAL, low, high).select(HALF, Node.ZERO));
  }

  private static Node oneLessSquare(Node a) {
    return Node.ONE.minus(a).times(a.plus(1));
  }
}
