package dev.mom.linalg;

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
      s0 += a[aAt + j] * b[bAt + j];
      s1 += a[aAt + j + 1] * b[bAt + j + 1];
      s2 += a[aAt + j + 2] * b[bAt + j + 2];
      s3 += a[aAt + j + 3] * b[bAt + j + 3];
      s4 += a[aAt + j + 4] * b[bAt + j + 4];
      s5 += a[aAt + j + 5] * b[bAt + j + 5];
      s6 += a[aAt + j + 6] * b[bAt + j + 6];
      s7 += a[aAt + j + 7] * b[bAt + j + 7];
    }
    double sum = ((s0 + s1) + (s2 + s3)) + ((s4 + s5) + (s6 + s7));
    for (int j = whole; j < length; j++) {
      sum += a[aAt + j] * b[bAt + j];
    }
    return sum;
  }

  @Override
  public void addRows(
      double[] rows, int[] starts, int count, int length, double[] weights, double[] out, int at) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      addFour(rows, starts, i, 0, length, weights, out, at);
    }
    for (; i < count; i++) {
      addScaled(weights[i], rows, starts[i], length, out, at);
    }
  }

  /** Adds the columns from {@code from} up to {@code to} of rows i to i + 3. */
  static void addFour(
      double[] rows,
      int[] starts,
      int i,
      int from,
      int to,
      double[] weights,
      double[] out,
      int at) {
    int r0 = starts[i];
    int r1 = starts[i + 1];
    int r2 = starts[i + 2];
    int r3 = starts[i + 3];
    double w0 = weights[i];
    double w1 = weights[i + 1];
    double w2 = weights[i + 2];
    double w3 = weights[i + 3];
    for (int j = from; j < to; j++) {
      out[at + j] +=
          (rows[r0 + j] * w0 + rows[r1 + j] * w1) + (rows[r2 + j] * w2 + rows[r3 + j] * w3);
    }
  }

  @Override
  public void addScaled(
      double weight, double[] from, int fromAt, int length, double[] to, int toAt) {
    for (int j = 0; j < length; j++) {
      to[toAt + j] += from[fromAt + j] * weight;
    }
  }
}
