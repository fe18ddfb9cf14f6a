package dev.mom.linalg;

import dev.mom.graph.EuclideanNorm;
import dev.mom.kernel.bytecode.RowDots;
import dev.mom.work.Fma;
import java.util.Arrays;

/** Arithmetic on arrays. A dot product has its first argument's length, and a sum its target's. */
public final class Vectors {
  /** The distance from 1 to the next double. */
  public static final double EPSILON = Math.ulp(1.0);

  private Vectors() {}

  public static double dot(double[] a, double[] b) {
    return dot(a, 0, b, 0, a.length);
  }

  /** Adds in the same order as the vector code does, so that both give the same bits. */
  public static double dot(double[] a, int aAt, double[] b, int bAt, int length) {
    if (length < RowDots.GROUP) {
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
    int whole = length & -RowDots.GROUP;
    for (int j = 0; j < whole; j += RowDots.GROUP) {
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

  public static double norm(double[] a) {
    return EuclideanNorm.of(dot(a, a), a, 0, a.length, 1);
  }

  /** The largest absolute entry: 0 if there is none, and NaN if any is. */
  public static double largest(double[] a) {
    double largest = 0;
    for (double entry : a) {
      largest = Math.max(largest, Math.abs(entry));
    }
    return largest;
  }

  /** Adds a multiple of {@code from} to {@code to}. */
  public static void addScaled(double weight, double[] from, double[] to) {
    for (int i = 0; i < to.length; i++) {
      to[i] += from[i] * weight;
    }
  }

  /** The sum of the first rows, each times its weight. There must be a row. */
  public static double[] combination(double[] weights, double[][] rows) {
    double[] sum = new double[rows[0].length];
    addFused(weights, 0, rows, weights.length, sum);
    return sum;
  }

  /**
   * Adds the first rows to a sum, one after another, with the weights that start at {@code from}.
   */
  public static void addFused(
      double[] weights, int from, double[][] rows, int count, double[] sum) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      addFourFused(weights, from + i, rows, i, sum, sum.length);
    }
    for (; i < count; i++) {
      addFused(weights[from + i], rows[i], sum, 0, sum.length);
    }
  }

  /** Adds a multiple of a row to a sum, between two columns, with one rounding. */
  public static void addFused(double weight, double[] row, double[] sum, int from, int to) {
    for (int j = from; j < to; j++) {
      sum[j] = Fma.of(row[j], weight, sum[j]);
    }
  }

  /** The JIT makes vector code of a loop whose arrays all have one index. */
  public static void addFourFused(
      double[] weights, int at, double[][] rows, int row, double[] sum, int length) {
    double[] a = rows[row];
    double[] b = rows[row + 1];
    double[] c = rows[row + 2];
    double[] d = rows[row + 3];
    double p = weights[at];
    double q = weights[at + 1];
    double r = weights[at + 2];
    double s = weights[at + 3];
    for (int j = 0; j < length; j++) {
      sum[j] = Fma.of(d[j], s, Fma.of(c[j], r, Fma.of(b[j], q, Fma.of(a[j], p, sum[j]))));
    }
  }

  /** Multiplies the entries in place, and returns the array. */
  public static double[] scale(double factor, double[] a) {
    for (int i = 0; i < a.length; i++) {
      a[i] *= factor;
    }
    return a;
  }

  public static double[] filled(int length, double value) {
    double[] filled = new double[length];
    Arrays.fill(filled, value);
    return filled;
  }

  public static double[] followedBy(double[] a, double last) {
    double[] longer = Arrays.copyOf(a, a.length + 1);
    longer[a.length] = last;
    return longer;
  }

  /** Replaces a with cos a - sin b, and b with sin a + cos b. */
  public static void rotate(double cos, double sin, double[] a, double[] b) {
    for (int i = 0; i < a.length; i++) {
      double first = a[i];
      double second = b[i];
      a[i] = cos * first - sin * second;
      b[i] = sin * first + cos * second;
    }
  }
}
