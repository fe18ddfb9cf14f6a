package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.Vectors;

/**
 * The penalty weight * sum(|x|).
 *
 * @param sparesLast whether the last entry is left out of the sum, as an intercept is
 */
public record L1(double weight, boolean sparesLast) implements Penalty {
  public L1 {
    ProblemArguments.size("weight", weight);
  }

  public L1(double weight) {
    this(weight, false);
  }

  /** The factor on each entry. */
  public double[] weights(int dim) {
    return Vectors.followedBy(Vectors.filled(dim - 1, weight), sparesLast ? 0 : weight);
  }

  private Node weights(Node x) {
    return sparesLast ? Node.data(weights(x.size())) : Node.constant(weight);
  }

  @Override
  public Node value(Node x) {
    return (sparesLast ? x.slice(0, x.size() - 1) : x).map(Op.ABS).sum().times(weight);
  }

  @Override
  public Node prox(Node point, Node step) {
    Node reach = step.times(weights(point));
    return point.minus(Node.apply(Op.MAX, reach.map(Op.NEGATE), Node.apply(Op.MIN, point, reach)));
  }

  @Override
  public Node shortestSlope(Node x, Node gradient) {
    return Node.apply(Op.EQUAL, x, Node.ZERO)
        .select(prox(gradient, Node.ONE), gradient.plus(x.map(Op.SIGN).times(weights(x))));
  }
}
