package dev.mom.linalg.product;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;

/** A tile in plain Java. */
final class ScalarTile implements Tile {
  private double[][] rows = {};
  private double[] sums = {};
  private int firstRow;
  private int depth;
  private int column;

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void load(MatrixView right, int row, int depth, int column, int width) {
    this.firstRow = row;
    this.depth = depth;
    this.column = column;
    if (rows.length < depth || sums.length != width) {
      rows = new double[depth][width];
      sums = new double[width];
    }
    for (int k = 0; k < depth; k++) {
      System.arraycopy(right.arrays[row + k], right.starts[row + k] + column, rows[k], 0, width);
    }
  }

  @Override
  public void addTo(MatrixView product, MatrixView left, int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row++) {
      double[] weights = left.arrays[row];
      int at = left.starts[row] + firstRow;
      System.arraycopy(product.arrays[row], product.starts[row] + column, sums, 0, sums.length);
      Vectors.addFused(weights, at, rows, depth, sums);
      System.arraycopy(sums, 0, product.arrays[row], product.starts[row] + column, sums.length);
    }
  }
}
