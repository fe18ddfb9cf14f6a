package dev.mom.engine.library.core;

import dev.mom.engine.value.Values;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** Loops over plain arrays that keep their digits and poll the budget. */
final class Numbers {
  private static final int BETWEEN_POLLS = 1 << 14;

  private Numbers() {}

  static void pollAt(int index, Budget budget) {
    if (index % BETWEEN_POLLS == BETWEEN_POLLS - 1) {
      budget.poll();
    }
  }

  /** A running sum that carries its rounding errors along, after Neumaier. */
  private static final class Total {
    private double rounded;
    private double lost;

    void add(double term) {
      double next = rounded + term;
      lost += Math.abs(rounded) >= Math.abs(term) ? rounded - next + term : term - next + rounded;
      rounded = next;
    }

    double value() {
      return Double.isFinite(rounded) ? rounded + lost : rounded;
    }
  }

  static double sum(double[] entries, Budget budget) {
    Total total = new Total();
    for (int i = 0; i < entries.length; i++) {
      pollAt(i, budget);
      total.add(entries[i]);
    }
    return total.value();
  }

  static double[] runningSums(double[] entries, Budget budget) {
    double[] sums = Values.numbers(entries.length, budget);
    Total total = new Total();
    for (int i = 0; i < entries.length; i++) {
      pollAt(i, budget);
      total.add(entries[i]);
      sums[i] = total.value();
    }
    return sums;
  }

  static double norm(double[] entries, double p, Budget budget) {
    double largest = 0;
    for (int i = 0; i < entries.length; i++) {
      pollAt(i, budget);
      largest = Math.max(largest, Math.abs(entries[i]));
    }
    if (largest == 0 || !Double.isFinite(largest) || Double.isInfinite(p)) {
      return largest;
    }
    // A power of two scales without rounding, but its quotients, up to 2, overflow at a large p.
    double unit = p <= 2 ? Math.scalb(1.0, Math.getExponent(largest)) : largest;
    Total total = new Total();
    for (int i = 0; i < entries.length; i++) {
      pollAt(i, budget);
      total.add(Op.POWER.apply(Math.abs(entries[i]) / unit, p));
    }
    return unit * (p == 2 ? Math.sqrt(total.value()) : Math.pow(total.value(), 1 / p));
  }

  /** The position of the first least or greatest entry, or of the first NaN. */
  static int extremeAt(Op which, double[] entries, Budget budget) {
    if (entries.length == 0) {
      throw new Refusal("an empty list has no largest or smallest entry");
    }
    int best = 0;
    for (int i = 1; i < entries.length && !Double.isNaN(entries[best]); i++) {
      pollAt(i, budget);
      best = which.apply(entries[best], entries[i]) == entries[best] ? best : i;
    }
    return best;
  }

  /** A sorted copy, with NaN last. */
  static double[] sorted(double[] entries, Budget budget) {
    double[] copy = Values.numbers(entries.length, budget);
    System.arraycopy(entries, 0, copy, 0, copy.length);
    // The JDK's sort cannot be stopped, so it gets short runs, which are merged here.
    int run = 4 * BETWEEN_POLLS;
    for (long from = 0; from < copy.length; from += run) {
      budget.poll();
      Arrays.sort(copy, (int) from, (int) Math.min(from + run, copy.length));
    }
    double[] spare = Values.numbers(copy.length > run ? copy.length : 0, budget);
    for (long width = run; width < copy.length; width *= 2) {
      for (long from = 0; from < copy.length; from += 2 * width) {
        int middle = (int) Math.min(from + width, copy.length);
        int end = (int) Math.min(from + 2 * width, copy.length);
        for (int at = (int) from, i = at, j = middle; at < end; at++) {
          pollAt(at, budget);
          boolean left = j == end || (i < middle && Double.compare(copy[i], copy[j]) <= 0);
          spare[at] = copy[left ? i++ : j++];
        }
      }
      double[] merged = spare;
      spare = copy;
      copy = merged;
    }
    return copy;
  }
}
