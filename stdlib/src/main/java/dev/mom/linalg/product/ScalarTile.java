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
    moveTo(row, depth, column, width);
    for (int k = 0; k < depth; k++) {
      System.arraycopy(right.arrays[row + k], right.starts[row + k] + column, rows[k], 0, width);
    }
  }

  @Override
  public void loadTransposed(MatrixView columns, int row, int depth, int column, int width) {
    moveTo(row, depth, column, width);
    for (int j = 0; j < width; j++) {
      double[] source = columns.arrays[column + j];
      int start = columns.starts[column + j] + row;
      for (int k = 0; k < depth; k++) {
        rows[k][j] = source[start + k];
      }
    }
  }

  private void moveTo(int row, int depth, int column, int width) {
    this.firstRow = row;
    this.depth = depth;
    this.column = column;
    if (sums.length != width) {
      sums = new double[width];
    }
    if (rows.length < depth || rows[0].length < width) {
      int longest = rows.length == 0 ? width : Math.max(width, rows[0].length);
      rows = new double[Math.max(depth, rows.length)][longest];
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
