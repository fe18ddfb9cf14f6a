package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.List;

/**
 * A method as a framework runs it, on the weights, their gradient and what the optimizer stores.
 *
 * @param state the stored numbers and vectors, whose first values read only parameters and weights
 * @param result the next weights, or the move that leads to them
 * @param iterate x[k], which differs from the weights in a method that looks ahead
 */
record OptimizerGraph(List<Update> state, Node result, Node iterate, List<StepCondition> checks) {
  static final Node WEIGHTS = Node.input(Shape.OPEN_VECTOR);
  static final Node GRADIENT = Node.input(Shape.OPEN_VECTOR);

  /** The loss at the weights. */
  static final Node LOSS = Node.input(Shape.NUMBER);

  /** All that one step computes. */
  List<Node> roots() {
    List<Node> roots = new ArrayList<>();
    checks.forEach(check -> roots.add(check.holds()));
    state.forEach(update -> roots.add(update.next()));
    roots.add(result);
    return roots;
  }

  boolean looksAhead() {
    return !iterate.equals(WEIGHTS);
  }

  /** Whether a step needs more from the model than the gradient at the weights. */
  boolean needsClosure() {
    return Graphs.inOrder(roots()).stream().anyMatch(node -> node.equals(LOSS) || evaluates(node));
  }

  /** Whether the node runs the model at another point. */
  static boolean evaluates(Node node) {
    return node.op() == Op.GRAD || node.op() == Op.EXACT_GRAD || node.op() == Op.OBJECTIVE;
  }

  long storedVectors() {
    return state.stream().filter(update -> !update.next().isScalar()).count();
  }

  /** Whether the node follows from the parameters alone. */
  static boolean isFixed(Node node) {
    return Graphs.inOrder(List.of(node)).stream()
        .allMatch(
            part ->
                part.op().isElementwise() || part.op() == Op.CONSTANT || part.op() == Op.PARAMETER);
  }
}
