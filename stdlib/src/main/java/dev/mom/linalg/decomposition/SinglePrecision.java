package dev.mom.linalg.decomposition;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import java.math.BigDecimal;

/**
 * Recognizes a matrix that was computed in float32, so that its rounding is not taken as a fault.
 */
public final class SinglePrecision {
  /** The relative error of rounding to float32. */
  public static final double UNIT = 0x1p-24;

  /** A float32 that is printed in full has this many digits, unless it is a round number. */
  private static final int FEWEST_DIGITS = 7;

  private static final int MOST_DIGITS = 9;

  private SinglePrecision() {}

  /**
   * Whether every entry is a float32, exactly or as it prints, and some entry looks rounded. A
   * matrix of small whole numbers or short decimals is taken as exact.
   */
  public static boolean holds(Matrix matrix, Budget budget) {
    boolean[] fits = {true};
    boolean[] rounded = {false};
    matrix.forEachStored(
        budget,
        (row, column, entry) -> {
          fits[0] = fits[0] && ((float) entry == entry || digits(entry) <= MOST_DIGITS);
          boolean exact = entry == Math.rint(entry) && Math.abs(entry) * UNIT <= 1;
          rounded[0] = rounded[0] || (fits[0] && !exact && digits(entry) >= FEWEST_DIGITS);
        });
    return fits[0] && rounded[0];
  }

  private static int digits(double entry) {
    return Double.isFinite(entry) ? BigDecimal.valueOf(entry).stripTrailingZeros().precision() : 0;
  }

  /**
   * The most that float32 arithmetic is taken to change a matrix, relative to its diagonal. Each
   * entry is off by some units, with random signs, so that the errors add up as sqrt(size).
   */
  public static double tolerance(int size) {
    return 16 * UNIT * Math.sqrt(size);
  }

  /** A square matrix with each entry of its diagonal made larger by the given share. */
  public static Matrix withRaisedDiagonal(Matrix matrix, double share, Budget budget) {
    double[] entries = Matrices.allocate(1, matrix.stored(), budget);
    int[] next = {0};
    matrix.forEachStored(
        budget,
        (row, column, entry) -> entries[next[0]++] = row == column ? entry * (1 + share) : entry);
    return matrix instanceof SparseMatrix sparse
        ? new SparseMatrix(matrix.columns(), sparse.rowStarts(), sparse.columnIndices(), entries)
        : new DenseMatrix(matrix.rows(), matrix.columns(), entries);
  }
}
