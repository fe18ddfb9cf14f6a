package dev.mom.simulation;

import dev.mom.work.Budget;
import java.util.Arrays;

/** Gathers the mean and the quantiles over the paths, for each traced step. */
final class EnsembleTrace {
  private static final double[] LEVELS = {0.05, 0.25, 0.5, 0.75, 0.95};

  private final long steps;
  private final int paths;
  private final long stride;
  private final double[] sums;
  private final Quantiles[] quantiles;

  EnsembleTrace(Ensemble.Options options, Budget budget) {
    steps = options.steps();
    paths = options.paths();
    stride = Trace.strideFor(steps);
    int rows = (int) ((steps + stride - 1) / stride) + 1;
    budget.reserve(rows * Quantiles.bytes(paths));
    sums = new double[rows];
    quantiles = new Quantiles[rows];
    Arrays.setAll(quantiles, row -> new Quantiles(paths));
  }

  int rows() {
    return sums.length;
  }

  long stepOf(int row) {
    return Math.min(row * stride, steps);
  }

  /** Adds the first {@code count} paths of a block, whose values are by row and by lane. */
  void add(double[][] block, int count) {
    int[] bins = new int[count];
    for (int row = 0; row < block.length; row++) {
      for (int lane = 0; lane < count; lane++) {
        sums[row] += block[row][lane];
      }
      quantiles[row].add(block[row], count, bins);
    }
  }

  Trace finish() {
    Trace trace = new Trace("k", "mean", "q05", "q25", "median", "q75", "q95");
    for (int row = 0; row < rows(); row++) {
      double[] cells = new double[2 + LEVELS.length];
      cells[0] = (double) stepOf(row);
      cells[1] = sums[row] / paths;
      System.arraycopy(quantiles[row].at(LEVELS), 0, cells, 2, LEVELS.length);
      trace.add(cells);
    }
    return trace;
  }
}
