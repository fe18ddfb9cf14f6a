package dev.mom.linalg.tridiagonal;

import static dev.mom.linalg.tridiagonal.BlockLoops.ENTRIES;
import static dev.mom.linalg.tridiagonal.BlockLoops.SIDE;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.ArrayDot;
import dev.mom.linalg.product.LoopChoice;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;

/**
 * Reduces a symmetric matrix to a band, one column of blocks at a time. The QR factorization of
 * such a panel gives a reflection I + U V', which changes the matrix A to its right by V W' + W V'.
 * W follows from A U. One pass over A makes a panel's change and forms the next panel's A U.
 */
final class BandReduction {
  /** The rows of blocks that a pass takes together, so that their factors stay in the cache. */
  private static final int ROWS_AT_ONCE = 16;

  /** Each chunk of a pass has sums of its own. With this many rows, adding those up is cheap. */
  private static final int ROWS_PER_CHUNK = 12;

  private static final int MOST_CHUNKS = 8;

  /** By panel, the v of each reflection, which begins below the panel's diagonal block. */
  final double[][][] reflections;

  /** Block (i, j) of the lower triangle is {@code blocks[j][i - j]}. Zeros fill the last ones. */
  private final double[][][] blocks;

  private final Budget budget;
  private final BlockLoops loops;
  private final LoopChoice choice = new LoopChoice();

  // These columns of blocks begin at the row below their panel's diagonal block.
  private BlockReflection waiting;
  private BlockReflection next;
  private final double[][] w;
  private final double[][] wTransposed;
  private final double[][] uTransposed;

  /** The part of A U from the lower triangle, and by chunk the transposed part from the upper. */
  private final double[][] lowerSums;

  private final double[][][] upperSums;

  /** Reads the lower triangle, times a scale, and writes the result to the band. */
  BandReduction(MatrixView matrix, double scale, Band band, Budget budget) {
    this.budget = budget;
    int count = BlockLoops.blocks(matrix.rows());
    loops = BlockLoops.forWork(4.0 / 3 * Math.pow(matrix.rows(), 3));
    blocks = new double[count][][];
    int threads = count > ROWS_PER_CHUNK ? budget.threads() : 1;
    ParallelTasks.run(threads, count, () -> j -> blocks[j] = columnOfBlocks(matrix, scale, j));
    reflections = new double[count - 1][][];
    waiting = new BlockReflection(count - 1);
    next = new BlockReflection(count - 1);
    w = new double[count - 1][ENTRIES];
    wTransposed = new double[count - 1][ENTRIES];
    uTransposed = new double[count - 1][ENTRIES];
    lowerSums = new double[count - 1][ENTRIES];
    upperSums = new double[chunks(count - 1)][count - 1][ENTRIES];
    for (int panel = 0; panel < count; panel++) {
      reduce(panel, band);
    }
  }

  private double[][] columnOfBlocks(MatrixView matrix, double scale, int j) {
    budget.poll();
    int n = matrix.rows();
    int left = j * SIDE;
    double[][] column = new double[blocks.length - j][ENTRIES];
    for (int row = left; row < n; row++) {
      System.arraycopy(
          matrix.arrays[row],
          matrix.starts[row] + left,
          column[row / SIDE - j],
          row % SIDE * SIDE,
          Math.min(SIDE, n - left));
    }
    for (int i = 0; i < SIDE; i++) {
      for (int k = 0; k < i; k++) {
        column[0][k * SIDE + i] = column[0][i * SIDE + k];
      }
    }
    for (double[] block : column) {
      Vectors.scale(scale, block);
    }
    return column;
  }

  private void reduce(int panel, Band band) {
    budget.poll();
    double[][] column = blocks[panel];
    for (int i = 0; panel > 0 && i < column.length; i++) {
      change(column[i], i, 0);
    }
    for (int i = 0; i < SIDE; i++) {
      for (int j = 0; j <= i; j++) {
        band.set(panel * SIDE + i, panel * SIDE + j, column[0][i * SIDE + j]);
      }
    }
    int height = column.length - 1;
    if (height == 0) {
      return;
    }
    reflections[panel] = factor(panel, band);
    blocks[panel] = new double[0][];
    next.fill(reflections[panel], panel + 1, loops);
    int chunks = chunks(height);
    for (int i = 0; i < height; i++) {
      BlockLoops.transpose(next.u[i], uTransposed[i]);
    }
    ParallelTasks.run(budget.threads(), chunks, () -> chunk -> pass(panel, height, chunk));
    findChange(height);
  }

