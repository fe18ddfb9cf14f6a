package dev.mom.data.file;

import dev.mom.data.DataLimits;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a sparse matrix's entries in any order. */
final class SparseEntries {
  private static final int LARGEST_BLOCK = 2048;

  /** Entries are kept in blocks, so that neither growing nor appending copies them. */
  private static final class Block {
    final int[] rows;
    final int[] columns;
    final double[] values;
    int size;

    Block(int capacity) {
      rows = new int[capacity];
      columns = new int[capacity];
      values = new double[capacity];
    }
  }

  private final Budget budget;
  private final List<Block> blocks = new ArrayList<>();
  private Block last = new Block(0);
  private long size;

  SparseEntries(Budget budget) {
    this.budget = budget;
  }

  void add(int row, int column, double value) {
    if (last.size == last.values.length) {
      addBlock();
    }
    Block block = last;
    block.rows[block.size] = row;
    block.columns[block.size] = column;
    block.values[block.size++] = value;
    size++;
  }

  private void addBlock() {
    DataLimits.requireStorable(size);
    int capacity = (int) Math.min(LARGEST_BLOCK, size + 256);
    budget.reserve(capacity * (2L * Integer.BYTES + Double.BYTES));
    last = new Block(capacity);
    blocks.add(last);
  }

  /** Takes over entries that come after these. */
  void addAll(SparseEntries later) {
    blocks.addAll(later.blocks);
    last = later.last;
    size += later.size;
  }

  void shift(int down, int right) {
    for (Block block : blocks) {
      for (int at = 0; at < block.size; at++) {
        block.rows[at] += down;
        block.columns[at] += right;
      }
    }
  }

  /**
   * The matrix, in which entries at one place are summed in the order given.
   *
   * @param mirrorSign unless 0, each entry times this is also put across the diagonal
   */
  SparseMatrix matrix(int rowCount, int columnCount, int mirrorSign) {
    DataLimits.requireStorable(size);
    budget.reserve((rowCount + 1L) * Integer.BYTES);
    int[] starts = new int[rowCount + 1];
    long total = 0;
    for (Block block : blocks) {
      total += count(block, mirrorSign != 0, starts);
    }
    DataLimits.requireStorable(total);
    for (int row = 0; row < rowCount; row++) {
      starts[row + 1] += starts[row];
    }
    budget.reserve(total * (Integer.BYTES + Double.BYTES));
    int[] indices = new int[(int) total];
    double[] values = new double[(int) total];
    for (int block = blocks.size() - 1; block >= 0; block--) {
      budget.poll();
      place(blocks.get(block), mirrorSign, starts, indices, values);
    }
    int kept = 0;
    for (int row = 0; row < rowCount; row++) {
      if (row % 1024 == 0) {
        budget.poll();
      }
      int from = starts[row];
      starts[row] = kept;
      kept = tidy(indices, values, from, starts[row + 1], kept);
    }
    starts[rowCount] = kept;
    return kept == total
        ? new SparseMatrix(columnCount, starts, indices, values)
        : new SparseMatrix(
            columnCount, starts, Arrays.copyOf(indices, kept), Arrays.copyOf(values, kept));
  }

  private static int count(Block block, boolean mirrored, int[] counts) {
    int total = block.size;
    for (int at = 0; at < block.size; at++) {
      counts[block.rows[at]]++;
      if (mirrored && block.rows[at] != block.columns[at]) {
        counts[block.columns[at]]++;
        total++;
      }
    }
    return total;
  }

  /** Filling backward turns the rows' ends into their starts. Adding 0 drops the sign of a zero. */
  private static void place(Block block, int sign, int[] ends, int[] indices, double[] values) {
    for (int at = block.size - 1; at >= 0; at--) {
      int row = block.rows[at];
      int column = block.columns[at];
      int place = --ends[row];
      indices[place] = column;
      values[place] = block.values[at] + 0.0;
      if (sign != 0 && row != column) {
        place = --ends[column];
        indices[place] = row;
        values[place] = sign * block.values[at] + 0.0;
      }
    }
  }

  /** Moves a row to {@code kept}, in order and with each column once, and gives its new end. */
  private int tidy(int[] indices, double[] values, int from, int to, int kept) {
    int rising = from + 1;
    while (rising < to && indices[rising - 1] < indices[rising]) {
      rising++;
    }
    if (rising >= to && kept == from) {
      return to;
    }
    if (to - from > LARGEST_BLOCK) {
      budget.reserve((to - from) * (long) (Long.BYTES + Double.BYTES));
    }
    // A key sorts by column and remembers its entry.
    long[] keys = new long[to - from];
    for (int at = 0; at < keys.length; at++) {
      keys[at] = (long) indices[from + at] << Integer.SIZE | at;
    }
    Arrays.sort(keys);
    double[] given = Arrays.copyOfRange(values, from, to);
    int end = kept;
    for (long key : keys) {
      int column = (int) (key >> Integer.SIZE);
      if (end == kept || indices[end - 1] != column) {
        indices[end] = column;
        values[end++] = 0;
      }
      values[end - 1] += given[(int) key];
    }
    return end;
  }
}
