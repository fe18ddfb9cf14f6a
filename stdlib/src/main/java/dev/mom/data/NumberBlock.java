package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table's numbers, row after row in one array.
 *
 * <p>A large table and a dataset made from it would need twice the memory. So the first dataset
 * that takes most of the columns unscaled takes over the array, and the table reads them from
 * there.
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

  /** Some distinct columns, all finite, as prepared features. */
  synchronized DenseMatrix features(int[] slots, Preparation preparation, Budget budget) {
    int width = preparation.width(slots.length);
    Preparation.Rows source =
        (row, into) -> {
          for (int at = 0; at < slots.length; at++) {
            into[at] = read(row, slots[at]);
          }
        };
    if (sharedColumns != null
        || preparation.standardize()
        || (long) rows * width < SMALLEST_SHARED
        || width > stride
        || 2 * slots.length < stride) {
      return preparation.matrix(source, rows, slots.length, budget);
    }
    share(source, slots, width, budget);
    return new DenseMatrix(rows, width, entries);
  }

  /** Rearranges the array into the features. Whatever can fail comes before the first change. */
  private void share(Preparation.Rows source, int[] slots, int width, Budget budget) {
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
    double[] values = new double[width];
    Arrays.fill(values, 1);
    // A prepared row is no wider than its source, so it never reaches a row still to be read.
    for (int row = 0; row < rows; row++) {
      source.read(row, values);
      System.arraycopy(values, 0, entries, row * width, width);
    }
    Arrays.fill(entries, rows * width, entries.length, 0);
    sharedColumns = columns;
  }
}
