package dev.mom.linalg.tridiagonal;

import static dev.mom.linalg.product.DenseLoops.PARTIAL_SUMS;

import dev.mom.work.Simd;
import dev.mom.work.WarmedCode;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link BlockLoops} on the Vector API, once that is fast. The loops call no helpers, as the JIT
 * stops inlining those in a method with this many vector operations.
 */
final class VectorBlockLoops extends BlockLoops {
  private static final int LANES = Simd.lanes();
  private static final VectorSpecies<Double> SPECIES =
      VectorSpecies.of(double.class, VectorShape.forBitSize(LANES * Double.SIZE));

  /** Processors with the widest vectors have 32 registers, and others may have only 16. */
  private static final boolean WIDE = LANES == Simd.MOST_LANES;

  /** The columns that a loop keeps in registers. */
  private static final int STRIP = 3 * LANES;

  /**
   * Each sum loads its own 0. Sums that start as one value get copied and spilled in every pass.
   */
  private static final double[] ZEROS = new double[SIDE + LANES];

  private static final WarmedCode<double[]> PRODUCT =
      WarmedCode.written(() -> new double[ENTRIES], zeros -> addRows(zeros, zeros, zeros));

  private static final WarmedCode<double[]> WINDOWS =
      WarmedCode.written(
          () -> new double[SIDE * STRIDE],
          zeros -> {
            sumPartly(zeros, 0, zeros, 0, zeros);
            combineStrip(zeros, zeros, 0, 0, zeros);
            subtractStrip(zeros, zeros, zeros, zeros, zeros, 0, 0);
          });

  private final double[] partials = new double[SIDE * PARTIAL_SUMS];

  @Override
  void addProduct(double[] left, double[] right, double[] sum) {
    if (PRODUCT.ifReady() == null) {
      super.addProduct(left, right, sum);
      return;
    }
    addRows(left, right, sum);
  }

  private static void addRows(double[] left, double[] right, double[] sum) {
    for (int row = 0; row < ENTRIES; row += (WIDE ? 6 : 3) * SIDE) {
      if (WIDE) {
        addWholeRows(left, row, right, sum);
      } else {
        for (int column = 0; column < SIDE; column += STRIP) {
          addStrip(left, row, right, column, sum);
        }
      }
    }
  }

  /** Three rows of three vectors. With twelve sums, the JIT runs out of AVX2's 16 registers. */
  private static void addStrip(double[] left, int row, double[] right, int column, double[] sum) {
    DoubleVector a0 = DoubleVector.fromArray(SPECIES, ZEROS, 0);
    DoubleVector a1 = DoubleVector.fromArray(SPECIES, ZEROS, 1);
    DoubleVector a2 = DoubleVector.fromArray(SPECIES, ZEROS, 2);
    DoubleVector b0 = DoubleVector.fromArray(SPECIES, ZEROS, 3);
    DoubleVector b1 = DoubleVector.fromArray(SPECIES, ZEROS, 4);
    DoubleVector b2 = DoubleVector.fromArray(SPECIES, ZEROS, 5);
    DoubleVector c0 = DoubleVector.fromArray(SPECIES, ZEROS, 6);
    DoubleVector c1 = DoubleVector.fromArray(SPECIES, ZEROS, 7);
    DoubleVector c2 = DoubleVector.fromArray(SPECIES, ZEROS, 8);
    for (int k = 0; k < SIDE; k++) {
      DoubleVector a = DoubleVector.broadcast(SPECIES, left[row + k]);
      DoubleVector b = DoubleVector.broadcast(SPECIES, left[row + SIDE + k]);
      DoubleVector c = DoubleVector.broadcast(SPECIES, left[row + 2 * SIDE + k]);
      DoubleVector x = DoubleVector.fromArray(SPECIES, right, k * SIDE + column);
      a0 = x.fma(a, a0);
      b0 = x.fma(b, b0);
      c0 = x.fma(c, c0);
      x = DoubleVector.fromArray(SPECIES, right, k * SIDE + column + LANES);
      a1 = x.fma(a, a1);
      b1 = x.fma(b, b1);
      c1 = x.fma(c, c1);
      x = DoubleVector.fromArray(SPECIES, right, k * SIDE + column + 2 * LANES);
      a2 = x.fma(a, a2);
      b2 = x.fma(b, b2);
      c2 = x.fma(c, c2);
    }
    int at = row + column;
    a0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    a1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    a2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    b0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    b1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    b2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    c0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    c1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    c2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
  }

