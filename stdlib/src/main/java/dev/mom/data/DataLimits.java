package dev.mom.data;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;

/** The limits on the size of data. */
public final class DataLimits {
  /** Rows or columns of a sparse matrix. Each costs memory even when it holds no entry. */
  public static final int MAX_SIDE = 100_000_000;

  /** Stored numbers, which must fit one array. */
  public static final int MAX_ENTRIES = 2_000_000_000;

  /** Columns of a CSV file. */
  public static final int MAX_COLUMNS = 1_000_000;

  private DataLimits() {}

  /** Zeros for a dense matrix, if the limit and the budget allow them. */
  public static double[] allocate(long rows, long columns, Budget budget) {
    if (rows * columns > MAX_ENTRIES) {
      throw new Refusal(
          rows
              + " rows of "
              + columns
              + " numbers are past the limit of "
              + MAX_ENTRIES
              + " numbers");
    }
    budget.reserve(rows * columns * Double.BYTES);
    return new double[(int) (rows * columns)];
  }

  public static void requireStorable(long numbers) {
    if (numbers > MAX_ENTRIES) {
      throw new Refusal("the data is past the limit of " + MAX_ENTRIES + " numbers");
    }
  }

  /** The next capacity of an array that is full. Growth follows the data, never a header. */
  public static int grown(int capacity, int bytesEach, Budget budget) {
    requireStorable(capacity + 1L);
    long grown = Math.min(MAX_ENTRIES, capacity * 3L / 2 + 64);
    budget.reserve(grown * bytesEach);
    return (int) grown;
  }
}
