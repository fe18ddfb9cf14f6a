package dev.mom.linalg.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.linalg.MatrixView;
import dev.mom.work.Fma;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TileTest {
  private static final int SIZE = 40;

  private final Random random = new Random(1);

  /** One tile serves all rounds, so nothing that an earlier one left behind may show. */
  @ParameterizedTest
  @ValueSource(strings = {"ScalarTile", "VectorTile"})
  void aTileAddsEachEntrysTermsInOrderAndTouchesNothingElse(String kind) {
    Tile tile = LoopChoice.vectorCode(kind, Tile.class);
    for (int round = 0; round < 60; round++) {
      double[][] left = randomMatrix();
      double[][] right = randomMatrix();
      double[][] sum = randomMatrix();
      double[][] addend = random.nextBoolean() ? sum : randomMatrix();
      Range rows = randomRange();
      Range inner = randomRange();
      Range columns = randomRange();
      double[][] expected = Arrays.stream(sum).map(double[]::clone).toArray(double[][]::new);
      for (int i = rows.from; i < rows.to; i++) {
        for (int j = columns.from; j < columns.to; j++) {
          expected[i][j] = addend[i][j];
          for (int k = inner.from; k < inner.to; k++) {
            expected[i][j] = Fma.of(left[i][k], right[k][j], expected[i][j]);
          }
        }
      }
      tile.load(eitherWay(right), inner.from, inner.length(), columns.from, columns.length());
      tile.multiply(eitherWay(left), view(addend), view(sum), rows.from, rows.to);
      assertThat(sum).isDeepEqualTo(expected);
    }
  }

  private record Range(int from, int to) {
    int length() {
      return to - from;
    }
  }

  private Range randomRange() {
    int from = random.nextInt(5);
    return new Range(from, random.nextInt(from + 1, SIZE + 1));
  }

  private double[][] randomMatrix() {
    double[][] matrix = new double[SIZE][];
    Arrays.setAll(matrix, row -> random.doubles(SIZE, -1, 1).toArray());
    return matrix;
  }

  private Factor eitherWay(double[][] matrix) {
    return random.nextBoolean()
        ? Factor.of(view(matrix))
        : Factor.transposeOf(view(matrix).transposed());
  }

  private static MatrixView view(double[][] matrix) {
    return new MatrixView(matrix, SIZE);
  }
}
