package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.RadixSort;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.L1;
import dev.mom.problem.minimum.Optimum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Solves a wide lasso on a few of its columns, and adds those that the slope would pull away from 0
 * until there are none. Most columns never enter.
 */
final class WorkingSet {
  private static final int FEWEST_ADDED = 32;

  private final Dataset data;
  private final double weight;
  private final double[] weights;
  private final double ridge;
  private final Budget budget;
  private final BitSet chosen = new BitSet();
  private final double[] x;

  WorkingSet(Dataset data, L1 penalty, double ridge, Budget budget) {
    this.data = data;
    weight = penalty.weight();
    weights = penalty.weights(data.features().columns());
    this.ridge = ridge;
    this.budget = budget;
    x = Matrices.allocate(1, data.features().columns(), budget);
  }

  /** Unknown where it would take most of the columns, or where a solve fails. */
  Optimum solve() {
    Optimum optimum = Optimum.UNKNOWN;
    while (addColumns()) {
      int[] columns = chosen.stream().toArray();
      if (2 * columns.length > x.length) {
        return Optimum.UNKNOWN;
      }
      Optimum narrow = onColumns(columns);
      if (narrow.minimizer().isEmpty()) {
        return Optimum.UNKNOWN;
      }
      for (int i = 0; i < columns.length; i++) {
        x[columns[i]] = narrow.minimizer().get()[i];
      }
      optimum = Optimum.at(x, narrow.minimum().orElseThrow());
    }
    return optimum;
  }

  /** Adds the steepest columns, about as many as are in use. False if none is steep enough. */
  private boolean addColumns() {
    double[] residuals = Matrices.times(data.features(), x, budget);
    Vectors.addScaled(-1, data.targets(), residuals);
    double[] slacks = Matrices.times(residuals, data.features(), budget);
    Arrays.setAll(
        slacks, j -> chosen.get(j) ? 0 : weights[j] - Math.abs(slacks[j]) / residuals.length);
    long most = Math.max(FEWEST_ADDED, Arrays.stream(x).filter(entry -> entry != 0).count());
    int[] order = RadixSort.of(slacks, budget);
    for (int i = 0; i < most && i < order.length && slacks[order[i]] < 0; i++) {
      chosen.set(order[i]);
    }
    return slacks[order[0]] < 0;
  }

  private Optimum onColumns(int[] columns) {
    int[] starts = new int[x.length + 1];
    for (int j = 0; j < x.length; j++) {
      starts[j + 1] = starts[j] + (chosen.get(j) ? 1 : 0);
    }
    int[] places = new int[columns.length];
    Arrays.setAll(places, i -> i);
    Matrix picker =
        new SparseMatrix(places.length, starts, places, Vectors.filled(places.length, 1));
    Matrix features = Matrices.times(data.features(), picker, budget);
    boolean sparesLast = weights[columns[columns.length - 1]] == 0;
    return new Lasso(new Dataset(features, data.targets()), new L1(weight, sparesLast), ridge)
        .solveFrom(Arrays.stream(columns).mapToDouble(j -> x[j]).toArray(), budget);
  }
}
