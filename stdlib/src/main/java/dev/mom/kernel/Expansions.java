package dev.mom.kernel;

import dev.mom.graph.Elementary;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Rewrites nodes into forms that compile to faster code. */
final class Expansions {
  /** Up to this length, straight code is faster than setting up a loop. */
  static final int LONGEST_UNROLLED = 8;

  private Expansions() {}

  /** Spells out an operation that has no vector instruction in ones that have. */
  static Node inBasicOperations(Node node) {
    if (node.op() != Op.SIGN) {
      return node;
    }
    Node a = node.argument(0);
    return Node.apply(Op.LESS, Node.ZERO, a)
        .select(Node.ONE, Node.apply(Op.LESS, a, Node.ZERO).select(Node.constant(-1), a));
  }

  /** Spells out an elementary function in a loop. For one number, the JDK's code is as fast. */
  static Node forLanes(Node node, int paths) {
    return paths == 1 && node.isScalar() ? node : Elementary.expanded(node);
  }

  /** Turns an operation on a short vector into one on each entry. */
  static Node unrolled(Node node) {
    if (node.op() == Op.SUM && node.argument(0).size() <= LONGEST_UNROLLED) {
      return entries(node.argument(0)).stream().reduce(Node.ZERO, Node::plus);
    }
    if (node.isScalar() || node.size() > LONGEST_UNROLLED) {
      return node;
    }
    List<Node> entries = new ArrayList<>();
    if (node.op().isElementwise()) {
      for (int i = 0; i < node.size(); i++) {
        int at = i;
        entries.add(
            node.with(
                node.arguments().stream().map(a -> a.isScalar() ? a : a.element(at)).toList()));
      }
    } else if (node.op() == Op.CONCAT) {
      node.arguments().forEach(part -> entries.addAll(entries(part)));
    } else if (node.op() == Op.SLICE) {
      entries.addAll(entries(node));
    } else {
      return node;
    }
    return Node.concat(entries).reshaped(node.shape());
  }

  private static List<Node> entries(Node node) {
    return IntStream.range(0, node.size()).mapToObj(node::element).toList();
  }
}
