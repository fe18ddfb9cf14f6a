package dev.mom.data;

import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;

/** Collects a sparse matrix's entries in any order. */
final class SparseEntries {
  private final Budget budget;
  private int[] rows = {};
  private int[] columns = {};
  private double[] values = {};
  private int size;

  SparseEntries(Budget budget) {
    this.budget = budget;
  }

  void add(int row, int column, double value) {
    if (size == values.length) {
      int capacity = Sizes.grown(size, 2 * Integer.BYTES + Double.BYTES, budget);
      rows = Arrays.copyOf(rows, capacity);
      columns = Arrays.copyOf(columns, capacity);
      values = Arrays.copyOf(values, capacity);
    }
    rows[size] = row;
    columns[size] = column;
    values[size++] = value;
  }

  int size() {
    return size;
  }

  /** A column that occurs twice among the entries from `first` on, or -1. */
  int repeatedColumn(int first) {
    int[] sorted = Arrays.copyOfRange(columns, first, size);
    Arrays.sort(sorted);
    for (int at = 1; at < sorted.length; at++) {
      if (sorted[at] == sorted[at - 1]) {
        return sorted[at];
      }
    }
    return -1;
  }

  void shiftColumns(int shift) {
    for (int at = 0; at < size; at++) {
      columns[at] += shift;
    }
  }

  /** Adds the mirror image of each entry off the diagonal, times a sign. */
  void mirror(int sign) {
    for (int at = 0, given = size; at < given; at++) {
      if (rows[at] != columns[at]) {
        add(columns[at], rows[at], sign * values[at]);
      }
    }
  }

  /** The matrix, in which entries at one place are summed in the order given. */
  SparseMatrix matrix(int rowCount, int columnCount) {
    budget.reserve((rowCount + 1L) * Integer.BYTES + size * 20L);
    int[] starts = new int[rowCount + 1];
    for (int at = 0; at < size; at++) {
      starts[rows[at]]++;
    }
    for (int row = 0; row < rowCount; row++) {
      starts[row + 1] += starts[row];
    }
    // A key sorts by column and remembers its entry. Filling backward turns ends into starts.
    long[] keys = new long[size];
    for (int at = size - 1; at >= 0; at--) {
      keys[--starts[rows[at]]] = (long) columns[at] << Integer.SIZE | at;
    }
    int[] indices = new int[size];
    double[] sums = new double[size];
    int kept = 0;
    for (int row = 0; row < rowCount; row++) {
      if (row % 1024 == 0) {
        budget.poll();
      }
      int from = starts[row];
      Arrays.sort(keys, from, starts[row + 1]);
      starts[row] = kept;
      for (int at = from; at < starts[row + 1]; at++) {
        int column = (int) (keys[at] >> Integer.SIZE);
        if (at == from || indices[kept - 1] != column) {
          indices[kept++] = column;
        }
        sums[kept - 1] += values[(int) keys[at]];
      }
    }
    starts[rowCount] = kept;
    return kept == size
        ? new SparseMatrix(columnCount, starts, indices, sums)
        : new SparseMatrix(
            columnCount, starts, Arrays.copyOf(indices, kept), Arrays.copyOf(sums, kept));
  }
}
