package dev.mom.linalg;

import dev.mom.work.Budget;
import java.util.Arrays;

/** A matrix that stores every entry, row after row. */
public final class DenseMatrix implements Matrix {
  private final int rows;
  private final int columns;
  private final double[] entries;

  /** Takes over the array. */
  public DenseMatrix(int rows, int columns, double[] entries) {
    this.rows = rows;
    this.columns = columns;
    this.entries = entries;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public double get(int row, int column) {
    return entries[row * columns + column];
  }

  @Override
  public double[] row(int row) {
    return Arrays.copyOfRange(entries, row * columns, (row + 1) * columns);
  }

  /**
   * The matrix's own array, which must not be changed. It may go on past the last row, in zeros.
   */
  public double[] entries() {
    return entries;
  }

  @Override
  public long stored() {
    return (long) rows * columns;
  }

  @Override
  public void forEachStored(Budget budget, EntryVisitor visitor) {
    for (int row = 0; row < rows; row++) {
      if (columns > 256 || row % 256 == 0) {
        budget.poll();
      }
      for (int column = 0; column < columns; column++) {
        visitor.visit(row, column, entries[row * columns + column]);
      }
    }
  }
}
