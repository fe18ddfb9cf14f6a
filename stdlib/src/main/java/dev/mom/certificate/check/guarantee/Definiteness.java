package dev.mom.certificate.check.guarantee;

import dev.mom.certificate.exact.Rational;
import dev.mom.work.Budget;
import java.math.BigInteger;
import java.util.stream.IntStream;

/**
 * Proves a matrix positive semidefinite without elimination in fractions, whose numbers would grow
 * with its size. It finds an integer matrix R for which the scaled matrix less R R' is diagonally
 * dominant, and so semidefinite by Gershgorin's theorem.
 */
final class Definiteness {
  /**
   * The length of R's entries. A margin of 2^-80 is found, far below any that doubles can aim at.
   */
  private static final int BITS = 96;

  private Definiteness() {}

  /**
   * True only if the symmetric part is semidefinite. It needs a margin, except in rows of zeros.
   */
  static boolean holds(Rational[][] matrix, Budget budget) {
    int[] kept =
        IntStream.range(0, matrix.length)
            .filter(
                i ->
                    IntStream.range(0, matrix.length)
                        .anyMatch(j -> doubled(matrix, i, j).signum() != 0))
            .toArray();
    int size = kept.length;
    int[] shifts = new int[size];
    BigInteger[][] scaled = new BigInteger[size][];
    for (int i = 0; i < size; i++) {
      budget.poll();
      shifts[i] = BITS - doubled(matrix, kept[i], kept[i]).magnitude() / 2;
      scaled[i] = new BigInteger[i + 1];
      for (int j = 0; j <= i; j++) {
        scaled[i][j] = doubled(matrix, kept[i], kept[j]).scaled(shifts[i] + shifts[j]);
      }
    }
    return reduce(scaled, budget) && isDominant(scaled);
  }

  private static Rational doubled(Rational[][] matrix, int i, int j) {
    return matrix[i][j].plus(matrix[j][i]);
  }

  /** Subtracts R R' from a lower triangle, where R is Cholesky's factor of a little less. */
  private static boolean reduce(BigInteger[][] rest, Budget budget) {
    int size = rest.length;
    // Each division leaves a remainder below a pivot, and the diagonal must outweigh a row of them.
    BigInteger spared = BigInteger.valueOf(size).shiftLeft(BITS + 3);
    BigInteger[] column = new BigInteger[size];
    for (int k = 0; k < size; k++) {
      budget.poll();
      BigInteger square = rest[k][k].subtract(spared);
      if (square.signum() <= 0) {
        return false;
      }
      column[k] = square.sqrt();
      for (int i = k; i < size; i++) {
        column[i] = i == k ? column[k] : rest[i][k].divide(column[k]);
        for (int j = k; j <= i; j++) {
          rest[i][j] = rest[i][j].subtract(column[i].multiply(column[j]));
        }
        if (rest[i][i].signum() <= 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** It allows for the error of less than 1 with which each entry was made an integer. */
  private static boolean isDominant(BigInteger[][] lower) {
    for (int i = 0; i < lower.length; i++) {
      BigInteger others = BigInteger.valueOf(lower.length);
      for (int j = 0; j < lower.length; j++) {
        others = j == i ? others : others.add(lower[Math.max(i, j)][Math.min(i, j)].abs());
      }
      if (lower[i][i].compareTo(others) < 0) {
        return false;
      }
    }
    return true;
  }
}
