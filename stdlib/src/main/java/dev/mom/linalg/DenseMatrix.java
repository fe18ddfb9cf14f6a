package dev.mom.linalg;

import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * A matrix that stores every entry, row after row. The array is shared, so it must not be changed.
 * It may go on past the last row, in zeros.
 */
@SuppressWarnings("ArrayRecordComponent") // Arrays are compared by identity.
public record DenseMatrix(int rows, int columns, double[] entries) implements Matrix {

  @Override
  public double get(int row, int column) {
    return entries[row * columns + column];
  }

  @Override
  public double[] row(int row) {
    return Arrays.copyOfRange(entries, row * columns, (row + 1) * columns);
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
