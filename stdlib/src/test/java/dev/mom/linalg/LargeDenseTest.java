package dev.mom.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;

/** Sizes at which the work is cut into tiles, panels and chunks, of which the last is short. */
class LargeDenseTest {
  @Test
  void aTiledProductIsEjmls() {
    Random random = new Random(1);
    double[] left = random.doubles(67 * 135).toArray();
    double[] right = random.doubles(135 * 515).toArray();
    Matrix product =
        Matrices.times(
            new DenseMatrix(67, 135, left), new DenseMatrix(135, 515, right), Budget.unlimited(2));
    DMatrixRMaj expected =
        CommonOps_DDRM.mult(
            DMatrixRMaj.wrap(67, 135, left), DMatrixRMaj.wrap(135, 515, right), null);
    assertThat(((DenseMatrix) product).entries()).containsExactly(expected.data, within(1e-12));
  }

  /** The matrix min(i, j) is the inverse of a second difference, whose modes are sines. */
  @Test
  void theModesOfBrownianMotionAreSinesOnAnyNumberOfThreads() {
    int n = 719;
    Eigensystem system = brownian(n, 3);
    for (int mode : new int[] {0, 1, 40}) {
      double angle = (2 * mode + 1) * Math.PI / (2 * n + 1);
      double eigenvalue = 0.25 / Math.pow(Math.sin(angle / 2), 2);
      assertThat(system.values()[n - 1 - mode]).isCloseTo(eigenvalue, within(1e-8));
      double[] vector = system.vectors()[n - 1 - mode];
      double[] sines = new double[n];
      double height = Math.copySign(2 / Math.sqrt(2 * n + 1), vector[0]);
      Arrays.setAll(sines, i -> height * Math.sin((i + 1) * angle));
      assertThat(vector).containsExactly(sines, within(1e-10));
    }
    assertThat(Arrays.deepEquals(brownian(n, 1).vectors(), system.vectors())).isTrue();
  }

  private static Eigensystem brownian(int n, int threads) {
    double[][] matrix = new double[n][n];
    for (int i = 0; i < n; i++) {
      int row = i;
      Arrays.setAll(matrix[i], column -> Math.min(row, column) + 1);
    }
    return SymmetricEigen.of(matrix, true, Budget.unlimited(threads));
  }
}
