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
  void load(MatrixView right, int row, int depth, int column, int width);

  /** The same, for a right factor whose columns are the rows of the view. */
  void loadTransposed(MatrixView columns, int row, int depth, int column, int width);

  /** Adds the loaded part's terms to some rows of the product. */
  void addTo(MatrixView product, MatrixView left, int fromRow, int toRow);
}
