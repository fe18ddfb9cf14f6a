package dev.mom.problem.penalty;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.problem.Penalty;
import dev.mom.problem.ProblemArguments;
import dev.mom.work.Refusal;

/** The constraint that the Euclidean norm of x is at most a radius. */
public record Ball(double radius) implements Penalty {
  public Ball {
    ProblemArguments.size("radius", radius);
  }

  @Override
  public Node value(Node x) {
    return Constraints.infiniteIfPositive(x.norm().plus(-radius * (1 + Constraints.ROUNDING)));
  }

  @Override
  public Node prox(Node point, Node step) {
    if (!step.isScalar()) {
      throw new Refusal(
          "the proximal map of a ball takes one step size, but the method gives one for each entry",
          "the plain projection is `prox(point, 1)`");
    }
    Node length = point.norm();
    Node limit = Node.constant(radius);
    return point.times(Node.apply(Op.LESS, limit, length).select(limit.over(length), Node.ONE));
  }
}
