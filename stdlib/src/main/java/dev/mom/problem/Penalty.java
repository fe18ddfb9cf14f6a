package dev.mom.problem;

import dev.mom.graph.Node;

/** The part of an objective that has no gradient, but has a proximal map. */
public interface Penalty {
  Node value(Node x);

  /** The minimizer over y of step * value(y) + |y - point|^2 / 2. */
  Node prox(Node point, Node step);

  /** The shortest sum of the smooth part's gradient and a subgradient of the penalty at x. */
  Node shortestSlope(Node x, Node gradient);
}
