package dev.mom.simulation.sparse;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What a step does to the states of one entry of x, when the data's gradient there is 0. */
final class IdleStep {
  /** An input for each state of the entry. */
  private final List<Node> before;

  private final List<Node> after = new ArrayList<>();

  /** The step's terms and the inverses of its divisors, even those that a factor of 0 hides. */
  private final List<Node> terms = new ArrayList<>();

  /**
   * Follows one entry through the equations of the vectors.
   *
   * @param nodes those of the equations' nodes that are as long as x, arguments first
   */
  IdleStep(List<Update> updates, List<Node> nodes, List<State> states) {
    before = states.stream().map(state -> Node.input(Shape.NUMBER)).toList();
    Map<Node, Node> entries = new HashMap<>();
    for (Node node : nodes) {
      List<Node> arguments =
          node.arguments().stream().map(it -> entries.getOrDefault(it, it)).toList();
      Node entry =
          switch (node.op()) {
            case CALL -> Node.ZERO;
            case PAST -> before.get(states.indexOf(State.of(node)));
            case DATA -> Node.constant(node.values()[0]);
            case FILL -> arguments.get(0);
            // A divisor that is 0 from the start shows in the first step, which is dense.
            case DIVIDE -> arguments.get(0).isConstant(0) ? Node.ZERO : node.with(arguments);
            default -> node.with(arguments);
          };
      terms.add(node.op() == Op.DIVIDE ? Node.ONE.over(arguments.get(1)) : entry);
      // With one node for 0, a choice between two zeros is seen to be 0.
      entries.put(node, entry.isConstant(0) ? Node.ZERO : entry);
    }
    for (Update update : updates) {
      after.add(Objects.requireNonNull(entries.get(update.next())));
      while (after.size() < states.size() && states.get(after.size()).lag() > 0) {
        after.add(before.get(after.size() - 1));
      }
    }
  }

  /** The step's matrix by rows, if the step is linear. Its numbers may change from step to step. */
  Optional<List<Node>> matrix() {
    if (!isLinear() || dividesByFadingState()) {
      return Optional.empty();
    }
    List<Node> matrix = new ArrayList<>();
    for (Node row : after) {
      for (Node column : before) {
        Rewriter atUnit =
            new Rewriter(it -> it == column ? Node.ONE : before.contains(it) ? Node.ZERO : it);
        matrix.add(atUnit.rewrite(row));
      }
    }
    return Optional.of(matrix);
  }

  /** A state that idle steps change may underflow to 0. A dense step then finds 0 / 0. */
  private boolean dividesByFadingState() {
    Set<Node> fading = new HashSet<>();
    for (int i = 0; i < before.size(); i++) {
      if (after.get(i) != before.get(i)) {
        fading.add(before.get(i));
      }
    }
    Rewriter faded = new Rewriter(it -> fading.contains(it) || dividesZero(it) ? Node.ZERO : it);
    return terms.stream().anyMatch(term -> !isInfinite(term) && isInfinite(faded.rewrite(term)));
  }

  private static boolean dividesZero(Node node) {
    return node.op() == Op.DIVIDE && node.argument(0).isConstant(0);
  }

  private static boolean isInfinite(Node node) {
    return node.op() == Op.CONSTANT && Double.isInfinite(node.number());
  }

  private boolean isLinear() {
    Set<Node> dependent = new HashSet<>(before);
    Set<Node> linear = new HashSet<>(before);
    for (Node node : Graphs.inOrder(after)) {
      if (node.arguments().stream().anyMatch(dependent::contains)) {
        dependent.add(node);
      }
      if (keepsLinear(node, linear, dependent)) {
        linear.add(node);
      }
    }
    return linear.containsAll(after);
  }

  private static boolean keepsLinear(Node node, Set<Node> linear, Set<Node> dependent) {
    List<Node> of = node.arguments();
    return switch (node.op()) {
      case CONSTANT -> node.isConstant(0);
      case ADD, SUBTRACT, NEGATE -> linear.containsAll(of);
      case MULTIPLY -> of.stream().anyMatch(linear::contains) && !dependent.containsAll(of);
      case DIVIDE -> linear.contains(of.get(0)) && !dependent.contains(of.get(1));
      case SELECT -> !dependent.contains(of.get(0)) && linear.containsAll(of.subList(1, 3));
      default -> false;
    };
  }
}
