package dev.mom.problem.penalty;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.Vectors;
import dev.mom.problem.Penalty;
import dev.mom.problem.convexity.Convexity;
import dev.mom.work.Budget;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * A user's own penalty.
 *
 * @param declaredConvex whether the user says so, where the formula may not show it
 */
public record GraphPenalty(
    int dim, UnaryOperator<Node> formula, BinaryOperator<Node> map, boolean declaredConvex)
    implements Penalty {
  /** Over a step this short, the proximal map only projects onto the set where f is finite. */
  private static final double NO_STEP = 1e-100;

  /** Pulls a projected point inside a set around 0 by more than a norm's rounding. */
  private static final double INWARD = 1 - 1e-14;

  /** The proximal map is tested at pairs of points of sizes from 2^-20 to 2^20. */
  private static final int LARGEST_EXPONENT = 20;

  /** What a host's float32 arithmetic may add to the distance of two results. */
  private static final double HOST_ROUNDING = 1e-6;

  /** Where the formula is infinite only by rounding, it is taken at a point just inside. */
  @Override
  public Node value(Node x) {
    Node nearest = prox(x, Node.constant(NO_STEP));
    Node inside = Node.apply(Op.MIN, formula.apply(nearest), formula.apply(nearest.times(INWARD)));
    Node slack = Constraints.largestSize(x).times(Constraints.ROUNDING);
    Node isNear = Node.apply(Op.LESS_OR_EQUAL, Constraints.largestSize(x.minus(nearest)), slack);
    Node own = formula.apply(x);
    Node isInfinite = Node.apply(Op.EQUAL, own, Node.constant(Double.POSITIVE_INFINITY));
    return isInfinite.times(isNear).select(inside, own);
  }

  @Override
  public Node prox(Node point, Node step) {
    return map.apply(point, step);
  }

  /** A formula of 0 is convex, but its proximal map may project onto a set that is not. */
  @Override
  public boolean isConvex(Budget budget) {
    Node x = Node.input(dim);
    return (declaredConvex || Convexity.of(formula.apply(x), x, budget).isConvex())
        && !movesPointsApart(budget);
  }

  /** The proximal map of a convex function never does. */
  private boolean movesPointsApart(Budget budget) {
    Node x = Node.input(dim);
    UnaryOperator<double[]> prox = new CompiledFunction(x, prox(x, Node.ONE)).prepare(budget);
    SplittableRandom random = new SplittableRandom(1);
    for (int exponent = -LARGEST_EXPONENT; exponent <= LARGEST_EXPONENT; exponent++) {
      double size = Math.scalb(1.0, exponent);
      double[] first = random.doubles(dim, -size, size).toArray();
      double[] second = random.doubles(dim, -size, size).toArray();
      double[] image = prox.apply(first.clone());
      double rounding = HOST_ROUNDING * (Vectors.norm(image) + Vectors.norm(first));
      Vectors.addScaled(-1, prox.apply(second), image);
      Vectors.addScaled(-1, second, first);
      if (Vectors.norm(image) > Vectors.norm(first) + rounding) {
        return true;
      }
    }
    return false;
  }
}
