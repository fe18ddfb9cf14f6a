package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;

/** The part of an objective that has no gradient, but has a proximal map. */
public interface Penalty {
  /** A step that moves x by this share of itself is short, and far above rounding. */
  double SHORT_STEP = 1e-4;

  /** Infinite outside the set that a constraint allows, but not where x misses it by rounding. */
  Node value(Node x);

  /**
   * The minimizer over y of value(y) + sum((y - point)^2 / step) / 2.
   *
   * @param step a number, or a vector with a step for each entry
   */
  Node prox(Node point, Node step);

  /** False unless the penalty is known to be convex. */
  default boolean isConvex(Budget budget) {
    return true;
  }

  /**
   * The shortest sum of the smooth part's gradient and a subgradient of the penalty at x. It is the
   * limit of the gradient mapping as the step shrinks, and a short step stands in by default.
   */
  default Node shortestSlope(Node x, Node gradient) {
    Node length = x.norm();
    Node size = Node.apply(Op.EQUAL, length, Node.ZERO).select(Node.ONE, length);
    Node step = Node.apply(Op.MIN, Node.ONE, size.over(gradient.norm())).times(SHORT_STEP);
    Node point = x.minus(gradient.times(step));
    return gradient.plus(point.minus(prox(point, step)).over(step));
  }

  /**
   * What takes the gradient's place in a test for convergence: the gradient mapping with step 1 /
   * L. If L is unknown, any fixed step could be long enough to hide the slope, so it is the limit
   * at step 0, which bounds them all. It is infinite where the penalty is.
   *
   * @param smoothness L, or 0 if that is unknown
   */
  default Node slope(Node x, Node gradient, double smoothness) {
    Node step = Node.constant(1 / smoothness);
    Node slope =
        smoothness == 0
            ? shortestSlope(x, gradient)
            : x.minus(prox(x.minus(gradient.times(step)), step)).times(smoothness);
    Node infinity = Node.constant(Double.POSITIVE_INFINITY);
    return Node.apply(Op.EQUAL, value(x), infinity).select(infinity, slope);
  }
}
