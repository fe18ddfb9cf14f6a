package dev.mom.linalg.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.Eigenbasis;
import dev.mom.linalg.decomposition.Eigensystem;
import dev.mom.linalg.decomposition.GaussianElimination;
import dev.mom.linalg.decomposition.GramEigen;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.linalg.decomposition.StreamingQr;
import dev.mom.linalg.decomposition.SymmetricEigen;
import dev.mom.linalg.decomposition.SymmetricMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  private static double[][] random(int rows, int columns) {
    Random random = new Random(rows);
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, i -> random.doubles(columns, -1, 1).toArray());
    return matrix;
  }

  private static DenseMatrix dense(double[][] rows) {
    double[] entries = Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    return new DenseMatrix(rows.length, rows[0].length, entries);
  }

  @Test
  void aSystemGivesBackItsUnknownsUnlessAnEquationIsRepeated() {
    Budget budget = Budget.unlimited(3);
    double[][] rows = random(301, 301);
    DenseMatrix unknowns = dense(random(301, 29));
    Matrix sides = Matrices.times(dense(rows), unknowns, budget);
    double[] found = GaussianElimination.solve(dense(rows), sides, budget).entries();
    assertThat(found).containsExactly(unknowns.entries(), within(1e-10));
    assertThat(GaussianElimination.solve(dense(rows), sides, Budget.unlimited(1)).entries())
        .isEqualTo(found);
    rows[200] = rows[7];
    assertThatThrownBy(() -> GaussianElimination.solve(dense(rows), sides, budget))
        .hasMessageContaining("singular");
  }

  @Test
  void aTriangleHasItsRowsInnerProducts() {
    double[][] rows = random(2100, 139);
    Arrays.stream(rows).forEach(row -> row[5] = 0);
    DMatrixRMaj triangle =
        new DMatrixRMaj(StreamingQr.triangle(2100, 139, i -> rows[i].clone(), Budget.unlimited(2)));
    DMatrixRMaj all = new DMatrixRMaj(rows);
    assertThat(CommonOps_DDRM.multTransA(triangle, triangle, null).data)
        .containsExactly(CommonOps_DDRM.multTransA(all, all, null).data, within(1e-10));
  }

  /** Orthonormal columns, each times a scale, have the squares of the scales as eigenvalues. */
  @ParameterizedTest
  @ValueSource(doubles = {0.9, 0.86, 0.5, 0.1})
  void columnsOfAnyScaleKeepTheDigitsOfTheirEigenvalues(double ratio) {
    int n = 120;
    double[][] factor = new double[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        double sine = Math.sqrt(2.0 / (n + 1)) * Math.sin((i + 1) * (j + 1) * Math.PI / (n + 1));
        factor[i][j] = sine * Math.pow(ratio, j * 7 % n);
      }
    }
    double[] values = GramEigen.of(factor, n, false, Budget.unlimited(2)).values();
    for (int i = 0; i < n; i++) {
      assertThat(values[n - 1 - i] / Math.pow(ratio, 2 * i)).isCloseTo(1, within(1e-12));
    }
  }

  private static double entry(String kind, int i, int j) {
    int apart = Math.abs(i - j);
    return switch (kind) {
      case "zero" -> 0;
      case "ones" -> 1;
      case "hilbert" -> 1.0 / (i + j + 1);
      case "laplacian" -> apart == 0 ? 2 : apart == 1 ? -1 : 0;
      case "nearly identity" -> (apart == 0 ? 1 : 0) + 1e-15 * Math.sin(i * j);
      case "graded" -> Math.sin(i * j + 1) * Math.pow(0.2, i + j);
      case "glued" ->
          apart == 0 ? Math.abs(i % 21 - 10) : apart > 1 ? 0 : Math.max(i, j) % 21 == 0 ? 1e-8 : 1;
      default -> Math.sin(i * j + 1);
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zero",
        "ones",
        "hilbert",
        "laplacian",
        "nearly identity",
        "graded",
        "glued",
        "full"
      })
  void eigenvectorsAreOrthonormalHoweverCloseTheirValues(String kind) {
    int n = 273;
    double[][] rows = new double[n][n];
    for (int i = 0; i < n; i++) {
      int row = i;
      Arrays.setAll(rows[i], column -> entry(kind, row, column));
    }
    DMatrixRMaj matrix = new DMatrixRMaj(rows);
    Eigensystem system = SymmetricEigen.of(rows, true, Budget.unlimited(2));
    DMatrixRMaj vectors = new DMatrixRMaj(system.vectors());
    assertThat(CommonOps_DDRM.multTransB(vectors, vectors, null).data)
        .containsExactly(CommonOps_DDRM.identity(n).data, within(2e-14));
    DMatrixRMaj images = CommonOps_DDRM.mult(vectors, matrix, null);
    CommonOps_DDRM.multRows(system.values(), vectors);
    assertThat(images.data)
        .containsExactly(vectors.data, within(2e-14 * Vectors.largest(system.values())));
  }

  /** Above 512 unknowns the eigenvectors stay in factors, and mu and L come from the spectrum. */
  @ParameterizedTest
  @ValueSource(strings = {"ones", "glued", "full"})
  void factoredEigenvectorsRotateAsWrittenOnesDo(String kind) {
    int n = 530;
    Budget budget = Budget.unlimited(2);
    double[] entries = new double[n * n];
    Arrays.setAll(entries, at -> entry(kind, at / n, at % n));
    SymmetricMatrix matrix = new SymmetricMatrix(new DenseMatrix(n, n, entries), "Q", budget);
    double[] values = matrix.eigenvalues(budget);
    assertThat(matrix.isIndefinite()).isEqualTo(!kind.equals("ones"));
    assertThat(matrix.smallest(budget) == 0).isEqualTo(kind.equals("ones"));
    Eigenbasis basis = matrix.eigenbasis(budget);
    double[] x = random(1, n)[0];
    double[] components = basis.toModes(x, budget);
    assertThat(Vectors.combination(components, basis.vectors(budget)))
        .containsExactly(x, within(1e-13));
    Arrays.setAll(components, i -> values[i] * components[i]);
    assertThat(basis.fromModes(components, budget))
        .containsExactly(
            Matrices.times(matrix.matrix(), x, budget), within(2e-14 * Vectors.largest(values)));
  }

  @Test
  void aDenseSymmetricSystemGivesBackItsUnknowns() {
    int n = 200;
    Budget budget = Budget.unlimited(1);
    double[] entries = new double[n * n];
    Arrays.setAll(entries, at -> 1e9 * (Math.min(at / n, at % n) + 1));
    SymmetricMatrix matrix = new SymmetricMatrix(new DenseMatrix(n, n, entries), "Q", budget);
    double[] x = random(1, n)[0];
    assertThat(matrix.solve(Matrices.times(matrix.matrix(), x, budget), budget).orElseThrow())
        .containsExactly(x, within(1e-10));
  }

  /** Kahan's triangle is singular to working precision, though no entry of its diagonal is tiny. */
  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.5})
  void dataAreSolvedAtAnyCondition(double cos) {
    int n = 90;
    double[][] rows = new double[2 * n][n];
    for (int i = 0; i < n; i++) {
      double scale = Math.pow(1 - cos * cos, i / 2.0);
      Arrays.fill(rows[i], i, n, -cos * scale);
      rows[i][i] = scale;
    }
    Budget budget = Budget.unlimited(1);
    double[] targets = Matrices.times(dense(rows), random(1, n)[0], budget);
    GramMatrix gram = new GramMatrix(dense(rows), targets, 0);
    assertThat(gram.rank(budget)).hasValue(cos < 0.1 ? n : n - 1);
    assertThat(Matrices.times(dense(rows), gram.solve(budget).orElseThrow(), budget))
        .containsExactly(targets, within(1e-12));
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
