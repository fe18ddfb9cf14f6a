package dev.mom.problem.objective;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.Ridge;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The Hessian of least squares under a ridge that may leave some entries free. */
final class RidgeGram {
  private RidgeGram() {}

  /**
   * X'X / n plus a multiple of the ridge. With free entries it is plain least squares on longer
   * data, where each entry under the ridge gets a row that pulls it to 0.
   */
  static GramMatrix of(
      Matrix features, double[] targets, Ridge ridge, double multiple, Budget budget) {
    if (ridge.coversAll()) {
      return new GramMatrix(features, targets, multiple * ridge.weight());
    }
    int[] covered = IntStream.range(0, features.columns()).filter(j -> !ridge.isFree(j)).toArray();
    int rows = features.rows();
    int all = rows + covered.length;
    double stretch = Math.sqrt((double) all / rows);
    double[] entries = Matrices.allocate(1, features.stored() + covered.length, budget);
    budget.reserve((long) Integer.BYTES * entries.length);
    int[] columns = new int[entries.length];
    int[] starts = new int[all + 1];
    int[] size = {0};
    features.forEachStored(
        budget,
        (row, column, entry) -> {
          columns[size[0]] = column;
          entries[size[0]++] = stretch * entry;
          starts[row + 1]++;
        });
    for (int i = 0; i < covered.length; i++) {
      columns[size[0] + i] = covered[i];
      entries[size[0] + i] = Math.sqrt(multiple * ridge.weight() * all);
      starts[rows + i + 1] = 1;
    }
    for (int row = 0; row < all; row++) {
      starts[row + 1] += starts[row];
    }
    Matrix stacked = new SparseMatrix(features.columns(), starts, columns, entries);
    double[] stretched = new double[all];
    Arrays.setAll(stretched, row -> row < rows ? stretch * targets[row] : 0);
    return new GramMatrix(stacked, stretched, 0);
  }
}
