package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.Workers;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;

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
  private final double[] totals;
  private double[][] partialSums = new double[0][];

  public RowPass(Matrix matrix, Budget budget) {
    this.matrix = matrix;
    this.budget = budget;
    long perRow = 1 + matrix.stored() / Math.max(1, matrix.rows());
    // A block is read twice, and should stay in the first-level cache in between.
    blockRows = perRow <= 128 ? RowBlock.CAPACITY : perRow <= 512 ? 8 : 4;
    rowsPerPoll = blockRows * (int) (1 + ENTRIES_PER_CHUNK / (perRow * blockRows));
    blocks = new RowBlock[(int) Math.min(MOST_CHUNKS, 1 + matrix.stored() / ENTRIES_PER_CHUNK)];
    Arrays.setAll(blocks, chunk -> RowBlock.of(matrix));
    totals = new double[blocks.length];
  }

  /** Writes the matrix times x to {@code out}. */
  public void times(double[] x, int xAt, double[] out, int outAt) {
    visit(
        blocks.length,
        (block, chunk) -> {
          block.dots(x, xAt, block.weights());
          for (int i = 0; i < block.count(); i++) {
            out[outAt + block.row(i)] = block.weights()[i];
          }
        });
  }

  /** Writes the transposed matrix times x to {@code out}. */
  public void transposedTimes(double[] x, int xAt, double[] out, int outAt) {
    weightedSum(
        block -> {
          for (int i = 0; i < block.count(); i++) {
            block.weights()[i] = x[xAt + block.row(i)];
          }
          return 0;
        },
        out,
        outAt);
  }

  /**
   * Writes to {@code out} the sum of the rows, each times the weight that {@code weigh} sets.
   *
   * @return the sum of the numbers that {@code weigh} returns
   */
  public double weightedSum(ToDoubleFunction<RowBlock> weigh, double[] out, int at) {
    int columns = matrix.columns();
    // Each chunk has a sum of its own, and all those must stay small beside the matrix.
    int chunks = (int) Math.min(blocks.length, 1 + matrix.stored() / (8L * columns + 1));
    if (partialSums.length < chunks - 1) {
      budget.reserve(8L * (chunks - 1) * columns);
      partialSums = new double[chunks - 1][columns];
    }
    Arrays.fill(out, at, at + columns, 0);
    Arrays.fill(totals, 0);
    visit(
        chunks,
        (block, chunk) -> {
          totals[chunk] += weigh.applyAsDouble(block);
          block.addWeighted(chunk == 0 ? out : partialSums[chunk - 1], chunk == 0 ? at : 0);
        });
    for (double[] partial : partialSums) {
      for (int j = 0; j < columns; j++) {
        out[at + j] += partial[j];
        partial[j] = 0;
      }
    }
    double sum = 0;
    for (int chunk = 0; chunk < chunks; chunk++) {
      sum += totals[chunk];
    }
    return sum;
  }

  private void visit(int chunks, ObjIntConsumer<RowBlock> action) {
    if (chunks == 1) {
      visitChunk(0, 1, action);
    } else {
      Workers.run(budget.threads(), chunks, () -> chunk -> visitChunk(chunk, chunks, action));
    }
  }

  private void visitChunk(int chunk, int chunks, ObjIntConsumer<RowBlock> action) {
    RowBlock block = blocks[chunk];
    int first = (int) ((long) chunk * matrix.rows() / chunks);
    int rows = (int) ((chunk + 1L) * matrix.rows() / chunks) - first;
    int spread = rows - rows % blockRows;
    int untilPoll = chunks == 1 ? rowsPerPoll : 0;
    for (int done = 0; done < rows; done += blockRows) {
      if (untilPoll <= 0) {
        budget.poll();
        untilPoll = rowsPerPoll;
      }
      untilPoll -= blockRows;
      if (done < spread) {
        block.selectStreams(first + done / RowBlock.STREAMS, spread / RowBlock.STREAMS, blockRows);
      } else {
        block.selectRange(first + done, rows - done);
      }
      action.accept(block, chunk);
    }
  }
}
