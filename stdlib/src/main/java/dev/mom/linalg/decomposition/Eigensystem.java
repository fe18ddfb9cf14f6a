package dev.mom.linalg.decomposition;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A symmetric matrix's eigenvalues in rising order and, if asked for, its unit eigenvectors. */
public final class Eigensystem implements Eigenbasis {
  /** Errors of a few ulps of the largest eigenvalue leave nine digits of one this much smaller. */
  static final double RESOLVED = 1e-7;

  /** At this size a dense eigenvalue problem takes some seconds. */
  static final int LARGEST = 4096;

  private final double[] values;
  private final double[][] vectors;

  /** Takes over the vectors, which are empty arrays where they were not asked for. */
  Eigensystem(double[] values, double[][] vectors) {
    int[] order = risingOrder(values);
    this.values = Arrays.stream(order).mapToDouble(i -> values[i]).toArray();
    this.vectors = Arrays.stream(order).mapToObj(i -> vectors[i]).toArray(double[][]::new);
  }

  /** The places of the values, from that of the smallest on. Equal ones keep their order. */
  static int[] risingOrder(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> values[i]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  static Refusal tooLarge(String what) {
    return new Refusal(
        "the whole spectrum of " + what + " is too large to find",
        "mu, L, `run` and `simulate` do not need it",
        "`quadratic(eigenvalues:, counts:)` analyses an estimated spectrum of any size");
  }

  /** The eigenvalues, in an array that must not be changed. */
  public double[] values() {
    return values;
  }

  public double[][] vectors() {
    return vectors;
  }

  @Override
  public double[][] vectors(Budget budget) {
    return vectors;
  }

  double smallest() {
    return values[0];
  }

  double largest() {
    return values[values.length - 1];
  }

  /** Whether the smallest eigenvalue has about nine correct digits. */
  boolean isWellConditioned() {
    return smallest() > RESOLVED * largest();
  }

  @Override
  public double[] toModes(double[] vector, Budget budget) {
    budget.poll();
    return Arrays.stream(vectors).mapToDouble(mode -> Vectors.dot(mode, vector)).toArray();
  }

  @Override
  public double[] fromModes(double[] components, Budget budget) {
    budget.poll();
    return Vectors.combination(components, vectors);
  }
}
