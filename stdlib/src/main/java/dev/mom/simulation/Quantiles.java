package dev.mom.simulation;

import java.util.Arrays;

/**
 * Quantiles of a stream in fixed memory. They are exact for a short stream. In a longer one, the
 * first values set the range of a histogram on a shifted log scale, which counts all the values. A
 * value is finite or positive infinity.
 */
final class Quantiles {
  /** So many values leave the 5% or the 95% quantile out of their range once in 10^11 times. */
  private static final int KEPT = 512;

  private static final int BINS = 1024;

  private double[] kept;
  private int count;

  /** Empty while values are kept. Then below the range, the bins, above the range. */
  private int[] counts = {};

  private int infinite;
  private double low;
  private double high;

  /** Added to a value's distance from {@link #low}, so that the scale is linear near there. */
  private double offset;

  private long firstKey;
  private int shift;

  Quantiles(int expected) {
    kept = new double[Math.min(expected, KEPT)];
  }

  static long bytes(int expected) {
    return (long) Math.min(expected, KEPT) * Double.BYTES;
  }

  void add(double value) {
    if (count < kept.length) {
      kept[count] = value;
    } else {
      if (counts.length == 0) {
        beginHistogram();
      }
      tally(value);
    }
    count++;
  }

  private void beginHistogram() {
    double[] finite = Arrays.stream(kept).filter(Double::isFinite).sorted().toArray();
    low = finite.length == 0 ? 0 : finite[0];
    high = finite.length == 0 ? Double.MAX_VALUE / 4 : finite[finite.length - 1];
    // The first value that is above the lowest few shows how fine the bins must be down there.
    offset =
        Arrays.stream(finite)
            .skip(finite.length / 32)
            .map(value -> value - low)
            .filter(distance -> distance > 0)
            .findFirst()
            .orElse(Double.MIN_NORMAL);
    firstKey = key(low);
    while ((key(high) - firstKey) >> shift >= BINS) {
      shift++;
    }
    counts = new int[BINS + 2];
    Arrays.stream(kept).forEach(this::tally);
    kept = new double[0];
  }

  /** The bits of a positive double rise with its logarithm. */
  private long key(double value) {
    return Double.doubleToRawLongBits(value - low + offset);
  }

  private void tally(double value) {
    if (value == Double.POSITIVE_INFINITY) {
      infinite++;
    } else {
      counts[
          value < low
              ? 0
              : value > high ? BINS + 1 : 1 + (int) ((key(value) - firstKey) >> shift)]++;
    }
  }

  double[] at(double[] levels) {
    double[] sorted = Arrays.stream(kept).limit(count).sorted().toArray();
    return Arrays.stream(levels)
        .map(level -> counts.length == 0 ? exact(sorted, level) : counted(level))
        .toArray();
  }

  /** Interpolates between neighbours, as NumPy and R do by default. */
  private static double exact(double[] sorted, double level) {
    double position = level * (sorted.length - 1);
    double below = sorted[(int) position];
    double above = sorted[(int) Math.ceil(position)];
    return below == above ? below : below + (above - below) * (position % 1);
  }

  private double counted(double level) {
    double rank = level * count;
    if (rank > count - infinite) {
      return Double.POSITIVE_INFINITY;
    }
    int bin = 0;
    while (rank > counts[bin]) {
      rank -= counts[bin++];
    }
    double place = Math.max(0, bin - 1 + rank / counts[bin]);
    double distance = Double.longBitsToDouble(firstKey + (long) Math.scalb(place, shift)) - offset;
    return bin > BINS ? high : Math.min(high, low + distance);
  }
}
