package dev.mom.engine.library.core;

import dev.mom.engine.operation.Reductions;
import dev.mom.engine.value.Values;
import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Op;
import dev.mom.linalg.CompensatedSum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.util.KthSelector;

/** Loops over plain arrays that keep their digits and poll the budget. */
final class ArrayMath {
  private static final int BETWEEN_POLLS = 1 << 14;
  private static final int REMEMBERED_PIVOTS = 1023;

  /** Powers of ten that a double holds exactly. */
  private static final double[] EXACT_POWERS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private ArrayMath() {}

  static void pollAt(int index, Budget budget) {
    if ((index + 1) % BETWEEN_POLLS == 0) {
      budget.poll();
    }
  }

  static double[] runningSums(double[] entries, Budget budget) {
    double[] sums = Values.numbers(entries.length, budget);
    CompensatedSum total = new CompensatedSum();
    for (int i = 0; i < entries.length; i++) {
      pollAt(i, budget);
      total.add(entries[i]);
      sums[i] = total.value();
    }
    return sums;
  }

  static double norm(double[] entries, double p, Budget budget) {
    if (p == 1) {
      return Reductions.absoluteSum(entries, budget);
    } else if (p == 2) {
      double squares = Reductions.dot(entries, entries, budget);
      if (EuclideanNorm.isSound(squares)) {
        return Math.sqrt(squares);
      }
    }
    double largest = largest(entries, budget);
    if (largest == 0 || !Double.isFinite(largest) || Double.isInfinite(p)) {
      return largest;
    }
    // A power of two scales without rounding, but its quotients, up to 2, overflow at a large p.
    double unit = p <= 2 ? Math.scalb(1.0, Math.getExponent(largest)) : largest;
    CompensatedSum total = new CompensatedSum();
    for (int i = 0; i < entries.length; i++) {
      pollAt(i, budget);
      double size = Math.abs(entries[i]) / unit;
      total.add(Op.POWER.apply(size, p));
    }
    return unit * (p == 2 ? Math.sqrt(total.value()) : Math.pow(total.value(), 1 / p));
  }

  /** The largest absolute entry: 0 if there is none, and NaN if any is. */
  static double largest(double[] entries, Budget budget) {
    return entries.length == 0
        ? 0
        : Math.max(extreme(Op.MAX, entries, budget), -extreme(Op.MIN, entries, budget));
  }

  /** The least or the greatest entry, or NaN if there is one. */
  static double extreme(Op which, double[] entries, Budget budget) {
    if (entries.length == 0) {
      throw new Refusal("an empty list has no largest or smallest entry");
    }
    return Reductions.extreme(which, entries, budget);
  }

  /** The position of the first least or greatest entry, or of the first NaN. */
  static int extremeAt(Op which, double[] entries, Budget budget) {
    double best = extreme(which, entries, budget);
    int at = 0;
    while (entries[at] != best && !Double.isNaN(entries[at])) {
      pollAt(at++, budget);
    }
    return at;
  }

  /** The nearest number with so many decimal places, judged on the double's exact value. */
  static double rounded(double x, int digits) {
    if (digits > 0 && digits < EXACT_POWERS.length) {
      double scaled = x * EXACT_POWERS[digits];
      double whole = Math.rint(scaled);
      // The product's rounding matters only next to a half.
      if (Math.abs(scaled - whole) < 0.5 - Math.ulp(scaled)) {
        return whole / EXACT_POWERS[digits] + 0.0;
      }
    }
    return Double.isFinite(x)
        ? new BigDecimal(x).setScale(digits, RoundingMode.HALF_UP).doubleValue()
        : x;
  }

  /** The entries of two ranks, counted from 0. No entry may be NaN. */
  static double[] ranked(double[] entries, int low, int high, Budget budget) {
    double[] work = Values.numbers(entries.length, budget);
    System.arraycopy(entries, 0, work, 0, work.length);
    // Random pivots keep every order of the entries at linear time.
    SplittableRandom random = new SplittableRandom(1);
    KthSelector selector =
        new KthSelector(
            (numbers, from, to) -> {
              budget.poll();
              return random.nextInt(from, to);
            });
    int[] pivots = new int[REMEMBERED_PIVOTS];
    Arrays.fill(pivots, -1);
    return new double[] {selector.select(work, pivots, low), selector.select(work, pivots, high)};
  }
}
