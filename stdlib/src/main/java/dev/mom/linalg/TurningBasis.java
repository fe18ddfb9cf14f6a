package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.Workers;
import java.util.function.Consumer;

/**
 * Orthonormal rows that are reflected and then rotated into eigenvectors. They are cut into panels
 * of columns, each of which stays in the cache, and on one thread, through many rotations.
 */
final class TurningBasis implements SymmetricEigen.Rotations {
  private static final int PANEL_WIDTH = 256;
  private static final int WAITING_PER_ROW = 32;

  private final int size;
  private final Budget budget;
  private final double[][][] panels;
  private final int[] places;
  private final double[] cosines;
  private final double[] sines;
  private int waiting;

  /** The product of the reflections I - v v', where the k-th v has k entries. */
  TurningBasis(double[][] reflections, Budget budget) {
    this.budget = budget;
    size = reflections.length;
    budget.reserve(8L * size * size + 20L * WAITING_PER_ROW * size);
    panels = new double[(size + PANEL_WIDTH - 1) / PANEL_WIDTH][][];
    for (int panel = 0; panel < panels.length; panel++) {
      int from = start(panel);
      panels[panel] = new double[size][start(panel + 1) - from];
      for (int column = from; column < start(panel + 1); column++) {
        panels[panel][column][column - from] = 1;
      }
    }
    places = new int[WAITING_PER_ROW * size];
    cosines = new double[places.length];
    sines = new double[places.length];
    onEachPanel(panel -> reflect(reflections, panel));
  }

  private int start(int panel) {
    return panel * size / panels.length;
  }

  private void onEachPanel(Consumer<double[][]> work) {
    Workers.run(budget.threads(), panels.length, () -> panel -> work.accept(panels[panel]));
  }

  private void reflect(double[][] reflections, double[][] panel) {
    for (int k = size - 1; k > 0; k--) {
      budget.poll();
      double[] v = reflections[k];
      double[] along = Vectors.combination(v, panel);
      for (int i = 0; i < k; i++) {
        Vectors.addScaled(-v[i], along, panel[i]);
      }
    }
  }

  @Override
  public void rotate(int row, double cos, double sin) {
    places[waiting] = row;
    cosines[waiting] = cos;
    sines[waiting] = sin;
    if (++waiting == places.length) {
      catchUp();
    }
  }

  private void catchUp() {
    onEachPanel(
        panel -> {
          budget.poll();
          for (int i = 0; i < waiting; i++) {
            Vectors.rotate(cosines[i], sines[i], panel[places[i]], panel[places[i] + 1]);
          }
        });
    waiting = 0;
  }

  double[][] rows() {
    catchUp();
    budget.reserve(8L * size * size);
    double[][] rows = new double[size][size];
    for (int panel = 0; panel < panels.length; panel++) {
      for (int row = 0; row < size; row++) {
        double[] piece = panels[panel][row];
        System.arraycopy(piece, 0, rows[row], start(panel), piece.length);
      }
    }
    return rows;
  }
}
