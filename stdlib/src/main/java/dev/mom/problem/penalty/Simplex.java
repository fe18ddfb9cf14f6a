package dev.mom.problem.penalty;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.problem.Penalty;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;

/** The constraint that no entry is negative, and that the entries add up to a total. */
public record Simplex(double total) implements Penalty {
  public Simplex {
    if (!(total > 0 && Double.isFinite(total))) {
      throw Refusal.ofArgument("total", "`total` must be finite and above 0");
    }
  }

  @Override
  public Node value(Node x) {
    Node miss = x.sum().plus(-total).map(Op.ABS);
    Node excess = Node.apply(Op.MAX, miss, x.extreme(Op.MIN).map(Op.NEGATE));
    double slack = total * (Constraints.ROUNDING + x.size() * Math.ulp(1.0));
    return Constraints.infiniteIfPositive(excess.plus(-slack));
  }

  /** The projection is max(point - level * step, 0), at the level that gives the total. */
  @Override
  public Node prox(Node point, Node step) {
    Node steps = step.isScalar() ? Node.ONE : step;
    Node levels = point.over(steps);
    // Measured from the highest level, the total is not lost in the rounding of a distant point.
    Node depths = levels.minus(levels.extreme(Op.MAX));
    Node level = Node.call(new Level(total), Shape.NUMBER, depths, steps);
    return Node.apply(Op.MAX, depths.minus(level), Node.ZERO).times(steps);
  }

  /**
   * Michelot's method: finds the level at which the entries still in play add up to the total,
   * drops those below it, and repeats. A few passes are usual.
   */
  private record Level(double total) implements Operator {
    private static final int USUAL_PASSES = 5;

    /** A pass over fewer entries is too short to poll the budget for. */
    private static final int LONG_PASS = 4096;

    @Override
    public Code prepare(Node call, Budget budget) {
      int size = call.argument(0).size();
      int stride = call.argument(1).isScalar() ? 0 : 1;
      return (memory, arguments, result) -> {
        double level = stride == 0 ? -total : Double.NEGATIVE_INFINITY;
        int count = Integer.MAX_VALUE;
        int before;
        do {
          if (size > LONG_PASS) {
            budget.poll();
          }
          before = count;
          count = 0;
          double sum = 0;
          double steps = 0;
          for (int i = 0; i < size; i++) {
            double depth = memory[arguments[0] + i];
            if (depth > level) {
              double step = memory[arguments[1] + i * stride];
              sum += step * depth;
              steps += step;
              count++;
            }
          }
          level = (sum - total) / steps;
        } while (count < before);
        memory[result] = level;
      };
    }

    @Override
    public double cost(Node call) {
      return 3.0 * USUAL_PASSES * call.argument(0).size();
    }
  }
}
