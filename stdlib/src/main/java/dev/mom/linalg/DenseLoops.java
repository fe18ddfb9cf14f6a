package dev.mom.linalg;

/**
 * The inner loops of dense algebra. The scalar and the vector code give the same bits: neither
 * fuses a multiplication with an addition, and both add in the same order at any vector width.
 */
interface DenseLoops {
  /** A dot product keeps this many partial sums: entry j goes to sum j mod 8. */
  int PARTIAL_SUMS = 8;

  /** Sets {@code out[i]} to the dot product of x and the row that begins at {@code starts[i]}. */
  void dots(double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] out);

  /** Adds the weighted rows to {@code out}: four at a time, and then the rest one by one. */
  void addRows(
      double[] rows, int[] starts, int count, int length, double[] weights, double[] out, int at);

  /** Adds a multiple of one stretch to another, which it does not overlap. */
  void addScaled(double weight, double[] from, int fromAt, int length, double[] to, int toAt);
}
