package dev.mom.linalg.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.linalg.MatrixView;
import dev.mom.work.Budget;
import dev.mom.work.Fma;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RepeatedProductTest {
  /** Each matrix lies in its own stretch of one array, with room to spare. */
  private static final int STRETCH = 2000;

  /** The sizes leave blocks and vectors that overlap, and some are narrower than a vector. */
  @Test
  void aProductOfAnyShapeAddsItsTermsInOrderAndTouchesNothingElse() {
    Random random = new Random(1);
    for (int round = 0; round < 60; round++) {
      int rows = 1 + random.nextInt(19);
      int depth = 1 + random.nextInt(9);
      int columns = 1 + random.nextInt(round % 2 == 0 ? 20 : 75);
      double[] memory = random.doubles(4 * STRETCH, -1, 1).toArray();
      Factor left = eitherWay(rows, depth, memory, 1, random);
      Factor right = eitherWay(depth, columns, memory, STRETCH + 2, random);
      int addendAt = 2 * STRETCH + 3;
      int sumAt = 3 * STRETCH + 5;
      double[] expected = memory.clone();
      for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++) {
          double sum = memory[addendAt + j];
          for (int k = 0; k < depth; k++) {
            sum = Fma.of(entry(left, i, k), entry(right, k, j), sum);
          }
          expected[sumAt + i * columns + j] = sum;
        }
      }
      new RepeatedProduct(left, right, new TiledProduct(Budget.unlimited(1)))
          .write(
              new MatrixView(rows, columns).repeating(memory, addendAt),
              new MatrixView(rows, columns).over(memory, sumAt));
      assertThat(memory).isEqualTo(expected);
    }
  }

  private static Factor eitherWay(int rows, int columns, double[] memory, int at, Random random) {
    return random.nextBoolean()
        ? Factor.of(new MatrixView(rows, columns).over(memory, at))
        : Factor.transposeOf(new MatrixView(columns, rows).over(memory, at));
  }

  private static double entry(Factor factor, int row, int column) {
    MatrixView view = factor.view();
    return factor.isTransposed()
        ? view.arrays[column][view.starts[column] + row]
        : view.arrays[row][view.starts[row] + column];
  }
}
