package dev.mom.simulation.sparse;

import java.util.Arrays;

/**
 * The products of the idle steps' matrices, from each earlier time to now. A time counts steps
 * since the last {@link #restart}.
 *
 * <p>The past is cut into blocks whose lengths are the binary digits of the present time. A product
 * is kept as two factors: one to the end of its block, and one from there to now. So a step changes
 * only a few matrices on average. None is ever inverted, which would lose all digits under
 * momentum.
 *
 * <p>It also bounds the entries of x, from the largest states that were stored at each time.
 */
final class IdleProducts {
  /** Products above this might soon overflow, and then turn a state of 0 into NaN. */
  private static final double LARGEST_SAFE = 1e100;

  private final int states;
  private final int area;
  private final int longest;
  private final double[] identity;
  private final double[] scratch;

  /** By time, the product to the end of its block. */
  private final double[] toEnd;

  /** By {@link #block}, the product from its end to now. */
  private final double[] fromEnd;

  /** For each place in a matrix, the largest size that it has had in any factor. */
  private final double[] largest;

  /** By time, the largest size of each state that was stored then. */
  private final double[] sizes;

  /** By block, a bound at its end on each state that was stored during it. */
  private final double[] sizesAtEnd;

  private int now;

  /** Whether any step since the restart has changed an idle entry. */
  private boolean moved;

  /** Has room for {@code longest} steps between two restarts. */
  IdleProducts(int states, int longest) {
    this.states = states;
    this.longest = longest;
    area = states * states;
    identity = new double[area];
    Arrays.setAll(identity, at -> at / states == at % states ? 1 : 0);
    scratch = new double[area];
    toEnd = new double[(longest + 1) * area];
    fromEnd = new double[Integer.SIZE * area];
    largest = new double[area];
    sizes = new double[(longest + 1) * states];
    sizesAtEnd = new double[Integer.SIZE * states];
  }

  int now() {
    return now;
  }

  /** Whether all entries must be brought up to date before another step. */
  boolean isFull() {
    for (double size : largest) {
      if (size > LARGEST_SAFE) {
        return true;
      }
    }
    return now == longest;
  }

  /** Forgets the past. It takes the largest size of each state. */
  void restart(double[] stored) {
    now = 0;
    moved = false;
    System.arraycopy(identity, 0, largest, 0, area);
    openBlock(stored);
  }

  /** The present is block 0. Block b holds 2^(b - 1) times, and exists where now has that digit. */
  private int block(int time) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(time ^ now);
  }

  /** Adds a step, given its matrix and the largest size of each state that it has stored. */
  void add(double[] matrix, double[] stored) {
    moved |= !Arrays.equals(matrix, identity);
    for (int blocks = 2 * now + 1; blocks != 0; blocks &= blocks - 1) {
      multiply(matrix, 0, fromEnd, Integer.numberOfTrailingZeros(blocks) * area);
    }
    // As in a carry, the shortest blocks join into one that ends now.
    int length = Integer.lowestOneBit(now + 1);
    int joined = Integer.numberOfTrailingZeros(length) + 1;
    Arrays.fill(sizesAtEnd, joined * states, (joined + 1) * states, 0);
    for (int time = now + 1 - length; time <= now; time++) {
      multiply(fromEnd, block(time) * area, toEnd, time * area);
      for (int i = 0; i < states; i++) {
        double size = bound(toEnd, time * area + i * states, sizes, time * states);
        sizesAtEnd[joined * states + i] = Math.max(sizesAtEnd[joined * states + i], size);
      }
    }
    System.arraycopy(identity, 0, fromEnd, joined * area, area);
    now++;
    openBlock(stored);
  }

  private void openBlock(double[] stored) {
    System.arraycopy(identity, 0, toEnd, now * area, area);
    System.arraycopy(identity, 0, fromEnd, 0, area);
    System.arraycopy(stored, 0, sizes, now * states, states);
    System.arraycopy(stored, 0, sizesAtEnd, 0, states);
  }

  /** Replaces the right matrix by the product. */
  private void multiply(double[] left, int leftAt, double[] right, int rightAt) {
    for (int i = 0, at = 0; i < states; i++) {
      for (int j = 0; j < states; j++, at++) {
        double sum = 0;
        for (int k = 0; k < states; k++) {
          sum += left[leftAt + i * states + k] * right[rightAt + k * states + j];
        }
        scratch[at] = sum;
        largest[at] = Math.max(largest[at], Math.abs(sum));
      }
    }
    System.arraycopy(scratch, 0, right, rightAt, area);
  }

  /** A bound on a row times any states of these sizes. */
  private double bound(double[] row, int rowAt, double[] of, int ofAt) {
    double sum = 0;
    for (int j = 0; j < states; j++) {
      sum += row[rowAt + j] == 0 ? 0 : Math.abs(row[rowAt + j]) * of[ofAt + j];
    }
    return sum;
  }

  /** A bound on the present size of every entry's first state. It is NaN if one of them may be. */
  double boundOnFirstState() {
    double most = 0;
    for (int blocks = 2 * now + 1; blocks != 0; blocks &= blocks - 1) {
      int block = Integer.numberOfTrailingZeros(blocks);
      most = Math.max(most, bound(fromEnd, block * area, sizesAtEnd, block * states));
    }
    return most;
  }

  /**
   * Takes some entries' states from their times to now.
   *
   * @param times each entry's time. It is overwritten
   * @param values by state and entry
   * @param spare as large as {@code values}
   */
  void catchUp(int[] times, int count, double[][] values, double[][] spare) {
    if (!moved) {
      return;
    }
    apply(toEnd, times, count, values, spare);
    for (int entry = 0; entry < count; entry++) {
      times[entry] = block(times[entry]);
    }
    apply(fromEnd, times, count, spare, values);
  }

  /** The entries are the inner loop, as loops over a few states would be mostly overhead. */
  private void apply(double[] matrices, int[] which, int count, double[][] from, double[][] to) {
    for (int i = 0; i < states; i++) {
      double[] sums = to[i];
      double[] own = from[i];
      int diagonal = i * states + i;
      for (int entry = 0; entry < count; entry++) {
        sums[entry] = matrices[which[entry] * area + diagonal] * own[entry];
      }
      for (int j = 0; j < states; j++) {
        int at = i * states + j;
        double[] terms = from[j];
        if (j != i && largest[at] != 0) {
          for (int entry = 0; entry < count; entry++) {
            sums[entry] += matrices[which[entry] * area + at] * terms[entry];
          }
        }
      }
    }
  }
}
