package dev.mom.linalg.product;

import dev.mom.linalg.MatrixView;

/**
 * A copy of a part of a product's right factor, which stays in the cache. Each kind adds an entry's
 * terms one after another with {@link dev.mom.work.Fma}, so all give the same bits.
 */
interface Tile {
  /** The most rows that a tile holds. */
  int MOST_DEPTH = 128;

  /** Whether the code is fast by now. */
  boolean isReady();

  /** Copies {@code depth} rows of {@code width} entries, from a row and a column on. */
  void load(Factor right, int row, int depth, int column, int width);

  /** Writes some rows of the sum: the addend's, plus the loaded part's terms of the product. */
  void multiply(Factor left, MatrixView addend, MatrixView sum, int fromRow, int toRow);
}
