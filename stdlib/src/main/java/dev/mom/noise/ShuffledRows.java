package dev.mom.noise;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The row numbers of one step's batch, where each epoch takes the rows in a new order. The
 * arguments are 64 random bits, which fix all the orders, and the step's number. Past the end of a
 * short batch come rows that mean nothing.
 *
 * @param size the rows in a full batch, fewer than {@code rows}
 * @param batches the steps in an epoch
 */
record ShuffledRows(int rows, int size, int batches) implements Operator {
  /** So many rows are found at once, which fills the processor's vectors at any batch size. */
  private static final int ROWS_AT_ONCE = 512;

  /** About how many operations it takes to find a row. */
  private static final int ROW_COST = 20;

  @Override
  public Code prepare(Node call, Budget budget) {
    return new Reader(1, budget);
  }

  @Override
  public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return Optional.of(new Reader(paths, budget));
  }

  @Override
  public double cost(Node call) {
    return (double) ROW_COST * size;
  }

  /** The batches of some consecutive steps of one epoch. */
  private static final class Window {
    final int[] rows;
    long key;
    long firstStep;
    long endStep;

    Window(int length) {
      rows = new int[length];
    }
  }

  /** Keeps a window for each path. */
  private final class Reader implements Code {
    private final int stepsAtOnce =
        rows <= Permutation.MOST_SHUFFLED_WHOLE ? batches : Math.max(1, ROWS_AT_ONCE / size);

    /** A small order is written whole, with any rows that the epoch drops. */
    private final int length =
        Math.max(stepsAtOnce * size, rows <= Permutation.MOST_SHUFFLED_WHOLE ? rows : 0);

    private final Permutation permutation;
    private final Window[] windows;

    Reader(int paths, Budget budget) {
      budget.reserve((paths + 1L) * length * Integer.BYTES);
      permutation = new Permutation(rows, length);
      windows = new Window[paths];
      Arrays.setAll(windows, path -> new Window(length));
    }

    @Override
    public void apply(double[] memory, int[] arguments, int result) {
      int paths = windows.length;
      for (int path = 0; path < paths; path++) {
        Window window = windows[path];
        long key = Double.doubleToRawLongBits(memory[arguments[0] + path]);
        long step = (long) memory[arguments[1] + path];
        if (key != window.key || step < window.firstStep || step >= window.endStep) {
          move(window, key, step);
        }
        int from = (int) (step - window.firstStep) * size;
        int[] found = window.rows;
        int to = from + size;
        for (int i = from, at = result + path; i < to; i++, at += paths) {
          memory[at] = found[i];
        }
      }
    }

    private void move(Window window, long key, long step) {
      long epoch = step / batches;
      int firstBatch = (int) (step % batches) / stepsAtOnce * stepsAtOnce;
      window.key = key;
      window.firstStep = epoch * batches + firstBatch;
      window.endStep = window.firstStep + Math.min(stepsAtOnce, batches - firstBatch);
      int from = firstBatch * size;
      long epochKey = new SplittableRandom(key + epoch).nextLong();
      permutation.write(epochKey, from, Math.min(length, rows - from), window.rows);
    }
  }
}
