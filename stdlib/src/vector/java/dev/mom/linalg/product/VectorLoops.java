package dev.mom.linalg.product;

import dev.mom.kernel.bytecode.RowDots;
import dev.mom.kernel.bytecode.RowSums;
import dev.mom.work.Simd;

/** The dense loops on the Vector API, each once it is fast. One instance serves one thread. */
final class VectorLoops implements DenseLoops {
  private final ScalarLoops scalar = new ScalarLoops();
  private double[] partials = {};

  @Override
  public void dots(
      double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] out) {
    if (length < PARTIAL_SUMS || !sum(rows, starts, count, length, x, xAt)) {
      scalar.dots(rows, starts, count, length, x, xAt, out);
      return;
    }
    for (int i = 0; i < count; i++) {
      out[i] = total(partials, i * PARTIAL_SUMS);
    }
  }

  /** Adds up one dot product's partial sums. */
  static double total(double[] p, int at) {
    return ((p[at] + p[at + 1]) + (p[at + 2] + p[at + 3]))
        + ((p[at + 4] + p[at + 5]) + (p[at + 6] + p[at + 7]));
  }

  /** Writes the partial sums, if the code for that is ready. */
  private boolean sum(double[] rows, int[] starts, int count, int length, double[] x, int xAt) {
    if (partials.length < count * PARTIAL_SUMS) {
      partials = new double[count * PARTIAL_SUMS];
    }
    if (length > RowDots.longest()) {
      return VectorRowLoops.sum(rows, starts, count, length, x, xAt, partials);
    }
    RowDots code = RowDots.ifReady(length);
    if (code != null) {
      code.run(rows, starts, count, length, x, xAt, partials);
    }
    return code != null;
  }

  @Override
  public void addRows(
      double[] rows, int[] starts, int count, int length, double[] weights, double[] out, int at) {
    if (count == 1) {
      addScaled(weights[0], rows, starts[0], length, out, at);
      return;
    }
    int widest = RowSums.widest();
    for (int from = 0, width; from < length; from += width) {
      int left = length - from;
      // The last strip needs a whole vector.
      width = left <= widest ? left : Math.min(widest, left - Simd.lanes());
      RowSums code = width < Simd.lanes() ? null : RowSums.ifReady(width);
      if (code == null) {
        scalar.addColumns(rows, starts, count, from, from + width, weights, out, at);
      } else {
        code.run(rows, starts, count, from, width, weights, out, at + from);
      }
    }
  }

  @Override
  public void addScaled(
      double weight, double[] from, int fromAt, int length, double[] to, int toAt) {
    int done = VectorRowLoops.addScaled(weight, from, fromAt, length, to, toAt);
    scalar.addScaled(weight, from, fromAt + done, length - done, to, toAt + done);
  }
}
