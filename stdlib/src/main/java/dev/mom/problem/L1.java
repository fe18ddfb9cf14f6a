package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.graph.Op;

/** The penalty weight * sum(|x|). */
public record L1(double weight) implements Penalty {
  public L1 {
    Require.size("weight", weight);
  }

  @Override
  public Node value(Node x) {
    return x.map(Op.ABS).sum().times(weight);
  }

  @Override
  public Node prox(Node point, Node step) {
    Node reach = step.times(weight);
    return point.minus(Node.apply(Op.MAX, reach.map(Op.NEGATE), Node.apply(Op.MIN, point, reach)));
  }

  @Override
  public Node shortestSlope(Node x, Node gradient) {
    return Node.apply(Op.EQUAL, x, Node.ZERO)
        .select(prox(gradient, Node.ONE), gradient.plus(x.map(Op.SIGN).times(weight)));
  }
}
