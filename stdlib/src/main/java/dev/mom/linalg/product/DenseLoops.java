package dev.mom.linalg.product;

import dev.mom.kernel.bytecode.RowDots;

/**
 * The inner loops of dense algebra. The scalar and the vector code give the same bits, as both add
 * in the same order at any vector width.
 */
public interface DenseLoops {
  /** A dot product of this length or more keeps this many partial sums, as {@link RowDots} does. */
  int PARTIAL_SUMS = RowDots.GROUP;

  /** Sets {@code out[i]} to the dot product of x and the row that begins at {@code starts[i]}. */
  void dots(double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] out);

  /** Adds the weighted rows to {@code out}, one after another. */
  void addRows(
      double[] rows, int[] starts, int count, int length, double[] weights, double[] out, int at);

  /** Adds a multiple of one stretch to another, which it does not overlap. */
  void addScaled(double weight, double[] from, int fromAt, int length, double[] to, int toAt);
}
