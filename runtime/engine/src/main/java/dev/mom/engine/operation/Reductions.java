package dev.mom.engine.operation;

import dev.mom.graph.Op;
import dev.mom.linalg.CompensatedSum;
import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * Sums that keep their digits, and extremes. A long array is cut into rows, which are combined
 * column by column in loops that the JIT makes vector code of. The rows' width depends only on the
 * length, so every processor gives the same bits.
 */
public final class Reductions {
  /** Four rows of this width fit in the fastest cache. */
  private static final int WIDEST = 512;

  /** The columns' results are combined one by one, which must be a small part of the work. */
  private static final int FEWEST_ROWS = 8;

  /** A narrower row is over before a vector loop has begun. */
  private static final int NARROWEST = 64;

  private enum Term {
    ENTRY,
    ABSOLUTE,
    PRODUCT
  }

  private Reductions() {}

  public static double sum(double[] a, Budget budget) {
    return sum(Term.ENTRY, a, a, budget);
  }

  public static double absoluteSum(double[] a, Budget budget) {
    return sum(Term.ABSOLUTE, a, a, budget);
  }

  /** The inner product of two arrays of one length. */
  public static double dot(double[] a, double[] b, Budget budget) {
    return sum(Term.PRODUCT, a, b, budget);
  }

  private static double sum(Term term, double[] a, double[] b, Budget budget) {
    int width = width(a.length);
    double sum = width < NARROWEST ? Double.NaN : byColumns(term, a, b, width, budget);
    // A column can overflow where the sum in order does not, as when the signs alternate.
    return Double.isFinite(sum) ? sum : inOrder(term, a, b, budget);
  }

  private static int width(int length) {
    return Math.min(WIDEST, length / FEWEST_ROWS);
  }

  private static double inOrder(Term term, double[] a, double[] b, Budget budget) {
    CompensatedSum total = new CompensatedSum();
    for (int i = 0; i < a.length; i++) {
      if (i % WIDEST == WIDEST - 1) {
        budget.poll();
      }
      total.add(term == Term.ENTRY ? a[i] : term == Term.ABSOLUTE ? Math.abs(a[i]) : a[i] * b[i]);
    }
    return total.value();
  }

  private static double byColumns(Term term, double[] a, double[] b, int width, Budget budget) {
    double[] sums = new double[width];
    double[] lost = new double[width];
    double[] row = new double[width];
    double[] factors = term == Term.PRODUCT ? new double[width] : row;
    for (int at = 0; at < a.length; at += width) {
      int count = readRow(a, at, row, budget);
      if (term == Term.ABSOLUTE) {
        Entrywise.map(Op.ABS, row, row, 0, count);
      } else if (term == Term.PRODUCT) {
        System.arraycopy(b, at, factors, 0, count);
        Entrywise.combine(Op.MULTIPLY, row, factors, row, 0, count);
      }
      addRow(row, count, sums, lost);
    }
    CompensatedSum total = new CompensatedSum();
    double allLost = 0;
    for (int i = 0; i < width; i++) {
      total.add(sums[i]);
      allLost += lost[i];
    }
    total.add(allLost);
    return total.value();
  }

  private static void addRow(double[] row, int count, double[] sums, double[] lost) {
    for (int i = 0; i < count; i++) {
      double sum = sums[i] + row[i];
      lost[i] += CompensatedSum.roundingError(sums[i], row[i], sum);
      sums[i] = sum;
    }
  }

  /** The {@link Op#MIN} or {@link Op#MAX} of an array that is not empty. Any NaN gives NaN. */
  public static double extreme(Op which, double[] a, Budget budget) {
    int width = width(a.length);
    double[] candidates = a;
    if (width >= NARROWEST) {
      candidates = Arrays.copyOf(a, width);
      double[] row = new double[width];
      for (int at = width; at < a.length; at += width) {
        Entrywise.combine(which, candidates, row, candidates, 0, readRow(a, at, row, budget));
      }
    }
    double best = candidates[0];
    for (double candidate : candidates) {
      best = which == Op.MIN ? Math.min(best, candidate) : Math.max(best, candidate);
    }
    return best;
  }

  /** Copies as many entries as fit in the row or are left, and gives their count. */
  private static int readRow(double[] a, int at, double[] row, Budget budget) {
    if (at / row.length % WIDEST == WIDEST - 1) {
      budget.poll();
    }
    int count = Math.min(row.length, a.length - at);
    System.arraycopy(a, at, row, 0, count);
    return count;
  }
}
