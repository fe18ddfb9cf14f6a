package dev.mom.problem.convexity;

import dev.mom.graph.Operator;

/** An operator whose result ends with a convex function of its argument that is never negative. */
public interface ConvexLoss extends Operator {}
