package dev.mom.problem.network;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

/**
 * Adds up a number and a vector over many rows, block by block and on threads. The rows are cut
 * into chunks by their number and cost alone, and the chunks' sums are added in order, so no result
 * depends on the number of threads. One instance serves one caller.
 */
final class NetworkPass {
  /** Enough rows to repay copying the weights into tiles, and few enough to stay in the cache. */
  private static final int MOST_BLOCK_ROWS = 128;

  /** A block has fewer rows where it would hold more inputs and activations than this. */
  private static final int MOST_BLOCK_ENTRIES = 1 << 21;

  /** About 0.2 ms of work, which repays waking a thread. */
  private static final double OPERATIONS_PER_CHUNK = 4e6;

  /** A chunk's vector must be added up, so its work is at least this many times that. */
  private static final int LEAST_OPERATIONS_PER_ENTRY = 500;

  /** What is done with a block of rows. It serves one thread, and blocks of one size. */
  interface BlockWork {
    /**
     * Adds the block's vector to the sum that begins at {@code at}, and returns its number.
     *
     * @param arguments where the operator's arguments begin in the memory
     * @param scale a row's weight in a mean
     * @param isFirst whether the sum begins with this block, whatever is there now
     */
    double add(
        double[] memory, int[] arguments, double scale, double[] sum, int at, boolean isFirst);
  }

  /** Prepares the work for a block, whose rows are set before each call. */
  interface Job {
    BlockWork prepare(Backpropagation block);
  }

  private final NetworkLoss loss;
  private final int length;
  private final Job job;
  private final Budget budget;
  private final int blockRows;
  private final int chunkRows;
  private final Worker[] workers;

  /** A pass whose vector has {@code length} entries. */
  NetworkPass(NetworkLoss loss, int length, Job job, Budget budget) {
    this.loss = loss;
    this.length = length;
    this.job = job;
    this.budget = budget;
    int units = loss.layers().all().stream().mapToInt(Layers.Layer::outputs).sum();
    if (loss.features() instanceof DenseMatrix dense) {
      units += dense.columns();
    }
    blockRows = Math.max(1, Math.min(MOST_BLOCK_ROWS, MOST_BLOCK_ENTRIES / units));
    double chunkCost = Math.max(OPERATIONS_PER_CHUNK, (double) LEAST_OPERATIONS_PER_ENTRY * length);
    chunkRows = (int) (blockRows * Math.ceil(chunkCost / (blockRows * loss.rowCost())));
    workers = new Worker[budget.threads()];
  }

  /** Writes the summed vector at {@code result}, and returns the summed number. */
  double overAllRows(double[] memory, int[] arguments, int result) {
    return sum(new Rows(loss.rows(), position -> position, memory, arguments), result);
  }

  /** The same over the rows whose numbers begin at {@code from} in the memory. */
  double overListedRows(int from, int count, double[] memory, int[] arguments, int result) {
    return sum(
        new Rows(count, position -> (int) memory[from + position], memory, arguments), result);
  }

  /** The rows of one call, with the call's arguments. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Rows(int count, IntUnaryOperator rowAt, double[] memory, int[] arguments) {}

  private double sum(Rows rows, int at) {
    double[] out = rows.memory();
    int count = rows.count();
    if (count <= chunkRows) {
      return worker(0).add(rows, 0, count, out, at);
    }
    Arrays.fill(out, at, at + length, 0);
    double[] total = {0};
    AtomicInteger joined = new AtomicInteger();
    ParallelTasks.runInOrder(
        workers.length,
        (count - 1) / chunkRows + 1,
        () -> {
          Worker worker = worker(joined.getAndIncrement());
          double[] partial = worker.partialSum();
          return chunk -> {
            budget.poll();
            int from = chunk * chunkRows;
            double number = worker.add(rows, from, Math.min(chunkRows, count - from), partial, 0);
            return () -> {
              total[0] += number;
              for (int i = 0; i < length; i++) {
                out[at + i] += partial[i];
              }
            };
          };
        });
    return total[0];
  }

  private Worker worker(int index) {
    if (workers[index] == null) {
      workers[index] = new Worker();
    }
    return workers[index];
  }

  private record Prepared(Backpropagation block, BlockWork work) {}

  /** One thread's memory. */
  private final class Worker {
    /** Blocks come in few sizes: the full one, and what a batch or the data leaves over. */
    private final List<Prepared> prepared = new ArrayList<>();

    private double[] partialSum = {};

    double[] partialSum() {
      if (partialSum.length < length) {
        partialSum = Matrices.allocate(1, length, budget);
      }
      return partialSum;
    }

    double add(Rows rows, int from, int count, double[] sum, int at) {
      double scale = 1.0 / rows.count();
      double total = 0;
      for (int done = 0; done < count; done += blockRows) {
        if (done > 0) {
          budget.poll();
        }
        Prepared next = forSize(Math.min(blockRows, count - done));
        int[] numbers = next.block().rows();
        for (int i = 0; i < numbers.length; i++) {
          numbers[i] = rows.rowAt().applyAsInt(from + done + i);
        }
        total += next.work().add(rows.memory(), rows.arguments(), scale, sum, at, done == 0);
      }
      return total;
    }

    private Prepared forSize(int size) {
      for (int i = 0; i < prepared.size(); i++) {
        if (prepared.get(i).block().rows().length == size) {
          return prepared.get(i);
        }
      }
      Backpropagation block = new Backpropagation(loss.layers(), loss.features(), size, budget);
      prepared.add(new Prepared(block, job.prepare(block)));
      return prepared.get(prepared.size() - 1);
    }
  }
}
