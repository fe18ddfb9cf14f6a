package dev.mom.problem.convexity;

import dev.mom.graph.Extremum;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;

/** Undoes the ways in which formulas are rearranged against overflow, as they hide convexity. */
final class Identities {
  private Identities() {}

  /** The same function on paper, with equal nodes merged. It is not meant to be run. */
  static Node simplify(Node value) {
    Node merged = Rewriter.merging().rewrite(value);
    return Rewriter.merging().rewrite(new Rewriter(Identities::rewrite).rewrite(merged));
  }

  private static Node rewrite(Node node) {
    return switch (node.op()) {
      case LOG -> shiftedLogSumExp(node);
      case MULTIPLY -> scaledNorm(node);
      case SUBTRACT -> complement(node);
      default -> node;
    };
  }

  /** log(sum(exp(z - m))) = log(sum(exp(z))) - m, for a number m. */
  private static Node shiftedLogSumExp(Node log) {
    Node shifted = descend(log, Op.LOG, Op.SUM, Op.EXP);
    if (shifted == log || shifted.op() != Op.SUBTRACT || !shifted.argument(1).isScalar()) {
      return log;
    }
    return shifted.argument(0).map(Op.EXP).sum().map(Op.LOG).minus(shifted.argument(1));
  }

  /** sum((|z| / u)^p)^(1 / p) u = sum(|z|^p)^(1 / p), for the positive u that `norm` selects. */
  private static Node scaledNorm(Node product) {
    Node root = product.argument(0);
    Node unit = product.argument(1);
    Node terms = descend(root, Op.POWER, Op.SUM);
    if (terms == root || unit.op() != Op.SELECT || !unit.isScalar()) {
      return product;
    }
    // A small whole power is spelled out as products.
    Node scaled = terms;
    while (scaled.op() == Op.POWER || scaled.op() == Op.MULTIPLY) {
      scaled = scaled.argument(0);
    }
    if (scaled.op() != Op.DIVIDE || scaled.argument(1) != unit || !isLargest(unit, scaled)) {
      return product;
    }
    Node ratio = scaled;
    return root.argument(1).isConstant(1 / exponent(terms, ratio))
        ? new Rewriter(node -> node == ratio ? ratio.argument(0) : node).rewrite(root)
        : product;
  }

  /** Whether the unit is either the largest of the sizes that it divides, or 1. */
  private static boolean isLargest(Node unit, Node ratio) {
    Node sizes = ratio.argument(0);
    Node largest = unit.argument(1);
    return sizes.op() == Op.ABS
        && unit.argument(2).isConstant(1)
        && largest.op() == Op.CALL
        && largest.operator().equals(new Extremum(Op.MAX))
        && largest.argument(0) == sizes;
  }

  /** The n for which a node is base^n, or NaN. */
  private static double exponent(Node node, Node base) {
    if (node.op() == Op.POWER && node.argument(1).op() == Op.CONSTANT) {
      return exponent(node.argument(0), base) * node.argument(1).number();
    } else if (node.op() == Op.MULTIPLY) {
      double left = exponent(node.argument(0), base);
      return left
          + (node.argument(1) == node.argument(0) ? left : exponent(node.argument(1), base));
    }
    return node == base ? 1 : Double.NaN;
  }

  /** 1 - a / (a + b) = b / (a + b), as in 1 - sigmoid(z). */
  private static Node complement(Node difference) {
    Node share = difference.argument(1);
    if (!difference.argument(0).isConstant(1) || share.op() != Op.DIVIDE) {
      return difference;
    }
    Node total = share.argument(1);
    int part = total.op() == Op.ADD ? total.arguments().indexOf(share.argument(0)) : -1;
    return part < 0 ? difference : total.argument(1 - part).over(total);
  }

  /** What lies under these operations, each the first argument of the last, or else the node. */
  private static Node descend(Node node, Op... path) {
    Node inner = node;
    for (Op op : path) {
      if (inner.op() != op) {
        return node;
      }
      inner = inner.argument(0);
    }
    return inner;
  }
}