  /** Six rows of three vectors, which need half as many loads of the right block. */
  private static void addWholeRows(double[] left, int row, double[] right, double[] sum) {
    DoubleVector a0 = DoubleVector.fromArray(SPECIES, ZEROS, 0);
    DoubleVector a1 = DoubleVector.fromArray(SPECIES, ZEROS, 1);
    DoubleVector a2 = DoubleVector.fromArray(SPECIES, ZEROS, 2);
    DoubleVector b0 = DoubleVector.fromArray(SPECIES, ZEROS, 3);
    DoubleVector b1 = DoubleVector.fromArray(SPECIES, ZEROS, 4);
    DoubleVector b2 = DoubleVector.fromArray(SPECIES, ZEROS, 5);
    DoubleVector c0 = DoubleVector.fromArray(SPECIES, ZEROS, 6);
    DoubleVector c1 = DoubleVector.fromArray(SPECIES, ZEROS, 7);
    DoubleVector c2 = DoubleVector.fromArray(SPECIES, ZEROS, 8);
    DoubleVector d0 = DoubleVector.fromArray(SPECIES, ZEROS, 9);
    DoubleVector d1 = DoubleVector.fromArray(SPECIES, ZEROS, 10);
    DoubleVector d2 = DoubleVector.fromArray(SPECIES, ZEROS, 11);
    DoubleVector e0 = DoubleVector.fromArray(SPECIES, ZEROS, 12);
    DoubleVector e1 = DoubleVector.fromArray(SPECIES, ZEROS, 13);
    DoubleVector e2 = DoubleVector.fromArray(SPECIES, ZEROS, 14);
    DoubleVector f0 = DoubleVector.fromArray(SPECIES, ZEROS, 15);
    DoubleVector f1 = DoubleVector.fromArray(SPECIES, ZEROS, 16);
    DoubleVector f2 = DoubleVector.fromArray(SPECIES, ZEROS, 17);
    for (int k = 0; k < SIDE; k++) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, right, k * SIDE);
      DoubleVector y = DoubleVector.fromArray(SPECIES, right, k * SIDE + LANES);
      DoubleVector z = DoubleVector.fromArray(SPECIES, right, k * SIDE + 2 * LANES);
      DoubleVector weight = DoubleVector.broadcast(SPECIES, left[row + k]);
      a0 = x.fma(weight, a0);
      a1 = y.fma(weight, a1);
      a2 = z.fma(weight, a2);
      weight = DoubleVector.broadcast(SPECIES, left[row + SIDE + k]);
      b0 = x.fma(weight, b0);
      b1 = y.fma(weight, b1);
      b2 = z.fma(weight, b2);
      weight = DoubleVector.broadcast(SPECIES, left[row + 2 * SIDE + k]);
      c0 = x.fma(weight, c0);
      c1 = y.fma(weight, c1);
      c2 = z.fma(weight, c2);
      weight = DoubleVector.broadcast(SPECIES, left[row + 3 * SIDE + k]);
      d0 = x.fma(weight, d0);
      d1 = y.fma(weight, d1);
      d2 = z.fma(weight, d2);
      weight = DoubleVector.broadcast(SPECIES, left[row + 4 * SIDE + k]);
      e0 = x.fma(weight, e0);
      e1 = y.fma(weight, e1);
      e2 = z.fma(weight, e2);
      weight = DoubleVector.broadcast(SPECIES, left[row + 5 * SIDE + k]);
      f0 = x.fma(weight, f0);
      f1 = y.fma(weight, f1);
      f2 = z.fma(weight, f2);
    }
    int at = row;
    a0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    a1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    a2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    b0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    b1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    b2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    c0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    c1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    c2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    d0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    d1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    d2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    e0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    e1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    e2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
    at += SIDE;
    f0.add(DoubleVector.fromArray(SPECIES, sum, at)).intoArray(sum, at);
    f1.add(DoubleVector.fromArray(SPECIES, sum, at + LANES)).intoArray(sum, at + LANES);
    f2.add(DoubleVector.fromArray(SPECIES, sum, at + 2 * LANES)).intoArray(sum, at + 2 * LANES);
  }

  @Override
  void timesColumn(double[] band, int at, double[] x, double[] out) {
    if (WINDOWS.ifReady() == null) {
      super.timesColumn(band, at, x, out);
      return;
    }
    double[] p = partials;
    for (int lane = 0; lane < PARTIAL_SUMS; lane += LANES) {
      sumPartly(band, at, x, lane, p);
    }
    for (int i = 0; i < SIDE; i++) {
      int j = i * PARTIAL_SUMS;
      out[i] =
          ((p[j] + p[j + 1]) + (p[j + 2] + p[j + 3]))
              + ((p[j + 4] + p[j + 5]) + (p[j + 6] + p[j + 7]));
    }
  }

  /** Writes one vector of each row's partial sums, from {@code lane} on. */
  private static void sumPartly(double[] band, int at, double[] x, int lane, double[] partials) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector x0 = DoubleVector.fromArray(SPECIES, x, lane);
    DoubleVector x1 = DoubleVector.fromArray(SPECIES, x, lane + PARTIAL_SUMS);
    DoubleVector x2 = DoubleVector.fromArray(SPECIES, x, lane + 2 * PARTIAL_SUMS);
    for (int i = 0; i < SIDE; i++) {
      int row = i * STRIDE + at + lane;
      DoubleVector sum = DoubleVector.fromArray(SPECIES, band, row).fma(x0, zero);
      sum = DoubleVector.fromArray(SPECIES, band, row + PARTIAL_SUMS).fma(x1, sum);
      sum = DoubleVector.fromArray(SPECIES, band, row + 2 * PARTIAL_SUMS).fma(x2, sum);
      sum.intoArray(partials, i * PARTIAL_SUMS + lane);
    }
  }

  @Override
  void rowTimes(double[] x, double[] band, int at, double[] out) {
    if (WINDOWS.ifReady() == null) {
      super.rowTimes(x, band, at, out);
      return;
    }
    for (int column = 0; column < SIDE; column += STRIP) {
      combineStrip(x, band, at, column, out);
    }
  }

  private static void combineStrip(double[] x, double[] band, int at, int column, double[] out) {
    DoubleVector sum0 = DoubleVector.zero(SPECIES);
    DoubleVector sum1 = sum0;
    DoubleVector sum2 = sum0;
    for (int i = 0; i < SIDE; i++) {
      int row = i * STRIDE + at + column;
      DoubleVector weight = DoubleVector.broadcast(SPECIES, x[i]);
      sum0 = DoubleVector.fromArray(SPECIES, band, row).fma(weight, sum0);
      sum1 = DoubleVector.fromArray(SPECIES, band, row + LANES).fma(weight, sum1);
      sum2 = DoubleVector.fromArray(SPECIES, band, row + 2 * LANES).fma(weight, sum2);
    }
    sum0.intoArray(out, column);
    sum1.intoArray(out, column + LANES);
    sum2.intoArray(out, column + 2 * LANES);
  }

  @Override
  void subtractOuter(double[] a, double[] b, double[] c, double[] d, double[] band, int at) {
    if (WINDOWS.ifReady() == null) {
      super.subtractOuter(a, b, c, d, band, at);
      return;
    }
    for (int column = 0; column < SIDE; column += STRIP) {
      subtractStrip(a, b, c, d, band, at, column);
    }
  }

  private static void subtractStrip(
      double[] a, double[] b, double[] c, double[] d, double[] band, int at, int column) {
    DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, column);
    DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, column + LANES);
    DoubleVector b2 = DoubleVector.fromArray(SPECIES, b, column + 2 * LANES);
    DoubleVector d0 = DoubleVector.fromArray(SPECIES, d, column);
    DoubleVector d1 = DoubleVector.fromArray(SPECIES, d, column + LANES);
    DoubleVector d2 = DoubleVector.fromArray(SPECIES, d, column + 2 * LANES);
    for (int i = 0; i < SIDE; i++) {
      int row = i * STRIDE + at + column;
      DoubleVector first = DoubleVector.broadcast(SPECIES, a[i]);
      DoubleVector second = DoubleVector.broadcast(SPECIES, c[i]);
      DoubleVector x = DoubleVector.fromArray(SPECIES, band, row);
      DoubleVector y = DoubleVector.fromArray(SPECIES, band, row + LANES);
      DoubleVector z = DoubleVector.fromArray(SPECIES, band, row + 2 * LANES);
      x.sub(d0.fma(second, b0.mul(first))).intoArray(band, row);
      y.sub(d1.fma(second, b1.mul(first))).intoArray(band, row + LANES);
      z.sub(d2.fma(second, b2.mul(first))).intoArray(band, row + 2 * LANES);
    }
  }
}
