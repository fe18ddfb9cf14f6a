package dev.mom.problem;

import dev.mom.graph.Graphs;
import dev.mom.graph.Length;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A lower bound that a graph's form shows, such as 0 for a sum of squares. */
final class Floor {
  private static final double NONE = Double.NEGATIVE_INFINITY;

  private Floor() {}

  /** The bound, or minus infinity. */
  static double of(Node value) {
    Map<Node, Double> floors = new HashMap<>();
    double floor = NONE;
    for (Node node : Graphs.inOrder(List.of(Rewriter.merging().rewrite(value)))) {
      double[] below =
          node.arguments().stream().mapToDouble(part -> floors.getOrDefault(part, NONE)).toArray();
      floor = of(node, below);
      floors.put(node, floor);
    }
    return floor;
  }

  /** A bound on each of the node's entries, from the bounds on its arguments'. */
  private static double of(Node node, double[] below) {
    return switch (node.op()) {
      case CONSTANT -> node.number();
      case DATA -> Arrays.stream(node.values()).min().orElse(NONE);
      case ADD -> below[0] + below[1];
      case SUBTRACT -> below[0] - constant(node.argument(1), Double.POSITIVE_INFINITY);
      case MULTIPLY -> {
        double ofSquare = node.argument(0) == node.argument(1) ? 0 : NONE;
        yield below[0] >= 0 && below[1] >= 0 ? below[0] * below[1] : ofSquare;
      }
      case DIVIDE -> constant(node.argument(1), 0) > 0 ? below[0] / below[1] : NONE;
      case ABS, SQRT -> 0;
      case CALL -> node.operator() instanceof Length ? 0 : NONE;
      case POWER -> below[0] >= 0 || constant(node.argument(1), 1) % 2 == 0 ? 0 : NONE;
      case MAX -> Math.max(below[0], below[1]);
      case SELECT -> Math.min(below[1], below[2]);
      case SUM -> below[0] * node.argument(0).size();
      case MIN, SLICE, ELEMENT, CONCAT, FILL -> Arrays.stream(below).min().orElse(NONE);
      default -> NONE;
    };
  }

  private static double constant(Node node, double otherwise) {
    return node.op() == Op.CONSTANT ? node.number() : otherwise;
  }
}
