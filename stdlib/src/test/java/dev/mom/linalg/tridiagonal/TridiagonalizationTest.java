package dev.mom.linalg.tridiagonal;

import static dev.mom.linalg.tridiagonal.BlockLoops.ENTRIES;
import static dev.mom.linalg.tridiagonal.BlockLoops.SIDE;
import static dev.mom.linalg.tridiagonal.BlockLoops.STRIDE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TridiagonalizationTest {
  private static final Budget BUDGET = Budget.unlimited(2);

  private static double[][] symmetric(int n) {
    Random random = new Random(n);
    double[][] matrix = new double[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= i; j++) {
        matrix[i][j] = random.nextDouble(-1, 1);
        matrix[j][i] = matrix[i][j];
      }
    }
    return matrix;
  }

  /** The sizes lie on either side of whole blocks, and the last is cut into chunks. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 23, 24, 25, 26, 48, 49, 50, 73, 330})
  void theFactorsMultiplyAsTheMatrixDoes(int n) {
    double[][] matrix = symmetric(n);
    Tridiagonalization form = new Tridiagonalization(new MatrixView(matrix, n), 1, BUDGET);
    double[] x = new Random(1).doubles(n, -1, 1).toArray();
    double[] y = form.reflect(x, BUDGET);
    assertThat(form.reflectBack(y, BUDGET)).containsExactly(x, within(1e-14));
    double[] image = new double[n];
    Arrays.setAll(image, i -> form.diagonal()[i] * y[i]);
    for (int i = 0; i < n - 1; i++) {
      image[i] += form.beside()[i] * y[i + 1];
      image[i + 1] += form.beside()[i] * y[i];
    }
    double[] expected = Vectors.combination(x, matrix);
    assertThat(form.reflectBack(image, BUDGET)).containsExactly(expected, within(1e-15 * n));
    double[][] many = form.reflectBack(new double[][] {y, image}, BUDGET);
    assertThat(many[0]).containsExactly(x, within(1e-14));
    assertThat(many[1]).containsExactly(expected, within(1e-15 * n));
  }

  @Test
  void threadsThatChaseOneAnotherGiveTheSameBits() {
    MatrixView matrix = new MatrixView(symmetric(800), 800);
    Tridiagonalization alone = new Tridiagonalization(matrix, 1, Budget.unlimited(1));
    Tridiagonalization shared = new Tridiagonalization(matrix, 1, Budget.unlimited(3));
    assertThat(shared.diagonal()).isEqualTo(alone.diagonal());
    assertThat(shared.beside()).isEqualTo(alone.beside());
  }

  @Test
  void vectorLoopsGiveTheBitsOfScalarOnes() {
    assertThat(results(BlockLoops.forWork(Double.POSITIVE_INFINITY)))
        .isDeepEqualTo(results(new BlockLoops()));
  }

  private static double[][] results(BlockLoops loops) {
    Random random = new Random(2);
    double[][] a = new double[5][];
    Arrays.setAll(a, i -> random.doubles(i < 4 ? ENTRIES : (SIDE + 1) * STRIDE, -1, 1).toArray());
    loops.addProduct(a[0], a[1], a[2]);
    loops.timesColumn(a[4], 5, a[2], a[0]);
    loops.rowTimes(a[2], a[4], 3, a[1]);
    loops.subtractOuter(a[0], a[1], a[2], a[3], a[4], 7);
    return a;
  }
}
