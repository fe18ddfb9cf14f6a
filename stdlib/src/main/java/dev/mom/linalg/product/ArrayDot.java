package dev.mom.linalg.product;

import dev.mom.linalg.Vectors;

/** Dot products of arrays that are not rows of one matrix. One instance serves one thread. */
public final class ArrayDot {
  /**
   * The vector loops generate a class for each shorter length, and callers here use every length.
   */
  private static final int SHORTEST_FOR_VECTORS = 256;

  private final DenseLoops loops;
  private final int[] start = {0};
  private final double[] result = {0};

  public ArrayDot(DenseLoops loops) {
    this.loops = loops;
  }

  public double of(double[] a, double[] b, int length) {
    if (length < SHORTEST_FOR_VECTORS) {
      return Vectors.dot(a, 0, b, 0, length);
    }
    loops.dots(a, start, 1, length, b, 0, result);
    return result[0];
  }
}
