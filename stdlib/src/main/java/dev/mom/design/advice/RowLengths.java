package dev.mom.design.advice;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * The squared lengths of the rows of the data, which are the rows' curvatures.
 *
 * @param unevenness their mean square over their squared mean
 */
record RowLengths(double largest, double unevenness) {
  static RowLengths of(Matrix features, Budget budget) {
    double[] squares = new double[features.rows()];
    features.forEachStored(budget, (row, column, entry) -> squares[row] += entry * entry);
    double sum = Arrays.stream(squares).sum();
    double ratio = sum == 0 ? 0 : Vectors.norm(squares) / sum;
    return new RowLengths(Vectors.largest(squares), squares.length * ratio * ratio);
  }
}
