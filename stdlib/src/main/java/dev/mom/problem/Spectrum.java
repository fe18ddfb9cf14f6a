package dev.mom.problem;

import java.util.Arrays;

/** Eigenvalues in rising order, each with the number of times that it counts. */
public final class Spectrum {
  private final double[] eigenvalues;
  private final long[] counts;
  private final long dim;

  /** Takes over the arrays. The eigenvalues are sorted, and the counts are positive. */
  public Spectrum(double[] eigenvalues, long[] counts) {
    this.eigenvalues = eigenvalues;
    this.counts = counts;
    long total = 0;
    for (long count : counts) {
      total += count;
    }
    this.dim = total;
  }

  /** The given eigenvalues, in any order, each counted once. */
  public static Spectrum of(double... eigenvalues) {
    double[] sorted = eigenvalues.clone();
    Arrays.sort(sorted);
    long[] counts = new long[sorted.length];
    Arrays.fill(counts, 1);
    return new Spectrum(sorted, counts);
  }

  /** How many eigenvalues are listed. */
  public int size() {
    return eigenvalues.length;
  }

  public double eigenvalue(int mode) {
    return eigenvalues[mode];
  }

  public long count(int mode) {
    return counts[mode];
  }

  /** The sum of the counts. */
  public long dim() {
    return dim;
  }

  public double smallest() {
    return eigenvalues[0];
  }

  public double largest() {
    return eigenvalues[eigenvalues.length - 1];
  }
}
