package dev.mom.problem.penalty;

import dev.mom.graph.Node;
import dev.mom.graph.Op;

/** What the constraints share. */
final class Constraints {
  /**
   * A point is in a set if it misses by this share of a bound. A projection rounds, and so does a
   * method that averages thousands of projected points.
   */
  static final double ROUNDING = 1e-12;

  private Constraints() {}

  /** Infinite where the excess is above 0, else 0. */
  static Node infiniteIfPositive(Node excess) {
    return Node.apply(Op.LESS, Node.ZERO, excess)
        .select(Node.constant(Double.POSITIVE_INFINITY), Node.ZERO);
  }

  static Node largestSize(Node x) {
    return x.map(Op.ABS).extreme(Op.MAX);
  }
}
