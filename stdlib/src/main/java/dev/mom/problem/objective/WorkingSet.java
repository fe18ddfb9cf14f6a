package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.RadixSort;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.Ridge;
import dev.mom.problem.minimum.Optimum;
import dev.mom.problem.penalty.EntrywisePenalty;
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
  private final double[] weights;
  private final Ridge ridge;
  private final Budget budget;
  private final BitSet chosen = new BitSet();
  private final double[] x;

  WorkingSet(LinearRegression squares, EntrywisePenalty l1, Budget budget) {
    data = squares.data();
    weights = EntrywisePenalty.entries(l1.weight(), squares.dim());
    ridge = squares.loss().ridge();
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
    Ridge narrowRidge =
        Arrays.stream(columns).anyMatch(ridge::isFree)
            ? Ridge.except(i -> ridge.isFree(columns[i]), ridge.weight(), columns.length, budget)
            : Ridge.of(ridge.weight());
    double[] start = Arrays.stream(columns).mapToDouble(j -> x[j]).toArray();
    Node narrowWeights = Node.data(Arrays.stream(columns).mapToDouble(j -> weights[j]).toArray());
    Dataset narrow = new Dataset(features, data.targets());
    return new PenalizedModel(
            new LinearRegression(narrow, narrowRidge, start, budget),
            EntrywisePenalty.l1(narrowWeights))
        .solveFrom(start, budget);
  }
}
