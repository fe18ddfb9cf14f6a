package dev.mom.linalg.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;

class ProductsTest {
  private static final Budget BUDGET = Budget.unlimited(2);
  private final Random random = new Random(1);

  private double[] numbers(int count) {
    return random.doubles(count, -1, 1).toArray();
  }

  private SparseMatrix sparse(int rows, int columns) {
    int[] places = IntStream.range(0, rows * columns).filter(i -> random.nextInt(4) == 0).toArray();
    int[] starts = new int[rows + 1];
    for (int place : places) {
      for (int row = place / columns + 1; row <= rows; row++) {
        starts[row]++;
      }
    }
    int[] indices = IntStream.of(places).map(place -> place % columns).toArray();
    return new SparseMatrix(columns, starts, indices, numbers(places.length));
  }

  private static RealMatrix reference(Matrix matrix) {
    return MatrixUtils.createRealMatrix(
        IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(double[][]::new));
  }

  @Test
  void vectorLoopsGiveTheScalarLoopsBits() {
    DenseLoops[] twins = {new ScalarLoops(), LoopChoice.vectorLoops()};
    for (int length : new int[] {1, 3, 7, 8, 9, 15, 16, 21, 64, 65, 100, 128, 129, 135, 263}) {
      for (int count : new int[] {1, 2, 3, 4, 7, 9}) {
        double[] rows = numbers(500);
        double[] x = numbers(length + 3);
        double[] weights = numbers(count);
        int[] starts = random.ints(count, 0, 200).toArray();
        double[][] dots = new double[2][count];
        double[][] sums = {x.clone(), x.clone()};
        for (int twin = 0; twin < 2; twin++) {
          twins[twin].dots(rows, starts, count, length, x, 3, dots[twin]);
          twins[twin].addRows(rows, starts, count, length, weights, sums[twin], 2);
        }
        assertThat(dots[1]).isEqualTo(dots[0]);
        assertThat(sums[1]).isEqualTo(sums[0]).isNotEqualTo(x);
      }
    }
  }

  @Test
  void anInfiniteEntryCountsOnce() {
    for (int at = 0; at < 11; at++) {
      double[] ones = new double[11];
      Arrays.fill(ones, 1);
      double[] spiked = ones.clone();
      spiked[at] = Double.POSITIVE_INFINITY;
      double[] dots = new double[1];
      for (double[][] pair : new double[][][] {{ones, spiked}, {spiked, ones}}) {
        LoopChoice.vectorLoops().dots(pair[0], new int[1], 1, 11, pair[1], 0, dots);
        assertThat(dots).containsExactly(Double.POSITIVE_INFINITY);
      }
    }
  }

  @Test
  void productsOfManyChunksAreRightAtAnyThreadCount() {
    Matrix matrix = new DenseMatrix(9001, 67, numbers(9001 * 67));
    double[] x = numbers(67);
    double[] y = numbers(9001);
    assertThat(Matrices.times(matrix, x, BUDGET))
        .containsExactly(reference(matrix).operate(x), within(1e-12));
    assertThat(Matrices.times(y, matrix, Budget.unlimited(3)))
        .containsExactly(reference(matrix).preMultiply(y), within(1e-11))
        .isEqualTo(Matrices.times(y, matrix, Budget.unlimited(1)));
  }

  @Test
  void denseAndSparseMatricesMultiplyAndTranspose() {
    for (Matrix left : new Matrix[] {sparse(9, 13), new DenseMatrix(9, 13, numbers(117))}) {
      assertThat(reference(Matrices.transpose(left, BUDGET)))
          .isEqualTo(reference(left).transpose());
      for (Matrix right : new Matrix[] {sparse(13, 6), new DenseMatrix(13, 6, numbers(78))}) {
        Matrix product = Matrices.times(left, right, BUDGET);
        RealMatrix expected = reference(left).multiply(reference(right));
        assertThat(reference(product).subtract(expected).getNorm()).isLessThan(1e-13);
        assertThat(product instanceof SparseMatrix)
            .isEqualTo(left instanceof SparseMatrix && right instanceof SparseMatrix);
      }
      assertThatThrownBy(() -> Matrices.times(left, left, BUDGET))
          .hasMessage("cannot multiply a 9 x 13 matrix by a 9 x 13 matrix");
    }
  }
}
