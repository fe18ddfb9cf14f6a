package dev.mom.linalg;

import java.util.Arrays;

/** A rectangle of numbers whose rows lie anywhere: in one array, or each in its own. */
public final class MatrixView {
  public final double[][] arrays;
  public final int[] starts;
  public final int columns;

  /** Some rows, between two columns. Both ends are exclusive. */
  public MatrixView(double[][] rows, int fromRow, int toRow, int fromColumn, int toColumn) {
    arrays = Arrays.copyOfRange(rows, fromRow, toRow);
    starts = new int[arrays.length];
    Arrays.fill(starts, fromColumn);
    columns = toColumn - fromColumn;
  }

  /** The first columns of all rows. */
  public MatrixView(double[][] rows, int columns) {
    this(rows, 0, rows.length, 0, columns);
  }

  public MatrixView(DenseMatrix matrix) {
    columns = matrix.columns();
    arrays = new double[matrix.rows()][];
    Arrays.fill(arrays, matrix.entries());
    starts = new int[arrays.length];
    Arrays.setAll(starts, row -> row * columns);
  }

  public int rows() {
    return arrays.length;
  }

  /** A copy whose rows are these columns. */
  public MatrixView transposed() {
    double[][] copy = new double[columns][rows()];
    for (int band = 0; band < rows(); band += 16) {
      int end = Math.min(rows(), band + 16);
      for (int column = 0; column < columns; column++) {
        for (int row = band; row < end; row++) {
          copy[column][row] = arrays[row][starts[row] + column];
        }
      }
    }
    return new MatrixView(copy, rows());
  }
}
