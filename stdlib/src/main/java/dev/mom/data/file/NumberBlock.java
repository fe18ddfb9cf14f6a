package dev.mom.data.file;

import dev.mom.data.DataLimits;
import dev.mom.data.Preparation;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table's numbers, row after row in one array.
 *
 * <p>A large table and a dataset made from it would need twice the memory. So the first dataset
 * that takes most of the columns takes over the array, and the table reads them from there.
 */
final class NumberBlock {
  /** In numbers. Below these 32 MB, a copy costs too little to avoid. */
  private static final int SMALLEST_SHARED = 1 << 22;

  private final int rows;
  private final int stride;
  private final double[] entries;
  private IntToDoubleFunction @Nullable [] sharedColumns;

  NumberBlock(int rows, int stride, double[] entries) {
    this.rows = rows;
    this.stride = stride;
    this.entries = entries;
  }

  int rows() {
    return rows;
  }

  synchronized double get(int row, int slot) {
    return read(row, slot);
  }

  synchronized double[] column(int slot) {
    double[] column = new double[rows];
    Arrays.setAll(column, row -> read(row, slot));
    return column;
  }

  private double read(int row, int slot) {
    return sharedColumns == null
        ? entries[row * stride + slot]
        : sharedColumns[slot].applyAsDouble(row);
  }

  /** Some distinct columns, and after them a column of ones if that is asked for. */
  synchronized DenseMatrix features(int[] slots, boolean ones, Budget budget) {
    int width = slots.length + (ones ? 1 : 0);
    if (sharedColumns == null
        && (long) rows * width >= SMALLEST_SHARED
        && width <= stride
        && 2 * slots.length >= stride) {
      share(slots, width, budget);
      return new DenseMatrix(rows, width, entries);
    }
    double[] copy = DataLimits.allocate(rows, width, budget);
    double[] values = Vectors.filled(width, 1);
    for (int row = 0; row < rows; row++) {
      Preparation.pollAt(row, width, budget);
      copyRow(row, slots, values, copy);
    }
    return new DenseMatrix(rows, width, copy);
  }

  /** Goes through {@code values}, which ends with any ones, as the array may be this block's. */
  private void copyRow(int row, int[] slots, double[] values, double[] into) {
    for (int at = 0; at < slots.length; at++) {
      values[at] = read(row, slots[at]);
    }
    System.arraycopy(values, 0, into, row * values.length, values.length);
  }

  /** Rearranges the array into the features. Whatever can fail comes before the first change. */
  private void share(int[] slots, int width, Budget budget) {
    IntToDoubleFunction[] columns = new IntToDoubleFunction[stride];
    budget.reserve((long) rows * Double.BYTES * (stride - slots.length));
    for (int at = 0; at < slots.length; at++) {
      int feature = at;
      columns[slots[at]] = row -> entries[row * width + feature];
    }
    for (int slot = 0; slot < stride; slot++) {
      if (columns[slot] == null) {
        budget.poll();
        double[] own = column(slot);
        columns[slot] = row -> own[row];
      }
    }
    double[] values = Vectors.filled(width, 1);
    // A prepared row is no wider than its source, so it never reaches a row still to be read.
    for (int row = 0; row < rows; row++) {
      copyRow(row, slots, values, entries);
    }
    Arrays.fill(entries, rows * width, entries.length, 0);
    sharedColumns = columns;
  }
}
