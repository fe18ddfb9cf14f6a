package dev.mom.linalg.product;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;

/** A tile in plain Java. */
final class ScalarTile implements Tile {
  private final double[] weights = new double[MOST_DEPTH];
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
  public void load(Factor right, int row, int depth, int column, int width) {
    moveTo(row, depth, column, width);
    for (int k = 0; k < depth; k++) {
      right.copyRow(row + k, column, width, rows[k], 0);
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
  public void multiply(Factor left, MatrixView addend, MatrixView sum, int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row++) {
      left.copyRow(row, firstRow, depth, weights, 0);
      System.arraycopy(addend.arrays[row], addend.starts[row] + column, sums, 0, sums.length);
      Vectors.addFused(weights, 0, rows, depth, sums);
      System.arraycopy(sums, 0, sum.arrays[row], sum.starts[row] + column, sums.length);
    }
  }
}
