package dev.mom.linalg.product;

import dev.mom.linalg.Vectors;
import dev.mom.work.Fma;

/** The dense loops in plain Java. */
final class ScalarLoops implements DenseLoops {
  @Override
  public void dots(
      double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = Vectors.dot(rows, starts[i], x, xAt, length);
    }
  }

  @Override
  public void addRows(
      double[] rows, int[] starts, int count, int length, double[] weights, double[] out, int at) {
    addColumns(rows, starts, count, 0, length, weights, out, at);
  }

  /** Like {@link #addRows}, for the columns from {@code from} up to {@code to}. */
  void addColumns(
      double[] rows,
      int[] starts,
      int count,
      int from,
      int to,
      double[] weights,
      double[] out,
      int at) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      int r0 = starts[i];
      int r1 = starts[i + 1];
      int r2 = starts[i + 2];
      int r3 = starts[i + 3];
      double w0 = weights[i];
      double w1 = weights[i + 1];
      double w2 = weights[i + 2];
      double w3 = weights[i + 3];
      for (int j = from; j < to; j++) {
        double half = Fma.of(rows[r1 + j], w1, Fma.of(rows[r0 + j], w0, out[at + j]));
        out[at + j] = Fma.of(rows[r3 + j], w3, Fma.of(rows[r2 + j], w2, half));
      }
    }
    for (; i < count; i++) {
      addScaled(weights[i], rows, starts[i] + from, to - from, out, at + from);
    }
  }

  @Override
  public void addScaled(
      double weight, double[] from, int fromAt, int length, double[] to, int toAt) {
    for (int j = 0; j < length; j++) {
      to[toAt + j] = Fma.of(from[fromAt + j], weight, to[toAt + j]);
    }
  }
}
