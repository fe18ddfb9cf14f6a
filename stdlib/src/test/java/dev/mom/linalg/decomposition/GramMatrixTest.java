package dev.mom.linalg.decomposition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.GramProduct;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the normal equations, and the reflections that stand in for them, to Commons Math. */
class GramMatrixTest {
  private static final Budget BUDGET = Budget.unlimited(2);

  /** Each entry is a part that its row shares, plus `own` times a part of its own. */
  private static double[][] rows(int rows, int columns, double own) {
    Random random = new Random(rows);
    double[][] entries = new double[rows][columns];
    for (double[] row : entries) {
      double shared = random.nextGaussian();
      Arrays.setAll(row, j -> shared + own * random.nextGaussian());
    }
    return entries;
  }

  private static DenseMatrix dense(double[][] rows) {
    double[] entries = Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    return new DenseMatrix(rows.length, rows[0].length, entries);
  }

  @ParameterizedTest
  @CsvSource({"3000, 7, 1", "400, 90, 1", "400, 90, 0.07", "400, 90, 1e-5", "70, 300, 3"})
  void solutionsAndEigenvaluesHaveTheDigitsThatTheConditionAllows(int n, int d, double own) {
    double[][] rows = rows(n, d, own);
    double[] targets = new Random(1).doubles(n).toArray();
    var reference = new SingularValueDecomposition(MatrixUtils.createRealMatrix(rows));
    double share = 3e-14 * reference.getConditionNumber();
    GramMatrix gram = new GramMatrix(dense(rows), targets, 0);

    double[] x = reference.getSolver().solve(new ArrayRealVector(targets)).toArray();
    assertThat(gram.solve(BUDGET).orElseThrow())
        .containsExactly(x, within(share * Vectors.largest(x)));
    double[] singular = reference.getSingularValues();
    double[] eigenvalues = gram.eigenvalues(BUDGET);
    for (int i = 0; i < singular.length; i++) {
      assertThat(n * eigenvalues[d - 1 - i] / singular[i] / singular[i])
          .isCloseTo(1, within(share));
    }
    assertThat(gram.rank(BUDGET)).hasValue(singular.length);
  }

  @ParameterizedTest
  @CsvSource({"1e-145", "1e-100", "1e145"})
  void theUnitsOfTheDataOnlyScaleTheSolution(double unit) {
    double[][] rows = rows(500, 8, 1);
    double[] x = new Random(2).doubles(8).toArray();
    double[] targets = MatrixUtils.createRealMatrix(rows).operate(x);
    Arrays.stream(rows).forEach(row -> Vectors.scale(unit, row));
    double[] found = new GramMatrix(dense(rows), targets, 0).solve(BUDGET).orElseThrow();
    assertThat(Vectors.scale(unit, found)).containsExactly(x, within(1e-13));
  }

  @ParameterizedTest
  @CsvSource({"3, 1e-170", "3, 1e170", "500, 1e-170", "500, 1e170"})
  void dataThatCannotBeSquaredIsRefused(int n, double unit) {
    double[][] rows = rows(n, 8, 1);
    Arrays.stream(rows).forEach(row -> Vectors.scale(unit, row));
    GramMatrix gram = new GramMatrix(dense(rows), new double[n], 0);
    assertThatThrownBy(() -> gram.largest(BUDGET)).hasMessageContaining("1e-150 to 1e150");
    assertThatThrownBy(() -> gram.solve(BUDGET)).hasMessageContaining("1e-150 to 1e150");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "257, 17", "20000, 45", "300, 150"})
  void aWeightedProductIsThePlainOneAtAnyThreadCount(int n, int d) {
    double[][] rows = rows(n, d, 1);
    double[] weights = new Random(3).doubles(n).toArray();
    RealMatrix weighted = MatrixUtils.createRealMatrix(rows);
    for (int i = 0; i < n; i++) {
      weighted.setRow(i, Vectors.scale(weights[i], rows[i].clone()));
    }
    RealMatrix expected = weighted.transpose().multiply(MatrixUtils.createRealMatrix(rows));

    double[][] product = GramProduct.of(dense(rows), row -> weights[row], BUDGET);
    for (int i = 0; i < d; i++) {
      assertThat(product[i]).containsExactly(expected.getRow(i), within(1e-13 * n));
    }
    assertThat(GramProduct.of(dense(rows), row -> weights[row], Budget.unlimited(1)))
        .isDeepEqualTo(product);
  }
}
