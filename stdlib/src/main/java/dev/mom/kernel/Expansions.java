package dev.mom.kernel;

import dev.mom.graph.Elementary;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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

  /**
   * Folds the doubling of a vector, which the gradient of every square has, into the operation
   * before or after it. Doubling is exact, so the rounding stays the same.
   */
  static Node withoutDoubling(Node node) {
    Scaled whole = Scaled.of(node);
    Scaled inner = whole != null && whole.doubles() ? Scaled.of(whole.vector()) : null;
    if (whole != null && inner != null) {
      return inner.vector().times(inner.factor().times(whole.factor()));
    }
    boolean sum = node.op() == Op.ADD || node.op() == Op.SUBTRACT;
    Scaled term = sum ? Scaled.of(node.argument(1)) : null;
    if (term != null && term.doubles()) {
      Node factor = node.op() == Op.ADD ? term.factor() : term.factor().map(Op.NEGATE);
      return term.vector().timesPlus(factor, node.argument(0));
    }
    return node;
  }

  /** A vector times a number. */
  private record Scaled(Node vector, Node factor) {
    static @Nullable Scaled of(Node node) {
      if (node.op() != Op.MULTIPLY || node.argument(0).isScalar() == node.argument(1).isScalar()) {
        return null;
      }
      int factor = node.argument(0).isScalar() ? 0 : 1;
      return new Scaled(node.argument(1 - factor), node.argument(factor));
    }

    boolean doubles() {
      return factor.isConstant(2) || factor.isConstant(-2);
    }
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
