package dev.mom.linalg.product;

import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Passes over all rows of a matrix, block by block and on threads. The rows are cut into chunks by
 * the matrix's size alone, and the chunks' sums are added in order, so no result depends on the
 * number of threads. One instance serves one caller.
 */
public final class RowPass {
  /** About 0.1 ms of work, which is what waking a thread costs. */
  private static final int ENTRIES_PER_CHUNK = 1 << 18;

  private static final int MOST_CHUNKS = 64;

  private final Matrix matrix;
  private final Budget budget;
  private final int blockRows;
  private final int rowsPerPoll;
  private final RowBlock[] blocks;
  private final int chunks;
  private final int summedChunks;
  private double[][] partialSums = new double[0][];

  public RowPass(Matrix matrix, Budget budget) {
    this.matrix = matrix;
    this.budget = budget;
    long perRow = 1 + matrix.stored() / Math.max(1, matrix.rows());
    blockRows = RowBlock.fittingRows(matrix);
    rowsPerPoll = blockRows * (int) (1 + ENTRIES_PER_CHUNK / (perRow * blockRows));
    chunks = (int) Math.min(MOST_CHUNKS, 1 + matrix.stored() / ENTRIES_PER_CHUNK);
    // Each chunk has a sum of its own, and all those must stay small beside the matrix.
    summedChunks = (int) Math.min(chunks, 1 + matrix.stored() / (8L * matrix.columns() + 1));
    blocks = new RowBlock[Math.min(budget.threads(), chunks)];
    Arrays.setAll(blocks, worker -> RowBlock.of(matrix));
  }

  /** Sets the weights of a block's rows, and returns a number that is summed over the blocks. */
  public interface Weigher {
    /**
     * Weighs one block.
     *
     * @param worker which thread asks, from 0 up to {@link #workers}
     * @param sum which of the pass's sums the weights are for
     */
    double weigh(RowBlock block, int worker, int sum);
  }

  private interface Visitor {
    void visit(RowBlock block, int worker, int chunk);
  }

  private interface Adder {
    void add(RowBlock weighed, int sum, int chunk);
  }

  /** The most threads that take part in a pass. */
  public int workers() {
    return blocks.length;
  }

  /** Writes the matrix times x to {@code out}. */
  public void times(double[] x, int xAt, double[] out, int outAt) {
    visit(
        chunks,
        (block, worker, chunk) -> {
          block.dots(x, xAt, block.weights());
          for (int i = 0; i < block.count(); i++) {
            out[outAt + block.row(i)] = block.weights()[i];
          }
        });
  }

  /** Writes the transposed matrix times x to {@code out}. */
  public void transposedTimes(double[] x, int xAt, double[] out, int outAt) {
    weightedSums(
        1,
        (block, worker, sum) -> {
          for (int i = 0; i < block.count(); i++) {
            block.weights()[i] = x[xAt + block.row(i)];
          }
          return 0;
        },
        out,
        outAt);
  }

  /**
   * Writes to {@code out}, end to end, some sums of the rows, each row times the weight that the
   * weigher sets.
   *
   * @return for each sum, the total of the numbers that the weigher returns
   */
  public double[] weightedSums(int sums, Weigher weigher, double[] out, int at) {
    int columns = matrix.columns();
    int size = sums * columns;
    if (partialSums.length < summedChunks - 1
        || (summedChunks > 1 && partialSums[0].length != size)) {
      budget.reserve(8L * (summedChunks - 1) * size);
      partialSums = new double[summedChunks - 1][size];
    }
    Arrays.fill(out, at, at + size, 0);
    double[] totals =
        totals(
            sums,
            weigher,
            (block, sum, chunk) ->
                block.addWeighted(
                    chunk == 0 ? out : partialSums[chunk - 1],
                    (chunk == 0 ? at : 0) + sum * columns));
    for (double[] partial : partialSums) {
      for (int j = 0; j < size; j++) {
        out[at + j] += partial[j];
        partial[j] = 0;
      }
    }
    return totals;
  }

  /** What {@link #weightedSums} returns, without its sums of rows. */
  public double[] totals(int sums, Weigher weigher) {
    return totals(sums, weigher, (block, sum, chunk) -> {});
  }

  private double[] totals(int sums, Weigher weigher, Adder adder) {
    double[] byChunk = new double[summedChunks * sums];
    visit(
        summedChunks,
        (block, worker, chunk) -> {
          for (int sum = 0; sum < sums; sum++) {
            byChunk[chunk * sums + sum] += weigher.weigh(block, worker, sum);
            adder.add(block, sum, chunk);
          }
        });
    for (int i = sums; i < byChunk.length; i++) {
      byChunk[i % sums] += byChunk[i];
    }
    return Arrays.copyOf(byChunk, sums);
  }

  private void visit(int chunks, Visitor visitor) {
    if (chunks == 1) {
      visitChunk(0, 0, 1, visitor);
      return;
    }
    AtomicInteger joined = new AtomicInteger();
    ParallelTasks.run(
        workers(),
        chunks,
        () -> {
          int worker = joined.getAndIncrement();
          return chunk -> visitChunk(worker, chunk, chunks, visitor);
        });
  }

  private void visitChunk(int worker, int chunk, int chunks, Visitor visitor) {
    RowBlock block = blocks[worker];
    int first = (int) ((long) chunk * matrix.rows() / chunks);
    int rows = (int) ((chunk + 1L) * matrix.rows() / chunks) - first;
    int untilPoll = chunks == 1 ? rowsPerPoll : 0;
    for (int done = 0; done < rows; done += blockRows) {
      if (untilPoll <= 0) {
        budget.poll();
        untilPoll = rowsPerPoll;
      }
      untilPoll -= blockRows;
      block.selectRange(first + done, Math.min(blockRows, rows - done));
      visitor.visit(block, worker, chunk);
    }
  }
}
