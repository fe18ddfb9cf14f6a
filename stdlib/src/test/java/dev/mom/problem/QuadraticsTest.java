package dev.mom.problem;

import static dev.mom.problem.Fixtures.BUDGET;
import static dev.mom.problem.Fixtures.at;
import static dev.mom.problem.Fixtures.matrix;
import static dev.mom.problem.Fixtures.minimizer;
import static dev.mom.problem.Fixtures.mu;
import static dev.mom.problem.Fixtures.numbers;
import static dev.mom.problem.Fixtures.randomData;
import static dev.mom.problem.Fixtures.smoothness;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.product.Matrices;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;

class QuadraticsTest {
  private static Quadratic of(Matrix matrix) {
    return Quadratics.of(matrix, Point.ONES, Point.ZEROS, BUDGET);
  }

  /** A grid's Laplacian plus a shift, with zeros beyond the edges or with free edges. */
  private static SparseMatrix grid(int width, int height, boolean free, double shift) {
    int n = width * height;
    int[] starts = new int[n + 1];
    int[] columns = new int[5 * n];
    double[] entries = new double[5 * n];
    int size = 0;
    for (int i = 0; i < n; starts[++i] = size) {
      int left = i % width > 0 ? i - 1 : -1;
      int right = i % width < width - 1 ? i + 1 : -1;
      int[] row =
          Arrays.stream(new int[] {i - width, left, i, right, i + width})
              .filter(j -> j >= 0 && j < n)
              .toArray();
      for (int j : row) {
        columns[size] = j;
        entries[size++] = j == i ? (free ? row.length - 1 : 4) + shift : -1;
      }
    }
    return new SparseMatrix(n, starts, Arrays.copyOf(columns, size), Arrays.copyOf(entries, size));
  }

  /** The smallest eigenvalue of a path's Laplacian with zeros beyond its ends. */
  private static double pathMu(int length) {
    return 4 * Math.pow(Math.sin(Math.PI / (2 * (length + 1))), 2);
  }

  @Test
  void repeatedEigenvaluesSurviveRotation() {
    Random random = new Random(1);
    for (int trial = 0; trial < 3000; trial++) {
      int dim = 3 + trial % 6;
      double[] levels = random.doubles(2, 0.1, 10).sorted().toArray();
      double[] eigenvalues =
          IntStream.range(0, dim).mapToDouble(i -> levels[2 * i / dim]).toArray();
      DMatrixRMaj rotated = RandomMatrices_DDRM.symmetricWithEigenvalues(dim, random, eigenvalues);
      assertThat(of(new DenseMatrix(dim, dim, rotated.data)).eigenvalues(BUDGET))
          .containsExactly(eigenvalues, within(1e-8));
    }
  }

  @Test
  void symmetryIsJudgedToRounding() {
    Quadratic near = of(matrix(new double[][] {{20000, 10000.000000001}, {10000, 20000}}));
    assertThat(near.eigenvalues(BUDGET)).containsExactly(new double[] {1e4, 3e4}, within(1e-8));
    assertThatThrownBy(() -> of(matrix(new double[][] {{2, 1}, {0, 2}})))
        .hasMessageContaining("not symmetric");
    Quadratic saddle = of(matrix(new double[][] {{1, 2}, {2, 1}}));
    assertThat(saddle.eigenvalues(BUDGET)).containsExactly(new double[] {-1, 3}, within(1e-14));
    assertThat(saddle.minimum(BUDGET)).isEmpty();
  }

  @Test
  void roundingIsZeroButAGradedEigenvalueIsKept() {
    assertThat(mu(of(matrix(new double[][] {{0.1, 0.3}, {0.3, 0.9}})))).isZero();
    // The determinant is 3e-30, and the large eigenvalue is 2.
    assertThat(mu(of(matrix(new double[][] {{2e-30, 1e-15}, {1e-15, 2}}))))
        .isCloseTo(1.5e-30, withinPercentage(1e-10));
  }

