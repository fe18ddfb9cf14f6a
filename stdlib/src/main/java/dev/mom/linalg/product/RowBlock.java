package dev.mom.linalg.product;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Simd;

/** One thread's view of a few rows of a matrix, which stay in the cache while it works on them. */
public abstract sealed class RowBlock {
  /** The most rows that a block holds. */
  public static final int CAPACITY = 256;

  private static final int FEWEST_ROWS = 4;

  /** A part of the second-level cache. Memory is read fastest in long runs. */
  private static final int CACHED_ENTRIES = 1 << 15;

  final int[] rows = new int[CAPACITY];
  int count;
  private final double[] weights = new double[CAPACITY + 1];

  public static RowBlock of(Matrix matrix) {
    return matrix instanceof DenseMatrix dense
        ? new Dense(dense)
        : new Sparse((SparseMatrix) matrix);
  }

  /** How many rows a block should hold to stay in the cache from one reading to the next. */
  public static int fittingRows(Matrix matrix) {
    long perRow = 1 + matrix.stored() / Math.max(1, matrix.rows());
    int rows = Integer.highestOneBit((int) (CACHED_ENTRIES / perRow));
    return Math.max(FEWEST_ROWS, Math.min(CAPACITY, rows));
  }

  /** Selects neighbouring rows. */
  void selectRange(int first, int count) {
    this.count = count;
    for (int i = 0; i < count; i++) {
      rows[i] = first + i;
    }
    selected();
  }

  void selected() {}

  /** Selects the rows whose numbers, less any fraction, lie in an array. */
  public void select(double[] numbers, int at, int count) {
    this.count = count;
    for (int i = 0; i < count; i++) {
      rows[i] = (int) numbers[at + i];
    }
    selected();
  }

  public final int count() {
    return count;
  }

  /** The matrix's number for the block's row i. */
  public final int row(int i) {
    return rows[i];
  }

  /** A number for each row, which {@link #addWeighted} reads, and room for one more. */
  public final double[] weights() {
    return weights;
  }

  /** Sets {@code out[i]} to the dot product of row i and the vector that begins at {@code at}. */
  public abstract void dots(double[] x, int at, double[] out);

  /** Adds each row times its weight to the vector that begins at {@code at}. */
  public abstract void addWeighted(double[] out, int at);

  private static final class Dense extends RowBlock {
    private static final int ENTRIES_PER_CACHE_LINE = 8;

    /** The processor fetches longer rows on its own. */
    private static final int TOUCHED_COLUMNS = 256;

    private final double[] entries;
    private final int columns;
    private final int[] starts = new int[CAPACITY];
    private final LoopChoice loops = new LoopChoice();

    @SuppressWarnings("UnusedVariable") // The store keeps the compiler from dropping the loads.
    private long touched;

    Dense(DenseMatrix matrix) {
      entries = matrix.entries();
      columns = matrix.columns();
    }

    @Override
    public void select(double[] numbers, int at, int count) {
      super.select(numbers, at, count);
      if (entries.length > 4 * CACHED_ENTRIES
          && (loops.isScalar() || Simd.lanes() < ENTRIES_PER_CACHE_LINE)) {
        touch();
      }
    }

    /**
     * Prefetches the rows by reading one number from each cache line. A loop that reads less than a
     * line at a time does too much work between lines for its cache misses to overlap.
     */
    private void touch() {
      long bits = 0;
      int last = Math.min(columns, TOUCHED_COLUMNS) - 1;
      for (int j = 0; j < last + ENTRIES_PER_CACHE_LINE; j += ENTRIES_PER_CACHE_LINE) {
        int column = Math.min(j, last);
        for (int i = 0; i < count; i++) {
          bits ^= Double.doubleToRawLongBits(entries[starts[i] + column]);
        }
      }
      touched = bits;
    }

    @Override
    void selected() {
      for (int i = 0; i < count; i++) {
        starts[i] = rows[i] * columns;
      }
    }

    @Override
    public void dots(double[] x, int at, double[] out) {
      loops.forRows(count, columns).dots(entries, starts, count, columns, x, at, out);
    }

    @Override
    public void addWeighted(double[] out, int at) {
      loops.forRows(count, columns).addRows(entries, starts, count, columns, weights(), out, at);
    }
  }

  private static final class Sparse extends RowBlock {
    private final int[] starts;
    private final int[] columns;
    private final double[] entries;

    Sparse(SparseMatrix matrix) {
      starts = matrix.rowStarts();
      columns = matrix.columnIndices();
      entries = matrix.entries();
    }

    @Override
    public void dots(double[] x, int at, double[] out) {
      for (int i = 0; i < count; i++) {
        double sum = 0;
        for (int j = starts[rows[i]], end = starts[rows[i] + 1]; j < end; j++) {
          sum += entries[j] * x[at + columns[j]];
        }
        out[i] = sum;
      }
    }

    @Override
    public void addWeighted(double[] out, int at) {
      for (int i = 0; i < count; i++) {
        double weight = weights()[i];
        for (int j = starts[rows[i]], end = starts[rows[i] + 1]; j < end; j++) {
          out[at + columns[j]] += entries[j] * weight;
        }
      }
    }
  }
}
