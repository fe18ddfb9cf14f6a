package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RoundedMatricesTest {
  /** X'X of rank 3 and size 8 in float32, with its two triangles summed in opposite orders. */
  private static String gram(long seed, boolean asPrinted) {
    Random random = new Random(seed);
    double[][] x = new double[3][];
    Arrays.setAll(x, row -> random.doubles(8, -2, 2).toArray());
    String[][] entries = new String[8][8];
    for (int i = 0; i < 8; i++) {
      for (int j = 0; j < 8; j++) {
        float sum = 0;
        for (int k = 0; k < 3; k++) {
          double[] row = x[i < j ? k : 2 - k];
          sum += (float) row[i] * (float) row[j];
        }
        entries[i][j] = asPrinted ? Float.toString(sum) : Double.toString(sum);
      }
    }
    return Arrays.deepToString(entries);
  }

  @Test
  void aFloat32MatrixIsJudgedToItsOwnPrecision() {
    for (int seed = 0; seed < 10; seed++) {
      Evaluation.check(
          "let A = "
              + gram(seed, seed % 2 == 0)
              + """

              let q = quadratic(matrix: A)
              assert q.mu == 0 and q.minimum == 0
              let total = sum([A[i][i] for i in range(8)])
              assert abs(sum(q.eigenvalues) / total - 1) < 1e-5
              # On the identity, a step of 1 leaves the noise itself as the error.
              let round = quadratic(eigenvalues: fill(8, 1))
              let gap = analyze(round, gd(1), noise: gaussian(covariance: A)).mean_gap
              assert abs(gap / (total / 2) - 1) < 1e-5
              """);
    }
  }

  @Test
  void exactEntriesGetNoAllowance() {
    Evaluation.check(
        """
        assert quadratic(matrix: [[1e7, 1e7 + 1], [1e7 + 1, 1e7]]).minimum == none
        assert quadratic(matrix: [[1e8, 0.1234567], [0.1234567, -1]]).minimum == none
        """);
    assertThat(Evaluation.refusal("quadratic(matrix: [[2, 1 / 3], [1 / 3 + 1e-7, 2]])"))
        .contains("not symmetric");
  }

  @Test
  void anIndefiniteQuadraticRunsAndHasNoMinimum() {
    String saddle = "let q = quadratic(eigenvalues: [50, 4, -0.1])\n";
    Evaluation.check(
        saddle
            + """
            assert norm(run(q, gd(0.01), steps: 2).x - [0.25, 0.9216, 1.002001]) < 1e-14
            assert [q.minimum, q.minimizer, q.kappa] == [none, none, none] and q.mu == -0.1
            assert simulate(q, gd(0.01), steps: 5, paths: 2).mean_gap == none
            """);
    assertThat(Evaluation.refusal(saddle + "analyze(q, gd(0.01)).mean_gap")).contains("mu");
    assertThat(Evaluation.refusal(saddle + "run(q, nesterov)")).contains("convex");
  }
}
