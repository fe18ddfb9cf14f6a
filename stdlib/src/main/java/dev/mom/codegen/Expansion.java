package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Rewrites a method's expressions in terms of the weights and the stored vectors. Sums that hold
 * points are multiplied out, so that the weights cancel on paper and not in rounded arithmetic.
 * Everything else stays as its author wrote it.
 */
final class Expansion {
  private final ScalarAlgebra algebra;
  private final Map<Node, Combination> vectors;
  private final Set<Node> differences;
  private final Map<Node, Node> overwritten;
  private final Map<Node, Node> numbers = new HashMap<>();
  private final Set<Node> listed = new HashSet<>();
  private boolean gradientTaken;

  /**
   * Starts from the nodes whose expansion is given.
   *
   * @param differences the stored vectors that are differences of points
   * @param overwritten for the next value of each other stored vector, that vector
   */
  Expansion(
      ScalarAlgebra algebra,
      Map<Node, Combination> given,
      Set<Node> differences,
      Map<Node, Node> overwritten) {
    this.algebra = algebra;
    this.vectors = new HashMap<>(given);
    this.differences = differences;
    this.overwritten = overwritten;
  }

  /** A vector's terms. A number stands for each entry. */
  Combination terms(Node node) {
    expand(node);
    return node.isScalar() ? alone(value(node)) : Objects.requireNonNull(vectors.get(node));
  }

  Node value(Node node) {
    expand(node);
    return node.isScalar() ? Objects.requireNonNull(numbers.get(node)) : terms(node).node();
  }

  private void expand(Node root) {
    if (numbers.containsKey(root) || vectors.containsKey(root)) {
      return;
    }
    for (Node node : Graphs.inOrder(List.of(root), listed)) {
      if (node.isScalar()) {
        numbers.put(node, algebra.merged(number(node)));
      } else if (!vectors.containsKey(node)) {
        Combination terms = vector(node);
        vectors.put(
            node, staysWhole(node, terms) ? alone(terms.node(overwritten.get(node))) : terms);
      }
    }
  }

  private Node number(Node node) {
    boolean atWeights =
        node.op() == Op.OBJECTIVE && terms(node.argument(0)).is(OptimizerGraph.WEIGHTS);
    return atWeights ? OptimizerGraph.LOSS : onValues(node);
  }

  private Node onValues(Node node) {
    return node.with(node.arguments().stream().map(this::value).toList());
  }

  private Combination alone(Node node) {
    return Combination.of(node, algebra);
  }

  /** Whether a sum is computed as it stands, because nothing in it can cancel later. */
  private boolean staysWhole(Node node, Combination terms) {
    if (terms.vectors().size() < 2) {
      return false;
    } else if (overwritten.containsKey(node)) {
      return true;
    } else if (terms.vectors().stream().anyMatch(differences::contains)
        || terms.vectors().stream().allMatch(vector -> vector.op() == Op.PAST)) {
      return false;
    }
    Node onWeights = terms.coefficient(OptimizerGraph.WEIGHTS);
    boolean decayedGradient =
        !onWeights.isConstant(1) && terms.coefficient(OptimizerGraph.GRADIENT).isConstant(1);
    return onWeights.isConstant(0) || decayedGradient;
  }

  private Combination vector(Node node) {
    return switch (node.op()) {
      case START -> alone(OptimizerGraph.WEIGHTS);
      case FILL -> terms(node.argument(0));
      case ADD -> terms(node.argument(0)).plus(terms(node.argument(1)));
      case SUBTRACT ->
          isProxCorrection(node)
              ? alone(onValues(node))
              : terms(node.argument(0)).minus(terms(node.argument(1)));
      case NEGATE -> terms(node.argument(0)).times(Node.constant(-1));
      case MULTIPLY -> product(node.argument(0), node.argument(1));
      case DIVIDE -> quotient(node.argument(0), node.argument(1));
      case SELECT ->
          choice(value(node.argument(0)), terms(node.argument(1)), terms(node.argument(2)));
      case GRAD -> alone(isGiven(node) ? OptimizerGraph.GRADIENT : onValues(node));
      default -> alone(onValues(node));
    };
  }

  /** Whether this is prox(p) - p, which is small, and exactly 0 where there is no penalty. */
  private static boolean isProxCorrection(Node difference) {
    Node first = difference.argument(0);
    return first.op() == Op.PROX && first.argument(0).equals(difference.argument(1));
  }

  /** Whether this is the gradient that the training loop has already taken, at the weights. */
  private boolean isGiven(Node gradient) {
    Node point = gradient.argument(0);
    if (point.op() == Op.START) {
      return true;
    }
    boolean first = !gradientTaken && terms(point).is(OptimizerGraph.WEIGHTS);
    gradientTaken |= first;
    return first;
  }

  /** A vector as a number times a vector, so that the number can join other coefficients. */
  private record Scaled(Node factor, Node vector) {}

  private Scaled scaled(Node node) {
    Combination terms = terms(node);
    if (terms.vectors().size() > 1) {
      return new Scaled(Node.ONE, terms.node());
    }
    Node vector = terms.vectors().stream().findFirst().orElse(OptimizerGraph.WEIGHTS);
    return new Scaled(terms.coefficient(vector), vector);
  }

  private Combination product(Node a, Node b) {
    if (a.isScalar() || b.isScalar()) {
      return a.isScalar() ? terms(b).times(value(a)) : terms(a).times(value(b));
    }
    Scaled left = scaled(a);
    Scaled right = scaled(b);
    return alone(left.vector().times(right.vector())).times(left.factor()).times(right.factor());
  }

  private Combination quotient(Node a, Node b) {
    if (b.isScalar()) {
      return terms(a).times(Node.ONE.over(value(b)));
    }
    Scaled numerator = scaled(a);
    return alone(numerator.vector().over(value(b))).times(numerator.factor());
  }

  /**
   * Chooses between coefficients where it can. A vector that only one branch computes stays inside
   * the choice, as it may hold NaN when the other branch is taken.
   */
  private Combination choice(Node condition, Combination whenTrue, Combination whenFalse) {
    Set<Node> all = new LinkedHashSet<>(whenTrue.vectors());
    all.addAll(whenFalse.vectors());
    Combination outside = Combination.zero(algebra);
    Combination first = whenTrue;
    Combination second = whenFalse;
    for (Node vector : all) {
      Node a = whenTrue.coefficient(vector);
      Node b = whenFalse.coefficient(vector);
      boolean finite = vector.op() == Op.PAST || vector.equals(OptimizerGraph.WEIGHTS);
      boolean inBoth = !a.isConstant(0) && !b.isConstant(0);
      if (a.equals(b) || (condition.isScalar() && (finite || inBoth))) {
        outside = outside.plus(a.equals(b) ? a : condition.select(a, b), vector);
        first = first.without(vector);
        second = second.without(vector);
      }
    }
    Node inside = condition.select(first.node(), second.node());
    return outside.plus(alone(inside.filled(Shape.OPEN_VECTOR)));
  }
}
