package dev.mom.data.file;

import static dev.mom.data.file.Files.BUDGET;
import static dev.mom.data.file.Files.file;
import static dev.mom.data.file.Files.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.data.Dataset;
import dev.mom.data.Missing;
import dev.mom.data.Preparation;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreparationTest {
  @Test
  void standardizesAtAnyScaleAndZeroesAConstantColumn() {
    Matrix features =
        Files.dataset(
                CsvParser.read(
                    file(
                        "y,a,b,c,d / 1,1,1e300,1e-300,0.1 / 2,2,2e300,2e-300,0.1 / 3,3,3e300,3e-300,0.1"),
                    CsvOptions.DEFAULT,
                    BUDGET),
                new Preparation(true, true, Missing.REFUSE),
                1,
                2,
                3,
                4)
            .features();
    double z = Math.sqrt(1.5);
    assertThat(features.row(2)).containsExactly(new double[] {z, z, z, 0, 1}, within(1e-15));
    assertThat(features.get(0, 3)).isZero();
  }

  @Test
  void aColumnThatIsConstantToRoundingBecomesZeros() {
    double[] entries = {0.3, -1e9, 0.1 + 0.2, Math.nextUp(-1e9), 0.3, -1e9};
    Dataset data = new Dataset(new DenseMatrix(3, 2, entries), new double[3]);
    assertThat(
            rows(
                data.preparedFurther(new Preparation(true, false, Missing.REFUSE), BUDGET)
                    .features()))
        .isDeepEqualTo(new double[3][2]);
  }

  @Test
  void aSmallSpreadAroundALargeMeanIsKept() {
    Dataset data = new Dataset(new DenseMatrix(2, 1, new double[] {1e14, 1e14 + 1}), new double[2]);
    assertThat(
            rows(
                data.preparedFurther(new Preparation(true, false, Missing.REFUSE), BUDGET)
                    .features()))
        .isDeepEqualTo(new double[][] {{-1}, {1}});
  }

  @Test
  void sparseStaysSparseUnlessStandardized() {
    Dataset data = Libsvm.read(file("1 2:4 / 0 1:2"), null, null, BUDGET);
    Dataset widened = data.preparedFurther(new Preparation(false, true, Missing.REFUSE), BUDGET);
    assertThat(widened.features()).isInstanceOf(SparseMatrix.class);
    assertThat(rows(widened.features())).isDeepEqualTo(new double[][] {{0, 4, 1}, {2, 0, 1}});
    assertThat(widened.columns()).containsExactly("x0", "x1", "intercept");
    assertThat(
            rows(
                data.preparedFurther(new Preparation(true, false, Missing.REFUSE), BUDGET)
                    .features()))
        .isDeepEqualTo(new double[][] {{-1, 1}, {1, -1}});
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLargeTableSharesFeaturesAndKeepsEveryBit(boolean intercept) {
    int rows = 1 << 20;
    SplittableRandom random = new SplittableRandom(1);
    double[] entries = new double[rows * 5];
    Arrays.setAll(
        entries,
        at ->
            switch (at % 5) {
              case 0 -> random.nextInt(2);
              case 1 -> Math.exp(random.nextDouble(-30, 30));
              case 2 -> -0.0;
              default -> random.nextDouble(-1, 3);
            });
    double[] before = entries.clone();
    NumberBlock block = new NumberBlock(rows, 5, entries);
    int[] slots = {4, 0, 2, 1};

    DenseMatrix lent = block.features(slots, intercept, BUDGET);
    DenseMatrix copied = block.features(slots, intercept, BUDGET);

    assertThat(lent.entries() == entries).isTrue();
    assertThat(copied.entries() == entries).isFalse();
    int size = rows * lent.columns();
    assertThat(Arrays.mismatch(lent.entries(), 0, size, copied.entries(), 0, size)).isEqualTo(-1);
    double[] after = new double[before.length];
    Arrays.setAll(after, at -> block.get(at / 5, at % 5));
    assertThat(Arrays.mismatch(before, after)).isEqualTo(-1);
  }
}
