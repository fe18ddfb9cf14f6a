package dev.mom.analysis.linear;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Writes vectors of a method as sums of coefficient times source. A source is a past value, the
 * start, an oracle's answer, {@link Node#ONE}, or a part that is not linear. The last is kept as a
 * source because a tuning may switch it off.
 */
final class Linearizer {
  private final Set<Sequence> scalars;
  private final Set<Node> coefficients = new HashSet<>();
  private final Map<Node, Map<Node, Node>> sums = new HashMap<>();
  private final Map<List<Object>, Node> pastValues = new HashMap<>();
  private final List<Node> calls = new ArrayList<>();
  private final Set<Object> batchSources = new HashSet<>();
  private boolean sharesErrors;

  /** Takes the scalar sequences that do not depend on the iterates. */
  Linearizer(Set<Sequence> scalars) {
    this.scalars = scalars;
  }

  /** Whether a node is a number that is known without running the method. */
  boolean isCoefficient(Node node) {
    visit(node);
    return coefficients.contains(node);
  }

  /** Each source of the node with its coefficient. */
  Map<Node, Node> sum(Node node) {
    visit(node);
    return visited(node);
  }

  /** The calls of an {@link Oracle} met so far, each after those that its point reads. */
  List<Node> calls() {
    return calls;
  }

  /** Whether some gradient met so far has no fresh draw of the noise to itself. */
  boolean sharesErrors() {
    return sharesErrors;
  }

  /** Where a call's gradient or subgradient is taken. */
  static Node point(Node call) {
    return call.op() == Op.PROX ? call : call.argument(0);
  }

  /** The one node that stands for a sequence's value at step k - lag. */
  Node past(Sequence sequence, int lag) {
    return pastValues.computeIfAbsent(List.of(sequence, lag), unused -> sequence.past(lag));
  }

  private Map<Node, Node> visited(Node node) {
    return sums.getOrDefault(node, Map.of());
  }

  private void visit(Node root) {
    if (sums.containsKey(root)) {
      return;
    }
    for (Node node : Graphs.inOrder(List.of(root))) {
      if (sums.containsKey(node)) {
        continue;
      }
      if (node.isScalar() && coefficients.containsAll(node.arguments()) && isKnown(node)) {
        coefficients.add(node);
        sums.put(node, node.isConstant(0) ? Map.of() : Map.of(Node.ONE, node));
      } else {
        sums.put(node, node.isScalar() ? Map.of(node, Node.ONE) : expand(node));
      }
    }
  }

  private boolean isKnown(Node node) {
    return switch (node.op()) {
      case CONSTANT, PARAMETER, STEP, CALL -> true;
      case PAST -> scalars.contains(node.sequence());
      default -> node.op().isElementwise() && !node.op().isBitwise();
    };
  }

  private Map<Node, Node> expand(Node node) {
    Map<Node, Node> itself = Map.of(node, Node.ONE);
    return switch (node.op()) {
      case PAST -> Map.of(past(node.sequence(), node.index()), Node.ONE);
      case GRAD, EXACT_GRAD -> {
        boolean fresh = node.op() == Op.GRAD && node.argument(1).op() == Op.BATCH;
        sharesErrors |= !(fresh && batchSources.add(node.argument(1).source()));
        calls.add(node);
        yield itself;
      }
      case PROX -> coefficients.contains(node.argument(1)) ? implicitStep(node) : itself;
      case FILL -> visited(node.argument(0));
      case ADD -> combine(node.argument(0), node.argument(1), Node::plus);
      case SUBTRACT -> combine(node.argument(0), node.argument(1), Node::minus);
      case NEGATE -> combine(Node.ZERO, node.argument(0), Node::minus);
      case MULTIPLY ->
          coefficients.contains(node.argument(0))
              ? scale(node.argument(1), node.argument(0), Node::times)
              : coefficients.contains(node.argument(1))
                  ? scale(node.argument(0), node.argument(1), Node::times)
                  : itself;
      case DIVIDE ->
          coefficients.contains(node.argument(1))
              ? scale(node.argument(0), node.argument(1), Node::over)
              : itself;
      case SELECT ->
          coefficients.contains(node.argument(0))
              ? combine(node.argument(1), node.argument(2), node.argument(0)::select)
              : itself;
      default -> itself;
    };
  }

  /** prox(v, t) is v less t times a subgradient of the penalty, whose source is the call. */
  private Map<Node, Node> implicitStep(Node prox) {
    calls.add(prox);
    Map<Node, Node> sum = new LinkedHashMap<>(visited(prox.argument(0)));
    sum.put(prox, Node.ZERO.minus(prox.argument(1)));
    return sum;
  }

  private Map<Node, Node> scale(Node vector, Node factor, BinaryOperator<Node> operation) {
    Map<Node, Node> scaled = new LinkedHashMap<>(visited(vector));
    for (Map.Entry<Node, Node> term : scaled.entrySet()) {
      term.setValue(operation.apply(term.getValue(), factor));
    }
    return scaled;
  }

  private Map<Node, Node> combine(Node first, Node second, BinaryOperator<Node> operation) {
    Map<Node, Node> left = visited(first);
    Map<Node, Node> right = visited(second);
    Map<Node, Node> combined = new LinkedHashMap<>(left);
    combined.putAll(right);
    for (Map.Entry<Node, Node> term : combined.entrySet()) {
      Node source = term.getKey();
      term.setValue(
          operation.apply(
              left.getOrDefault(source, Node.ZERO), right.getOrDefault(source, Node.ZERO)));
    }
    return combined;
  }

  /** What a method does that makes this source appear, to follow the method's name. */
  static String fault(Node source) {
    if (source == Node.ONE || source.op() == Op.START) {
      return "adds a fixed vector at each step, so its fixed point is not the minimizer";
    }
    if (Graphs.inOrder(List.of(source)).stream()
        .anyMatch(node -> node.op() == Op.SUM && node.argument(0).op() == Op.FILL)) {
      return "takes a mean over the coordinates, and the analysis follows each one alone";
    }
    return switch (source.op()) {
      case NORMAL, UNIFORM -> "draws random numbers of its own";
      case PROX ->
          "is not linear: the step size of its `prox` depends on its iterates or gradients";
      case SELECT -> "is not linear: it branches on its iterates or gradients";
      case MULTIPLY, DIVIDE ->
          "is not linear: it multiplies or divides by something that depends on its iterates or gradients";
      default -> "is not linear: it applies a nonlinear function to its iterates or gradients";
    };
  }
}
