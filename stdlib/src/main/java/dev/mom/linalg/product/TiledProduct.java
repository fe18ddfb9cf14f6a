package dev.mom.linalg.product;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.MatrixView;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Simd;

/** Multiplies large dense matrices, a {@link Tile} of the right one at a time. */
public final class TiledProduct {
  private static final int TILE_ROWS = 128;

  /** Tiles are cut at multiples of this, which the vector code of any width fills. */
  private static final int STRIP = 24;

  private static final int MOST_STRIPS = 16;

  /** The left rows that share one copy of a tile. */
  private static final int BAND = 256;

  /** Less does not repay waking another thread. */
  private static final double OPERATIONS_TO_SHARE = 4e6;

  private TiledProduct() {}

  /** Whether enough rows share a tile to repay its copy, and the tile's rows are long enough. */
  static boolean pays(DenseMatrix left, DenseMatrix right) {
    return Math.min(left.rows(), right.columns()) >= 64;
  }

  /** The product, in new rows. */
  public static double[][] of(MatrixView left, MatrixView right, Budget budget) {
    budget.reserve(8L * left.rows() * right.columns);
    double[][] product = new double[left.rows()][right.columns];
    add(left, right, new MatrixView(product, right.columns), budget);
    return product;
  }

  /** Adds the product to entries that are in neither factor. */
  public static void add(MatrixView left, MatrixView right, MatrixView product, Budget budget) {
    double operations = 2.0 * left.rows() * right.rows() * right.columns;
    if (operations == 0) {
      return;
    }
    boolean vectors = Simd.pays(operations);
    // An entry's sum does not depend on the cuts, so they may follow the number of threads.
    int threads = operations < OPERATIONS_TO_SHARE ? 1 : budget.threads();
    int strips = parts(right.columns, STRIP);
    int panels = parts(strips, MOST_STRIPS);
    int width = parts(strips, panels) * STRIP;
    int fewestBands = parts(left.rows(), BAND);
    int bands = panels * fewestBands < 4 * threads ? roundUp(fewestBands, threads) : fewestBands;
    int height = roundUp(parts(left.rows(), bands), 4);
    ParallelTasks.run(
        threads,
        parts(right.columns, width) * bands,
        () -> {
          Tile scalar = new ScalarTile();
          Tile best = vectors ? LoopChoice.vectorCode("VectorTile", Tile.class) : scalar;
          return task -> {
            int row = task % bands * height;
            int column = task / bands * width;
            int length = Math.min(width, right.columns - column);
            for (int k = 0; k < right.rows() && row < left.rows(); k += TILE_ROWS) {
              budget.poll();
              Tile tile = best.isReady() ? best : scalar;
              tile.load(right, k, Math.min(TILE_ROWS, right.rows() - k), column, length);
              tile.addTo(product, left, row, Math.min(left.rows(), row + height));
            }
          };
        });
  }

  private static int parts(int whole, int part) {
    return (whole - 1) / part + 1;
  }

  private static int roundUp(int count, int unit) {
    return parts(count, unit) * unit;
  }
}
