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

  /** A view that is yet to be put {@link #over} some numbers. */
  public MatrixView(int rows, int columns) {
    this(new double[rows][0], columns);
  }

  /** Zeros that are only to be read, as all rows are the same array. */
  public static MatrixView zeros(int rows, int columns) {
    return new MatrixView(rows, columns).repeating(new double[columns], 0);
  }

  /** Moves every row to the entries from {@code at} on, and returns the view. */
  public MatrixView repeating(double[] entries, int at) {
    useArray(entries);
    Arrays.fill(starts, at);
    return this;
  }

  /** Moves the view to the entries that lie row after row from {@code at} on, and returns it. */
  public MatrixView over(double[] entries, int at) {
    if (arrays[0] != entries || starts[0] != at) {
      useArray(entries);
      for (int row = 0; row < starts.length; row++) {
        starts[row] = at + row * columns;
      }
    }
    return this;
  }

  private void useArray(double[] entries) {
    if (arrays[0] != entries) {
      Arrays.fill(arrays, entries);
    }
  }

  public int rows() {
    return arrays.length;
  }

  /** A copy whose rows are these columns, each in an array of its own. */
  public MatrixView transposed() {
    MatrixView copy = new MatrixView(new double[columns][rows()], rows());
    transposeInto(copy);
    return copy;
  }

  /** Copies these columns to the rows of another view. It reads four rows at a time. */
  private void transposeInto(MatrixView target) {
    int row = 0;
    for (; row + 4 <= rows(); row += 4) {
      double[] a = arrays[row];
      double[] b = arrays[row + 1];
      double[] c = arrays[row + 2];
      double[] d = arrays[row + 3];
      for (int column = 0; column < columns; column++) {
        double[] to = target.arrays[column];
        int at = target.starts[column] + row;
        to[at] = a[starts[row] + column];
        to[at + 1] = b[starts[row + 1] + column];
        to[at + 2] = c[starts[row + 2] + column];
        to[at + 3] = d[starts[row + 3] + column];
      }
    }
    for (; row < rows(); row++) {
      for (int column = 0; column < columns; column++) {
        target.arrays[column][target.starts[column] + row] = arrays[row][starts[row] + column];
      }
    }
  }
}
