package dev.mom.linalg.tridiagonal;

import dev.mom.linalg.Vectors;
import dev.mom.work.Fma;
import dev.mom.work.Simd;

/**
 * Arithmetic on square blocks of one size. A block is an array of its own, row after row, or a
 * window of a band, whose rows lie {@link #STRIDE} apart. The vector code overrides these loops,
 * and gives the same bits. Threads may share an instance for products only.
 */
class BlockLoops {
  /** Three vectors of any width divide a row, and a pass's nine blocks fit the first cache. */
  static final int SIDE = 24;

  static final int ENTRIES = SIDE * SIDE;

  /**
   * A band's row holds a bulge of two blocks before its diagonal, and one block after it. Without
   * the spare entry, the JIT multiplies by shifts, and then keeps every check of an index.
   */
  static final int STRIDE = 3 * SIDE + 1;

  /** The loops for about this many operations. */
  static BlockLoops forWork(double operations) {
    return Simd.pays(operations) && Fma.IN_HARDWARE
        ? Simd.instance(BlockLoops.class.getPackageName() + ".VectorBlockLoops", BlockLoops.class)
        : new BlockLoops();
  }

  /** How many blocks cover a length. */
  static int blocks(int length) {
    return (length + SIDE - 1) / SIDE;
  }

  /** Writes a block's transpose to another, and returns that. */
  static double[] transpose(double[] block, double[] to) {
    for (int i = 0; i < SIDE; i++) {
      for (int j = 0; j < SIDE; j++) {
        to[i * SIDE + j] = block[j * SIDE + i];
      }
    }
    return to;
  }

  /** Adds the product of two blocks to a third. */
  void addProduct(double[] left, double[] right, double[] sum) {
    for (int row = 0; row < ENTRIES; row += 2 * SIDE) {
      for (int column = 0; column < SIDE; column += 4) {
        addEightEntries(left, row, right, column, sum);
      }
    }
  }

  private static void addEightEntries(
      double[] left, int row, double[] right, int column, double[] sum) {
    double a0 = 0;
    double a1 = 0;
    double a2 = 0;
    double a3 = 0;
    double b0 = 0;
    double b1 = 0;
    double b2 = 0;
    double b3 = 0;
    for (int k = 0; k < SIDE; k++) {
      double a = left[row + k];
      double b = left[row + SIDE + k];
      int at = k * SIDE + column;
      a0 = Fma.of(right[at], a, a0);
      b0 = Fma.of(right[at], b, b0);
      a1 = Fma.of(right[at + 1], a, a1);
      b1 = Fma.of(right[at + 1], b, b1);
      a2 = Fma.of(right[at + 2], a, a2);
      b2 = Fma.of(right[at + 2], b, b2);
      a3 = Fma.of(right[at + 3], a, a3);
      b3 = Fma.of(right[at + 3], b, b3);
    }
    int at = row + column;
    sum[at] += a0;
    sum[at + 1] += a1;
    sum[at + 2] += a2;
    sum[at + 3] += a3;
    sum[at + SIDE] += b0;
    sum[at + SIDE + 1] += b1;
    sum[at + SIDE + 2] += b2;
    sum[at + SIDE + 3] += b3;
  }

  /** Writes the product of the window at {@code at} and the column x. */
  void timesColumn(double[] band, int at, double[] x, double[] out) {
    for (int i = 0; i < SIDE; i++) {
      out[i] = Vectors.dot(band, at + i * STRIDE, x, 0, SIDE);
    }
  }

  /** Writes the product of the row x and the window at {@code at}. */
  void rowTimes(double[] x, double[] band, int at, double[] out) {
    for (int j = 0; j < SIDE; j++) {
      double sum = 0;
      for (int i = 0; i < SIDE; i++) {
        sum = Fma.of(band[at + j + i * STRIDE], x[i], sum);
      }
      out[j] = sum;
    }
  }

  /** Subtracts a b' + c d' from the window at {@code at}. */
  void subtractOuter(double[] a, double[] b, double[] c, double[] d, double[] band, int at) {
    for (int i = 0; i < SIDE; i++) {
      int row = at + i * STRIDE;
      double first = a[i];
      double second = c[i];
      for (int j = 0; j < SIDE; j++) {
        band[row + j] -= Fma.of(d[j], second, b[j] * first);
      }
    }
  }
}
