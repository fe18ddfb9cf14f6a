package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.Workers;

/** Multiplies large dense matrices, a tile of the right one at a time, which stays in the cache. */
final class TiledProduct {
  private static final int TILE_ROWS = 64;
  private static final int MOST_TILE_COLUMNS = 512;

  /** The left rows that share one copy of a tile. */
  private static final int BAND = 64;

  private final DenseMatrix left;
  private final DenseMatrix right;
  private final double[] product;
  private final int width;
  private final double[][] tile;
  private final double[] sums;

  private TiledProduct(DenseMatrix left, DenseMatrix right, double[] product, int width) {
    this.left = left;
    this.right = right;
    this.product = product;
    this.width = width;
    tile = new double[TILE_ROWS][width];
    sums = new double[width];
  }

  /** Whether enough rows share a tile to repay its copy, and the tile's rows are long enough. */
  static boolean pays(DenseMatrix left, DenseMatrix right) {
    return Math.min(left.rows(), right.columns()) >= BAND;
  }

  /** Adds the product to an array, row after row. */
  static void add(DenseMatrix left, DenseMatrix right, double[] product, Budget budget) {
    int panels = (right.columns() - 1) / MOST_TILE_COLUMNS + 1;
    int width = (right.columns() - 1) / panels + 1;
    int bands = (left.rows() - 1) / BAND + 1;
    Workers.run(
        budget.threads(),
        panels * bands,
        () -> {
          TiledProduct own = new TiledProduct(left, right, product, width);
          return task -> own.fill(task % bands * BAND, task / bands * width, budget);
        });
  }

  private void fill(int firstRow, int column, Budget budget) {
    int inner = right.rows();
    int columns = right.columns();
    int length = Math.min(width, columns - column);
    for (int from = 0; from < inner; from += TILE_ROWS) {
      budget.poll();
      int count = Math.min(TILE_ROWS, inner - from);
      for (int k = 0; k < count; k++) {
        System.arraycopy(right.entries(), (from + k) * columns + column, tile[k], 0, length);
      }
      for (int row = firstRow; row < Math.min(left.rows(), firstRow + BAND); row++) {
        System.arraycopy(product, row * columns + column, sums, 0, length);
        Vectors.addCombination(left.entries(), row * inner + from, tile, count, sums);
        System.arraycopy(sums, 0, product, row * columns + column, length);
      }
    }
  }
}
