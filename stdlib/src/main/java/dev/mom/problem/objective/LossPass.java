package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.graph.Operator;
import dev.mom.linalg.product.RowPass;
import dev.mom.problem.objective.BlockLoss.Weights;
import dev.mom.work.Budget;

/**
 * The mean loss over all rows, after its gradient if that is wanted. Several paths share one
 * reading of the rows.
 */
final class LossPass implements Operator.Code {
  /** With this many points a pass, the arithmetic takes far longer than reading the rows. */
  private static final int MOST_POINTS = 8;

  private final int dim;
  private final int paths;
  private final int points;
  private final int rows;
  private final boolean withGradient;
  private final RowPass pass;
  private final BlockLoss[] losses;

  /** Some paths' points and gradients, each in one piece. */
  private final double[] xs;

  private final double[] gradients;

  /**
   * Prepares a pass.
   *
   * @param read the data, or fewer rows with the same summed loss
   * @param rows how many rows the data has
   * @param paths 1, or a multiple of 8
   */
  LossPass(Loss loss, Dataset read, int rows, boolean withGradient, int paths, Budget budget) {
    this.paths = paths;
    this.rows = rows;
    this.withGradient = withGradient;
    dim = read.features().columns();
    points = Math.min(paths, MOST_POINTS);
    pass = new RowPass(read.features(), budget);
    Weights weights = withGradient ? Weights.SLOPES_AND_LOSS : Weights.LOSS;
    losses = BlockLoss.forWorkers(pass, loss, weights, read.targets(), 1.0 / rows, budget);
    xs = new double[paths == 1 ? 0 : points * dim];
    gradients = new double[withGradient ? xs.length : 0];
  }

  @Override
  public void apply(double[] memory, int[] arguments, int result) {
    int values = result + (withGradient ? dim * paths : 0);
    if (paths == 1) {
      memory[values] = sums(memory, arguments[0], memory, result)[0] / rows;
      return;
    }
    for (int first = 0; first < paths; first += points) {
      for (int point = 0; point < points; point++) {
        for (int j = 0; j < dim; j++) {
          xs[point * dim + j] = memory[arguments[0] + j * paths + first + point];
        }
      }
      double[] sums = sums(xs, 0, gradients, 0);
      for (int point = 0; point < points; point++) {
        memory[values + first + point] = sums[point] / rows;
        for (int j = 0; withGradient && j < dim; j++) {
          memory[result + j * paths + first + point] = gradients[point * dim + j];
        }
      }
    }
  }

  private double[] sums(double[] x, int xAt, double[] out, int outAt) {
    RowPass.Weigher weigher =
        (block, worker, point) -> {
          losses[worker].weigh(block, x, xAt + point * dim);
          return block.weights()[withGradient ? block.count() : 0];
        };
    return withGradient
        ? pass.weightedSums(points, weigher, out, outAt)
        : pass.totals(points, weigher);
  }
}
