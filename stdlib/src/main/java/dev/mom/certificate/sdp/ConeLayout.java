package dev.mom.certificate.sdp;

import java.util.Arrays;

/**
 * Symmetric matrices, the blocks, and then some numbers, laid out in one vector. A block is its
 * lower triangle by rows, with the entries off the diagonal times the root of 2, which keeps inner
 * products.
 */
public final class ConeLayout {
  static final double ROOT_TWO = Math.sqrt(2);

  private final int[] sizes;
  private final int[] starts;
  private final int numbers;

  public ConeLayout(int[] sizes, int numbers) {
    this.sizes = sizes.clone();
    this.numbers = numbers;
    starts = new int[sizes.length + 1];
    for (int block = 0; block < sizes.length; block++) {
      starts[block + 1] = starts[block] + packedLength(sizes[block]);
    }
  }

  public static int packedLength(int size) {
    return size * (size + 1) / 2;
  }

  /** Packs the leading block of a matrix whose rows are {@code stride} apart. */
  public static void pack(double[] matrix, int stride, int size, double[] out, int from) {
    int at = from;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        out[at++] = matrix[i * stride + j] * (i == j ? 1 : ROOT_TWO);
      }
    }
  }

  /** Packs the lower triangle of a matrix as a block. */
  void pack(double[][] matrix, int block, double[] out) {
    int at = starts[block];
    for (int i = 0; i < sizes[block]; i++) {
      for (int j = 0; j <= i; j++) {
        out[at++] = matrix[i][j] * (i == j ? 1 : ROOT_TWO);
      }
    }
  }

  double[][] unpack(double[] vector, int block) {
    double[][] matrix = new double[sizes[block]][sizes[block]];
    int at = starts[block];
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < i; j++) {
        matrix[i][j] = vector[at++] * (ROOT_TWO / 2);
        matrix[j][i] = matrix[i][j];
      }
      matrix[i][i] = vector[at++];
    }
    return matrix;
  }

  public int size(int block) {
    return sizes[block];
  }

  /** Where a block starts. */
  public int from(int block) {
    return starts[block];
  }

  public int numbersFrom() {
    return starts[sizes.length];
  }

  public int length() {
    return numbersFrom() + numbers;
  }

  /** The trace of the identity. */
  public int degree() {
    return Arrays.stream(sizes).sum() + numbers;
  }

  public double[] identity() {
    double[] identity = new double[length()];
    for (int block = 0; block < sizes.length; block++) {
      for (int i = 1; i <= sizes[block]; i++) {
        identity[starts[block] + packedLength(i) - 1] = 1;
      }
    }
    Arrays.fill(identity, numbersFrom(), length(), 1);
    return identity;
  }

  /** Factors for each entry that keep the cones, and give this point of them a diagonal of ones. */
  public double[] equalizer(double[] point) {
    double[] factors = new double[length()];
    for (int block = 0; block < sizes.length; block++) {
      equalize(point, starts[block], sizes[block], factors);
    }
    for (int at = numbersFrom(); at < factors.length; at++) {
      equalize(point, at, 1, factors);
    }
    return factors;
  }

  private static void equalize(double[] point, int from, int size, double[] factors) {
    int at = from;
    for (int i = 1; i <= size; i++) {
      for (int j = 1; j <= i; j++) {
        double both = point[from + packedLength(i) - 1] * point[from + packedLength(j) - 1];
        factors[at++] = 1 / Math.sqrt(both);
      }
    }
  }

  /** The numbers' cone, which is the cheapest to test, and then each block's. */
  Cone[] cones() {
    Cone[] cones = new Cone[1 + sizes.length];
    cones[0] = new Orthant(numbersFrom(), numbers);
    for (int block = 0; block < sizes.length; block++) {
      cones[1 + block] = new SemidefiniteCone(starts[block], sizes[block]);
    }
    return cones;
  }
}
