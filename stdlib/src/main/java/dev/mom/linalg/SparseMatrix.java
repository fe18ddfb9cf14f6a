package dev.mom.linalg;

import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * A matrix in compressed rows. The arrays that it takes and returns must not be changed.
 *
 * @param rowStarts where each row begins in the other two arrays, and where the last one ends
 * @param columnIndices rising within each row
 */
@SuppressWarnings("ArrayRecordComponent") // Arrays are compared by identity.
public record SparseMatrix(int columns, int[] rowStarts, int[] columnIndices, double[] entries)
    implements Matrix {

  @Override
  public int rows() {
    return rowStarts.length - 1;
  }

  @Override
  public double get(int row, int column) {
    int at = Arrays.binarySearch(columnIndices, rowStarts[row], rowStarts[row + 1], column);
    return at < 0 ? 0 : entries[at];
  }

  @Override
  public double[] row(int row) {
    double[] dense = new double[columns];
    for (int at = rowStarts[row]; at < rowStarts[row + 1]; at++) {
      dense[columnIndices[at]] = entries[at];
    }
    return dense;
  }

  @Override
  public long stored() {
    return rowStarts[rows()];
  }

  @Override
  public void forEachStored(Budget budget, EntryVisitor visitor) {
    for (int row = 0; row < rows(); row++) {
      for (int at = rowStarts[row]; at < rowStarts[row + 1]; at++) {
        if ((at & 0xffff) == 0) {
          budget.poll();
        }
        visitor.visit(row, columnIndices[at], entries[at]);
      }
    }
  }
}
