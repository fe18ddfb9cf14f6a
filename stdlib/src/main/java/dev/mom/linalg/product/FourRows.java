package dev.mom.linalg.product;

import dev.mom.linalg.Vectors;

/**
 * Multiplies a vector by four rows of a symmetric matrix's triangle, as rows and as columns. The
 * vector code overrides this with one pass that gives the same bits. An instance serves one thread.
 */
public class FourRows {
  /**
   * Sets the sum's entries for these rows, and adds to its first {@code length}.
   *
   * @param length a multiple of {@link DenseLoops#PARTIAL_SUMS}, and at most {@code first}
   */
  public void multiply(double[][] matrix, int first, int length, double[] x, double[] sum) {
    for (int row = first; row < first + 4; row++) {
      sum[row] = Vectors.dot(matrix[row], 0, x, 0, length);
    }
    Vectors.addFourFused(x, first, matrix, first, sum, length);
  }
}
