package dev.mom.engine.operation;

import dev.mom.engine.value.Values;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.BitSet;
import java.util.function.DoubleUnaryOperator;

/**
 * The loops of {@link Arithmetic}, over plain arrays. An operation that is one instruction has a
 * loop of its own, with one index for all arrays, as the JIT makes vector code only of such a loop.
 */
public final class Entrywise {
  /** Entries between two polls. A multiple of 64, so that no two threads share a word of bits. */
  private static final int BLOCK = 1 << 12;

  /** Fewer entries do not repay waking another thread, where each takes one instruction. */
  private static final int INSTRUCTIONS_WORTH_THREADS = 1 << 17;

  /** Likewise, where each takes a call of a function. */
  private static final int CALLS_WORTH_THREADS = 1 << 14;

  /** Shorter arrays keep out of the vector loops, which the JIT would else tune to few passes. */
  private static final int SHORT = 16;

  private interface Range {
    void fill(int from, int to);
  }

  private Entrywise() {}

  public static double[] map(DoubleUnaryOperator function, double[] a, Budget budget) {
    double[] result = Values.numbers(a.length, budget);
    Range range =
        (from, to) -> {
          for (int i = from; i < to; i++) {
            result[i] = function.applyAsDouble(a[i]);
          }
        };
    inBlocks(a.length, CALLS_WORTH_THREADS, range, budget);
    return result;
  }

  static double[] map(Op op, double[] a, Budget budget) {
    double[] result = Values.numbers(a.length, budget);
    if (a.length < SHORT) {
      mapByCalls(op, a, result, 0, a.length);
    } else if (a.length <= BLOCK) {
      map(op, a, result, 0, a.length);
    } else {
      inBlocks(a.length, worthThreads(op), (from, to) -> map(op, a, result, from, to), budget);
    }
    return result;
  }

  static void map(Op op, double[] a, double[] result, int from, int to) {
    switch (op) {
      case NEGATE -> {
        for (int i = from; i < to; i++) {
          result[i] = -a[i];
        }
      }
      case ABS -> {
        for (int i = from; i < to; i++) {
          result[i] = Math.abs(a[i]);
        }
      }
      case FLOOR -> {
        for (int i = from; i < to; i++) {
          result[i] = Math.floor(a[i]);
        }
      }
      case CEIL -> {
        for (int i = from; i < to; i++) {
          result[i] = Math.ceil(a[i]);
        }
      }
      case SQRT -> {
        for (int i = from; i < to; i++) {
          result[i] = Math.sqrt(a[i]);
        }
      }
      default -> mapByCalls(op, a, result, from, to);
    }
  }

  private static void mapByCalls(Op op, double[] a, double[] result, int from, int to) {
    for (int i = from; i < to; i++) {
      result[i] = op.apply(a[i]);
    }
  }

  /**
   * Fills the result and returns it. An operand that is shorter than the result repeats. The result
   * may be one of the operands.
   */
  static double[] combine(Op op, double[] a, double[] b, double[] result, Budget budget) {
    int size = result.length;
    if (op == Op.POWER && b.length == 1 && b[0] == 2) {
      return combine(Op.MULTIPLY, a, a, result, budget);
    } else if (size > BLOCK) {
      inBlocks(size, worthThreads(op), (from, to) -> combine(op, a, b, result, from, to), budget);
    } else if (size > 0) {
      combine(op, a, b, result, 0, size);
    }
    return result;
  }

  static void combine(Op op, double[] a, double[] b, double[] result, int from, int to) {
    if (to - from < SHORT || isRow(a, result) || isRow(b, result)) {
      combineRepeating(op, a, b, result, from, to);
      return;
    }
    // The JIT compiles each loop once for each value of these two.
    boolean oneA = a.length == 1;
    boolean oneB = b.length == 1;
    double x = a[0];
    double y = b[0];
    switch (op) {
      case ADD -> {
        for (int i = from; i < to; i++) {
          result[i] = (oneA ? x : a[i]) + (oneB ? y : b[i]);
        }
      }
      case SUBTRACT -> {
        for (int i = from; i < to; i++) {
          result[i] = (oneA ? x : a[i]) - (oneB ? y : b[i]);
        }
      }
      case MULTIPLY -> {
        for (int i = from; i < to; i++) {
          result[i] = (oneA ? x : a[i]) * (oneB ? y : b[i]);
        }
      }
      case DIVIDE -> {
        for (int i = from; i < to; i++) {
          result[i] = (oneA ? x : a[i]) / (oneB ? y : b[i]);
        }
      }
      case MIN -> {
        for (int i = from; i < to; i++) {
          result[i] = Math.min(oneA ? x : a[i], oneB ? y : b[i]);
        }
      }
      case MAX -> {
        for (int i = from; i < to; i++) {
          result[i] = Math.max(oneA ? x : a[i], oneB ? y : b[i]);
        }
      }
      default -> combineRepeating(op, a, b, result, from, to);
    }
  }

  private static boolean isRow(double[] operand, double[] result) {
    return operand.length > 1 && operand.length < result.length;
  }

  private static void combineRepeating(
      Op op, double[] a, double[] b, double[] result, int from, int to) {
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

  /** The positions at which a comparison holds. An operand has this size, or is one number. */
  static BitSet compare(Op op, double[] a, double[] b, int size, Budget budget) {
    int count = (size + Long.SIZE - 1) / Long.SIZE;
    budget.reserve(2L * Long.BYTES * count + Values.ITEM_BYTES);
    long[] words = new long[count];
    Range range =
        (from, to) -> {
          for (int at = from; at < to; at += Long.SIZE) {
            words[at / Long.SIZE] = compare(op, a, b, at, Math.min(to, at + Long.SIZE));
          }
        };
    inBlocks(size, INSTRUCTIONS_WORTH_THREADS, range, budget);
    return BitSet.valueOf(words);
  }

  private static long compare(Op op, double[] a, double[] b, int from, int to) {
    boolean oneA = a.length == 1;
    boolean oneB = b.length == 1;
    long word = 0;
    for (int i = to - 1; i >= from; i--) {
      double x = a[oneA ? 0 : i];
      double y = b[oneB ? 0 : i];
      word +=
          word
              + (op == Op.LESS
                  ? (x < y ? 1 : 0)
                  : op == Op.EQUAL ? (x == y ? 1 : 0) : (x <= y ? 1 : 0));
    }
    return word;
  }

  private static int worthThreads(Op op) {
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX, NEGATE, ABS, FLOOR, CEIL, SQRT ->
          INSTRUCTIONS_WORTH_THREADS;
      default -> CALLS_WORTH_THREADS;
    };
  }

  private static void inBlocks(int size, int worthThreads, Range range, Budget budget) {
    if (size <= BLOCK) {
      range.fill(0, size);
      return;
    }
    ParallelTasks.run(
        size < worthThreads ? 1 : budget.threads(),
        (size + BLOCK - 1) / BLOCK,
        () ->
            block -> {
              budget.poll();
              range.fill(block * BLOCK, Math.min(size, (block + 1) * BLOCK));
            });
  }
}
