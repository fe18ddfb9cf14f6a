package dev.mom.linalg.tridiagonal;

import dev.mom.linalg.Vectors;

/** A Householder reflection I - v v'. Its v has the squared length 2, or is 0. */
final class Householder {
  /**
   * The matrix is scaled to entries near 1, so a column with a squared length below this is far
   * under its rounding. Reflecting such columns would lead to subnormal numbers, which are slow.
   */
  private static final double NEGLIGIBLE = 0x1p-400;

  private Householder() {}

  /**
   * Turns a column into the v that reflects it onto one of its entries, and returns that entry's
   * new value. The entries before it must be 0.
   */
  static double fromColumn(double[] column, int onto) {
    double head = column[onto];
    column[onto] = 0;
    double rest = Vectors.dot(column, column);
    if (rest < NEGLIGIBLE) {
      Vectors.scale(0, column);
      return head;
    }
    double image = -Math.copySign(Math.sqrt(rest + head * head), head);
    column[onto] = head - image;
    Vectors.scale(1 / Math.sqrt(image * (image - head)), column);
    return image;
  }

  /** Reflects a stretch of x by a v that is a stretch of an array. */
  static void reflect(double[] v, int from, int length, double[] x, int at) {
    double along = Vectors.dot(v, from, x, at, length);
    for (int i = 0; i < length; i++) {
      x[at + i] -= along * v[from + i];
    }
  }
}
