package dev.mom.engine.operation;

import dev.mom.engine.value.Values;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;

/** The loops of {@link Arithmetic}, over plain arrays. */
final class Entrywise {
  /** Entries between two polls: about a millisecond of the slowest function. */
  private static final int BLOCK = 1 << 14;

  /** Fewer entries do not repay waking another thread. */
  private static final int WORTH_THREADS = 1 << 17;

  private interface Range {
    void fill(int from, int to);
  }

  private Entrywise() {}

  static double[] map(Op op, double[] a, Budget budget) {
    double[] result = Values.numbers(a.length, budget);
    if (a.length <= BLOCK) {
      map(op, a, result, 0, a.length);
    } else {
      inBlocks(a.length, (from, to) -> map(op, a, result, from, to), budget);
    }
    return result;
  }

  private static void map(Op op, double[] a, double[] result, int from, int to) {
    for (int i = from; i < to; i++) {
      result[i] = op.apply(a[i]);
    }
  }

  /** An operand that is shorter than the result repeats. */
  static double[] combine(Op op, double[] a, double[] b, int size, Budget budget) {
    double[] result = Values.numbers(size, budget);
    if (size > BLOCK) {
      inBlocks(size, (from, to) -> combine(op, a, b, result, from, to), budget);
    } else if (size > 0) {
      combine(op, a, b, result, 0, size);
    }
    return result;
  }

  private static void combine(Op op, double[] a, double[] b, double[] result, int from, int to) {
    for (int at = from, i = from % a.length, j = from % b.length; at < to; at++) {
      double x = a[i];
      double y = b[j];
      // The commonest operations are spelled out, as the JIT does not inline Op's long switch.
      result[at] =
          op == Op.ADD
              ? x + y
              : op == Op.MULTIPLY ? x * y : op == Op.SUBTRACT ? x - y : op.apply(x, y);
      i = i + 1 == a.length ? 0 : i + 1;
      j = j + 1 == b.length ? 0 : j + 1;
    }
  }

  private static void inBlocks(int size, Range range, Budget budget) {
    ParallelTasks.run(
        size < WORTH_THREADS ? 1 : budget.threads(),
        (size + BLOCK - 1) / BLOCK,
        () ->
            block -> {
              budget.poll();
              range.fill(block * BLOCK, Math.min(size, (block + 1) * BLOCK));
            });
  }
}
