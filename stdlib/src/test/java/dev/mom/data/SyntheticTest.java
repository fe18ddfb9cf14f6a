package dev.mom.data;

import static dev.mom.data.file.Files.BUDGET;
import static dev.mom.data.file.Files.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyntheticTest {
  @ParameterizedTest
  @ValueSource(ints = {5, 70})
  void hasTheChosenSpectrumAndTruth(int count) {
    Dataset data = new Synthetic(3, BUDGET).regression(count, 5, 1e4, 0, 2);
    RealMatrix features = MatrixUtils.createRealMatrix(rows(data.features()));
    double[] singular = new SingularValueDecomposition(features).getSingularValues();
    assertThat(Arrays.stream(singular).map(value -> value * value / count).toArray())
        .containsExactly(new double[] {1, 0.1, 0.01, 1e-3, 1e-4}, within(1e-12));
    assertThat(Arrays.stream(data.truth()).filter(weight -> weight != 0).count()).isEqualTo(2);
    assertThat(data.targets()).containsExactly(features.operate(data.truth()), within(1e-12));
  }

  @Test
  void theSeedAloneDecides() {
    double[] first = new Synthetic(1, BUDGET).regression(9, 3, null, 1, 3).targets();
    assertThat(new Synthetic(1, BUDGET).regression(9, 3, null, 1, 3).targets()).isEqualTo(first);
    assertThat(new Synthetic(2, BUDGET).regression(9, 3, null, 1, 3).targets()).isNotEqualTo(first);
  }

  @Test
  void allRatingsFormAMatrixOfTheChosenRank() {
    double[][] columns = new Synthetic(1, BUDGET).ratings(6, 5, 30, 2, 0);
    RealMatrix matrix = MatrixUtils.createRealMatrix(6, 5);
    IntStream.range(0, 30)
        .forEach(
            row ->
                matrix.addToEntry((int) columns[0][row], (int) columns[1][row], columns[2][row]));
    assertThat(new SingularValueDecomposition(matrix).getRank()).isEqualTo(2);
  }
}
