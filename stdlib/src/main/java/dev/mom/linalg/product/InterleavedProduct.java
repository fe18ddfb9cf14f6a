package dev.mom.linalg.product;

import dev.mom.graph.Operator;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import java.util.Arrays;

/** Multiplies a matrix by the vectors of several paths at once, with the paths in vector lanes. */
final class InterleavedProduct implements Operator.Code {
  private static final int ROWS_PER_POLL = 256;

  private final int paths;
  private final Budget budget;

  /** Each row's nonzero entries, and where the lanes that they multiply begin. */
  private final double[][] weights;

  private final int[][] starts;
  private final double[] lanes;
  private final LoopChoice choice = new LoopChoice();

  InterleavedProduct(Matrix matrix, int paths, Budget budget) {
    this.paths = paths;
    this.budget = budget;
    budget.reserve(12 * matrix.stored());
    weights = new double[matrix.rows()][];
    starts = new int[matrix.rows()][];
    lanes = Matrices.allocate(matrix.columns(), paths, budget);
    int[] counts = new int[matrix.rows()];
    matrix.forEachStored(budget, (row, column, entry) -> counts[row] += entry == 0 ? 0 : 1);
    Arrays.setAll(weights, row -> new double[counts[row]]);
    Arrays.setAll(starts, row -> new int[counts[row]]);
    Arrays.fill(counts, 0);
    matrix.forEachStored(
        budget,
        (row, column, entry) -> {
          if (entry != 0) {
            weights[row][counts[row]] = entry;
            starts[row][counts[row]++] = column * paths;
          }
        });
  }

  @Override
  public void apply(double[] memory, int[] arguments, int result) {
    System.arraycopy(memory, arguments[0], lanes, 0, lanes.length);
    Arrays.fill(memory, result, result + weights.length * paths, 0);
    for (int i = 0; i < weights.length; i++) {
      if (i % ROWS_PER_POLL == ROWS_PER_POLL - 1) {
        budget.poll();
      }
      int count = weights[i].length;
      choice
          .forRows(count, paths)
          .addRows(lanes, starts[i], count, paths, weights[i], memory, result + i * paths);
    }
  }
}
