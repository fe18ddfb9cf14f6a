package dev.mom.linalg.product;

import static dev.mom.linalg.product.DenseLoops.PARTIAL_SUMS;
import static dev.mom.linalg.product.VectorRowLoops.SPECIES;
import static dev.mom.linalg.product.VectorRowLoops.fma;

import dev.mom.work.WarmedCode;
import jdk.incubator.vector.DoubleVector;

/** {@link FourRows} on the Vector API, once that is fast. */
final class VectorFourRows extends FourRows {
  private static final WarmedCode<double[][]> CODE =
      WarmedCode.written(
          () -> new double[4][WarmedCode.PASSES * PARTIAL_SUMS],
          zeros -> pass(zeros, 0, 0, zeros[0].length, zeros[0], zeros[0], zeros[0]));

  private final double[] partials = new double[4 * PARTIAL_SUMS];

  @Override
  public void multiply(double[][] matrix, int first, int length, double[] x, double[] sum) {
    if (length == 0 || CODE.ifReady() == null) {
      super.multiply(matrix, first, length, x, sum);
      return;
    }
    for (int lane = 0; lane < PARTIAL_SUMS; lane += SPECIES.length()) {
      pass(matrix, first, lane, length, x, sum, partials);
    }
    for (int i = 0; i < 4; i++) {
      sum[first + i] = VectorLoops.total(partials, i * PARTIAL_SUMS);
    }
  }

  /** Covers the columns of the partial sums that fill one vector, from {@code lane} on. */
  private static void pass(
      double[][] matrix,
      int first,
      int lane,
      int length,
      double[] x,
      double[] sum,
      double[] partials) {
    double[] row0 = matrix[first];
    double[] row1 = matrix[first + 1];
    double[] row2 = matrix[first + 2];
    double[] row3 = matrix[first + 3];
    DoubleVector weight0 = DoubleVector.broadcast(SPECIES, x[first]);
    DoubleVector weight1 = DoubleVector.broadcast(SPECIES, x[first + 1]);
    DoubleVector weight2 = DoubleVector.broadcast(SPECIES, x[first + 2]);
    DoubleVector weight3 = DoubleVector.broadcast(SPECIES, x[first + 3]);
    DoubleVector dot0 = DoubleVector.zero(SPECIES);
    DoubleVector dot1 = dot0;
    DoubleVector dot2 = dot0;
    DoubleVector dot3 = dot0;
    for (int j = lane; j < length; j += PARTIAL_SUMS) {
      DoubleVector factor = DoubleVector.fromArray(SPECIES, x, j);
      DoubleVector column = DoubleVector.fromArray(SPECIES, sum, j);
      DoubleVector entries = DoubleVector.fromArray(SPECIES, row0, j);
      dot0 = fma(entries, factor, dot0);
      column = fma(entries, weight0, column);
      entries = DoubleVector.fromArray(SPECIES, row1, j);
      dot1 = fma(entries, factor, dot1);
      column = fma(entries, weight1, column);
      entries = DoubleVector.fromArray(SPECIES, row2, j);
      dot2 = fma(entries, factor, dot2);
      column = fma(entries, weight2, column);
      entries = DoubleVector.fromArray(SPECIES, row3, j);
      dot3 = fma(entries, factor, dot3);
      column = fma(entries, weight3, column);
      column.intoArray(sum, j);
    }
    dot0.intoArray(partials, lane);
    dot1.intoArray(partials, lane + PARTIAL_SUMS);
    dot2.intoArray(partials, lane + 2 * PARTIAL_SUMS);
    dot3.intoArray(partials, lane + 3 * PARTIAL_SUMS);
  }
}