  /** The QR factorization of a panel below its diagonal block. R goes to the band. */
  private double[][] factor(int panel, Band band) {
    double[][] below = blocks[panel];
    int length = (below.length - 1) * SIDE;
    double[][] columns = new double[SIDE][length];
    for (int i = 1; i < below.length; i++) {
      double[] block = below[i];
      for (int j = 0; j < SIDE; j++) {
        double[] column = columns[j];
        for (int k = 0; k < SIDE; k++) {
          column[(i - 1) * SIDE + k] = block[k * SIDE + j];
        }
      }
    }
    ArrayDot dot = new ArrayDot(choice.forRows(ENTRIES, length));
    for (int j = 0; j < SIDE; j++) {
      double[] column = columns[j];
      for (int i = 0; i < j; i++) {
        Vectors.addFused(-dot.of(columns[i], column, length), columns[i], column, 0, length);
        band.set((panel + 1) * SIDE + i, panel * SIDE + j, column[i]);
        column[i] = 0;
      }
      band.set((panel + 1) * SIDE + j, panel * SIDE + j, Householder.fromColumn(column, j));
    }
    return columns;
  }

  /** Makes the waiting change to one block. The indices are those of V and W. */
  private void change(double[] block, int i, int j) {
    loops.addProduct(waiting.v[i], wTransposed[j], block);
    loops.addProduct(w[i], waiting.vTransposed[j], block);
  }

  private static int chunks(int height) {
    return Integer.highestOneBit(Math.min(MOST_CHUNKS, 1 + height / ROWS_PER_CHUNK));
  }

  /** The row at which a chunk begins, so that all have equal shares of the triangle. */
  private static int firstRow(int chunk, int height) {
    return (int) Math.round(height * Math.sqrt((double) chunk / chunks(height)));
  }

  private void pass(int panel, int height, int chunk) {
    int end = firstRow(chunk + 1, height);
    double[][] upper = upperSums[chunk];
    for (int from = firstRow(chunk, height); from < end; from += ROWS_AT_ONCE) {
      budget.poll();
      int to = Math.min(end, from + ROWS_AT_ONCE);
      for (int j = 0; j < to; j++) {
        for (int i = Math.max(from, j); i < to; i++) {
          double[] block = blocks[panel + 1 + j][i - j];
          if (panel > 0) {
            change(block, i + 1, j + 1);
          }
          loops.addProduct(block, next.u[j], lowerSums[i]);
          if (i > j) {
            loops.addProduct(uTransposed[i], block, upper[j]);
          }
        }
      }
    }
  }

  /** Finds W = A U + V (U'A U) / 2, and leaves the sums at 0 for the next pass. */
  private void findChange(int height) {
    double[] inner = new double[ENTRIES];
    for (int i = 0; i < height; i++) {
      double[] upper = wTransposed[i];
      Arrays.fill(upper, 0);
      for (int chunk = 0; chunk < chunks(height); chunk++) {
        if (i < firstRow(chunk + 1, height)) {
          moveInto(upper, upperSums[chunk][i]);
        }
      }
      moveInto(BlockLoops.transpose(upper, w[i]), lowerSums[i]);
      loops.addProduct(uTransposed[i], w[i], inner);
    }
    Vectors.scale(0.5, inner);
    for (int i = 0; i < height; i++) {
      loops.addProduct(next.v[i], inner, w[i]);
      BlockLoops.transpose(w[i], wTransposed[i]);
    }
    BlockReflection spare = waiting;
    waiting = next;
    next = spare;
  }

  private static void moveInto(double[] sum, double[] part) {
    Vectors.addScaled(1, part, sum);
    Arrays.fill(part, 0);
  }
}