  @Property(tries = 25, seed = "1")
  void modesDiagonalizeTheGradient(
      @ForAll @IntRange(min = 1, max = 40) int rows, @ForAll @IntRange(min = 1, max = 25) int dim) {
    Matrix x = randomData(rows, dim).features();
    Quadratic plain = of(Matrices.times(Matrices.transpose(x, BUDGET), x, BUDGET));
    for (Quadratic q : new Quadratic[] {plain, DataModels.leastSquares(randomData(rows, dim), 0)}) {
      double[] error = numbers(dim, 3);
      double[] point = minimizer(q).clone();
      Arrays.setAll(point, i -> point[i] + error[i]);
      double[] components = q.toModes(error, BUDGET);
      assertThat(q.fromModes(components, BUDGET)).containsExactly(error, within(1e-11));
      Arrays.setAll(components, i -> components[i] * q.spectrum(BUDGET).eigenvalue(i));
      assertThat(q.fromModes(components, BUDGET))
          .containsExactly(at(q::gradient, point), within(1e-11));
      assertThat(mu(q) == 0).isEqualTo(rows < dim);
    }
  }

  @Test
  void countsKeepTheirOrderAndTakeNoMemory() {
    double[] eigenvalues = {5, 1, 5};
    Quadratic small =
        Quadratics.diagonal(eigenvalues, new double[] {1, 2, 1}, Point.ONES, Point.ZEROS, BUDGET);
    assertThat(at(small::gradient, 1, 2, 3, 4)).containsExactly(5, 2, 3, 20);
    assertThat(small.toModes(new double[] {1, 2, 3, 4}, BUDGET)).containsExactly(2, 3, 1, 4);
    Quadratic huge =
        Quadratics.diagonal(
            eigenvalues, new double[] {1, 7e10, 1}, Point.filled(2), Point.ZEROS, BUDGET);
    assertThat(huge.startDistances(BUDGET)).containsExactly(2 * Math.sqrt(7e10), 2, 2);
    assertThatThrownBy(huge::start).hasMessageContaining("do not fit in memory");
  }

  @Test
  void aLinearTermMovesTheMinimumOrRemovesIt() {
    Matrix singular = matrix(new double[][] {{1, 1}, {1, 1}});
    Quadratic bounded = Quadratics.of(singular, Point.ONES, Point.of(2, 2), BUDGET);
    assertThat(minimizer(bounded)).containsExactly(new double[] {-1, -1}, within(1e-14));
    assertThat(bounded.minimum(BUDGET).orElseThrow()).isCloseTo(-2, within(1e-14));
    assertThat(Quadratics.of(singular, Point.ONES, Point.of(1, 2), BUDGET).minimum(BUDGET))
        .isEmpty();
  }

  @Test
  void nesterovsWorstFunctionHasItsClosedForms() {
    Quadratic worst = Quadratics.nesterovWorst(9999, 4, BUDGET);
    assertThat(mu(worst)).isCloseTo(pathMu(9999), withinPercentage(1e-5));
    assertThat(minimizer(worst)[4999]).isCloseTo(0.5, within(1e-9));
    assertThat(worst.minimum(BUDGET).orElseThrow()).isCloseTo(-0.49995, within(1e-12));
    assertThatThrownBy(() -> worst.spectrum(BUDGET)).hasMessageContaining("too large to find");
  }

  @Test
  void largeSparseMatricesGetBoundsOnTheSafeSide() {
    for (int[] sides : new int[][] {{40, 30}, {160, 100}}) {
      Quadratic q = of(grid(sides[0], sides[1], false, 0));
      double mu = pathMu(sides[0]) + pathMu(sides[1]);
      assertThat(mu(q)).isBetween(0.99 * mu, mu * (1 + 1e-10));
      assertThat(smoothness(q)).isBetween(8 - mu, 8.001 - mu);
      assertThat(mu(of(grid(sides[0], sides[1], true, 0)))).isZero();
    }
  }

  @Test
  void largeIndefiniteMatricesHaveNoMinimum() {
    assertThat(of(grid(40, 30, true, -1e-9)).minimum(BUDGET)).isEmpty();
    assertThat(of(grid(400, 100, false, -0.01)).minimum(BUDGET)).isEmpty();
    // The grid with free edges has the eigenvalue 0 before it is shifted.
    assertThat(mu(of(grid(40, 30, true, -0.5)))).isBetween(-0.52, -0.5 + 1e-12);
  }
}
