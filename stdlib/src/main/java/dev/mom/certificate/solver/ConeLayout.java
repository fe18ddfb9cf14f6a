package dev.mom.certificate.solver;

import java.util.Arrays;

/**
 * Two symmetric matrices and some numbers, laid out in one vector. A matrix is its lower triangle
 * by rows, with the entries off the diagonal times the root of 2, which keeps inner products.
 */
record ConeLayout(int firstSize, int secondSize, int numbers) {
  static final double ROOT_TWO = Math.sqrt(2);

  static int packedLength(int size) {
    return size * (size + 1) / 2;
  }

  /** Packs the leading block of a matrix whose rows are {@code stride} apart. */
  static void pack(double[] matrix, int stride, int size, double[] out, int from) {
    int at = from;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        out[at++] = matrix[i * stride + j] * (i == j ? 1 : ROOT_TWO);
      }
    }
  }

  int secondFrom() {
    return packedLength(firstSize);
  }

  int numbersFrom() {
    return secondFrom() + packedLength(secondSize);
  }

  int length() {
    return numbersFrom() + numbers;
  }

  /** The trace of the identity. */
  int degree() {
    return firstSize + secondSize + numbers;
  }

  double[] identity() {
    double[] identity = new double[length()];
    for (int i = 1; i <= firstSize; i++) {
      identity[packedLength(i) - 1] = 1;
    }
    for (int i = 1; i <= secondSize; i++) {
      identity[secondFrom() + packedLength(i) - 1] = 1;
    }
    Arrays.fill(identity, numbersFrom(), length(), 1);
    return identity;
  }

  /** Factors for each entry that keep the cones, and give this point of them a diagonal of ones. */
  double[] equalizer(double[] point) {
    double[] factors = new double[length()];
    equalize(point, 0, firstSize, factors);
    equalize(point, secondFrom(), secondSize, factors);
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

  Cone[] cones() {
    return new Cone[] {
      new Orthant(numbersFrom(), numbers),
      new SemidefiniteCone(0, firstSize),
      new SemidefiniteCone(secondFrom(), secondSize)
    };
  }
}
