package dev.mom.certificate.sdp;

/** Arithmetic on short vectors. */
public final class ShortVectors {
  private ShortVectors() {}

  public static double dot(double[] a, double[] b) {
    return dot(a, b, 0, a.length);
  }

  public static double dot(double[] a, double[] b, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Adds a multiple of {@code term} to {@code sum}, and returns that. */
  public static double[] add(double[] sum, double factor, double[] term) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * term[i];
    }
    return sum;
  }

  public static double[] times(double factor, double[] vector) {
    return add(new double[vector.length], factor, vector);
  }

  /** Multiplies a vector in place. */
  public static void scale(double factor, double[] vector) {
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= factor;
    }
  }

  /** Entry by entry. */
  public static double[] times(double[] factors, double[] vector) {
    double[] product = new double[vector.length];
    for (int i = 0; i < product.length; i++) {
      product[i] = factors[i] * vector[i];
    }
    return product;
  }

  /** The sum of the columns, each times its weight. Further weights are ignored. */
  public static double[] combination(double[][] columns, double[] weights) {
    double[] sum = new double[columns[0].length];
    for (int i = 0; i < columns.length; i++) {
      add(sum, weights[i], columns[i]);
    }
    return sum;
  }

  public static double[] unit(int length, int at) {
    double[] unit = new double[length];
    unit[at] = 1;
    return unit;
  }
}
