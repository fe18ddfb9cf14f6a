package dev.mom.linalg.decomposition;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;

/**
 * QR factorization by Householder reflections, with column pivoting: each step takes the column
 * with the largest remaining norm.
 */
final class PivotedQr {
  /** A pass over fewer entries does not repay waking another thread. */
  private static final int ENTRIES_PER_CHUNK = 1 << 18;

  private static final int MOST_CHUNKS = 4;

  private PivotedQr() {}

  /**
   * Overwrites the rows, and gives the columns in whose order they are triangular.
   *
   * @param units what the first columns' squared lengths are measured in. No others are chosen
   * @param negligible a column with no more than this left is never chosen
   */
  static int[] reduce(double[][] rows, double[] units, double negligible, Budget budget) {
    double[] left = squaredLengths(rows, budget);
    int[] order = new int[rows.length];
    int rank = 0;
    for (; rank < rows.length; rank++) {
      budget.poll();
      int pivot = -1;
      double best = negligible;
      for (int j = 0; j < units.length; j++) {
        if (left[j] > best * units[j]) {
          best = left[j] / units[j];
          pivot = j;
        }
      }
      if (pivot < 0) {
        break;
      }
      left = reflect(rows, rank, pivot, Math.sqrt(left[pivot]), budget);
      order[rank] = pivot;
    }
    return Arrays.copyOf(order, rank);
  }

  /** Of each column. */
  static double[] squaredLengths(double[][] rows, Budget budget) {
    return sum(rows, 0, (sums, i) -> addSquares(rows[i], sums), budget);
  }

  static void addSquares(double[] row, double[] sums) {
    for (int j = 0; j < sums.length; j++) {
      sums[j] += row[j] * row[j];
    }
  }

  /** Makes the column 0 below a row, and gives the squared lengths of the columns below it. */
  private static double[] reflect(
      double[][] rows, int top, int column, double length, Budget budget) {
    double image = -Math.copySign(length, rows[top][column]);
    double head = rows[top][column] - image;
    rows[top][column] = head;
    double[] products =
        sum(rows, top, (sums, i) -> Vectors.addScaled(rows[i][column], rows[i], sums), budget);
    return sum(
        rows,
        top,
        (sums, i) -> {
          Vectors.addScaled(rows[i][column] / (image * head), products, rows[i]);
          rows[i][column] = i == top ? image : 0;
          if (i > top) {
            addSquares(rows[i], sums);
          }
        },
        budget);
  }

  /** The total of what a term adds for each row from {@code top} on. */
  private static double[] sum(
      double[][] rows, int top, ObjIntConsumer<double[]> term, Budget budget) {
    int count = rows.length - top;
    long worthwhile = 1 + (long) count * rows[top].length / ENTRIES_PER_CHUNK;
    int chunks = (int) Long.highestOneBit(Math.min(MOST_CHUNKS, worthwhile));
    double[][] parts = new double[chunks][rows[top].length];
    IntConsumer work =
        chunk -> {
          for (int i = chunk * count / chunks; i < (chunk + 1) * count / chunks; i++) {
            term.accept(parts[chunk], top + i);
          }
        };
    ParallelTasks.run(budget.threads(), chunks, () -> work);
    return chunks == 1 ? parts[0] : Vectors.combination(Vectors.filled(chunks, 1), parts);
  }
}
