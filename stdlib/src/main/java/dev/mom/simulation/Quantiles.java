package dev.mom.simulation;

import java.util.Arrays;

/**
 * Quantiles of a stream in fixed memory. They are exact for a short stream. In a longer one, the
 * first values become the edges of a histogram that counts all the values, so its bins suit any
 * distribution. A value is finite or positive infinity.
 */
final class Quantiles {
  /** So many values leave the 5% or the 95% quantile out of their range once in 10^11 times. */
  private static final int KEPT = 512;

  private final double[] kept;
  private int count;

  /** For each edge, how many values are above the edge before and not above this one. */
  private int[] counts = {};

  Quantiles(int expected) {
    kept = new double[Math.min(expected, KEPT)];
  }

  static long bytes(int expected) {
    return expected <= KEPT ? expected * (long) Double.BYTES : KEPT * 12L;
  }

  /**
   * Adds the first {@code length} values.
   *
   * @param bins scratch space of at least that length
   */
  void add(double[] values, int length, int[] bins) {
    int room = Math.max(0, Math.min(length, kept.length - count));
    System.arraycopy(values, 0, kept, Math.min(count, kept.length), room);
    count += length;
    if (room == length) {
      return;
    }
    if (counts.length == 0) {
      Arrays.sort(kept);
      counts = new int[KEPT];
      for (int edge = 0, bin = 0; edge < KEPT; edge++) {
        bin = kept[bin] < kept[edge] ? edge : bin;
        counts[bin]++;
      }
    }
    tally(values, room, length, bins);
  }

  /**
   * Binary searches, all a level at a time and without branches, so that none waits for another.
   * What is above the last edge goes with that edge.
   */
  private void tally(double[] values, int from, int to, int[] bins) {
    Arrays.fill(bins, from, to, 0);
    for (int half = KEPT / 2; half > 0; half /= 2) {
      for (int i = from; i < to; i++) {
        // The difference of two infinities would have no sure sign.
        double value = values[i] < Double.MAX_VALUE ? values[i] : Double.MAX_VALUE;
        long above = Double.doubleToRawLongBits(kept[bins[i] + half - 1] - value) >> 63;
        bins[i] += half & (int) above;
      }
    }
    for (int i = from; i < to; i++) {
      counts[bins[i]]++;
    }
  }

  double[] at(double[] levels) {
    Arrays.sort(kept, 0, Math.min(count, kept.length));
    return Arrays.stream(levels).map(counts.length == 0 ? this::exact : this::counted).toArray();
  }

  /** Interpolates between neighbours, as NumPy and R do by default. */
  private double exact(double level) {
    double position = level * (count - 1);
    return between(kept[(int) position], kept[(int) Math.ceil(position)], position % 1);
  }

  private double counted(double level) {
    double rank = level * count;
    int bin = 0;
    while (rank > counts[bin]) {
      rank -= counts[bin++];
    }
    // An edge that repeats is a value that many share.
    boolean shared = bin == 0 || (bin + 1 < KEPT && kept[bin] == kept[bin + 1]);
    return shared ? kept[bin] : between(kept[bin - 1], kept[bin], rank / counts[bin]);
  }

  private static double between(double low, double high, double share) {
    return low == high ? low : low + (high - low) * share;
  }
}
