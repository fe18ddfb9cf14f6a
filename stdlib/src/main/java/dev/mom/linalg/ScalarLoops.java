package dev.mom.linalg;

import dev.mom.work.Fma;

/** The dense loops in plain Java. */
final class ScalarLoops implements DenseLoops {
  @Override
  public void dots(
      double[] rows, int[] starts, int count, int length, double[] x, int xAt, double[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = dot(rows, starts[i], x, xAt, length);
    }
  }

  static double dot(double[] a, int aAt, double[] b, int bAt, int length) {
    if (length < PARTIAL_SUMS) {
      double sum = 0;
      for (int j = 0; j < length; j++) {
        sum += a[aAt + j] * b[bAt + j];
      }
      return sum;
    }
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    double s4 = 0;
    double s5 = 0;
    double s6 = 0;
    double s7 = 0;
    int whole = length & -PARTIAL_SUMS;
    for (int j = 0; j < whole; j += PARTIAL_SUMS) {
      s0 = Fma.of(a[aAt + j], b[bAt + j], s0);
      s1 = Fma.of(a[aAt + j + 1], b[bAt + j + 1], s1);
      s2 = Fma.of(a[aAt + j + 2], b[bAt + j + 2], s2);
      s3 = Fma.of(a[aAt + j + 3], b[bAt + j + 3], s3);
      s4 = Fma.of(a[aAt + j + 4], b[bAt + j + 4], s4);
      s5 = Fma.of(a[aAt + j + 5], b[bAt + j + 5], s5);
      s6 = Fma.of(a[aAt + j + 6], b[bAt + j + 6], s6);
      s7 = Fma.of(a[aAt + j + 7], b[bAt + j + 7], s7);
    }
    int left = length - whole;
    int aEnd = aAt + length;
    int bEnd = bAt + length;
    s1 = left < 7 ? s1 : Fma.of(a[aEnd - 7], b[bEnd - 7], s1);
    s2 = left < 6 ? s2 : Fma.of(a[aEnd - 6], b[bEnd - 6], s2);
    s3 = left < 5 ? s3 : Fma.of(a[aEnd - 5], b[bEnd - 5], s3);
    s4 = left < 4 ? s4 : Fma.of(a[aEnd - 4], b[bEnd - 4], s4);
    s5 = left < 3 ? s5 : Fma.of(a[aEnd - 3], b[bEnd - 3], s5);
    s6 = left < 2 ? s6 : Fma.of(a[aEnd - 2], b[bEnd - 2], s6);
    s7 = left < 1 ? s7 : Fma.of(a[aEnd - 1], b[bEnd - 1], s7);
    return ((s0 + s1) + (s2 + s3)) + ((s4 + s5) + (s6 + s7));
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
