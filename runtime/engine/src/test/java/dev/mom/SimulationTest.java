package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "quadratic(mu: 1, L: 100), rs_hb, steps: 400, paths: 3001",
        "quadratic(mu: 1, L: 100), nesterov, noise: relative(0.1), steps: 50, paths: 256",
        "quadratic(mu: 1, L: 9), gd(0.1), noise: masked, steps: 50, paths: 256",
        "logistic(synthetic_classification(700, 11, seed: 1), ridge: 0.1), gd(0.1),"
            + " noise: minibatch(5) + gaussian(), steps: 9, burn_in: 2, paths: 70",
        "quadratic(mu: 1, L: 9, dim: 301), adam(0.1), noise: student_t(4), steps: 300, paths: 31"
      })
  void aSeedGivesTheSameBitsOnAnyNumberOfThreads(String arguments) {
    String code =
        "noise masked { w[k] = sqrt(normal() + [99, 0]) * [1, 0] }; let s = simulate("
            + arguments
            + "); concat([s.mean_gap, s.stderr], s.trace.q95)";
    assertThat(evaluate(code, 5)).isEqualTo(evaluate(code, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gaussian(correlation: 0.5)", "student_t(5)", "relative(0.3) + gaussian()"})
  void aLongRunBeginsAsAShortOneDoes(String noise) {
    String code =
        """
        let p = quadratic(mu: 1, L: 10, dim: 5)
        run(p, gd(0.1), noise: %s, steps: %d, keep_path: true).path[200]
        """;
    assertThat(evaluate(code.formatted(noise, 30_000), 1))
        .isEqualTo(evaluate(code.formatted(noise, 200), 1));
  }

  @Test
  void eachOfAFewLongPathsDrawsAsInAShortEnsemble() {
    String code =
        "simulate(quadratic(mu: 1, L: 10, dim: 5), gd(0.1), steps: %d, paths: 3).trace.mean[%d]";
    // The long trace has a row for every fourth step.
    assertThat(evaluate(code.formatted(30_000, 50), 1))
        .isEqualTo(evaluate(code.formatted(200, 200), 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gaussian(variance: -1)                                | not negative
          gaussian(correlation: 1)                              | below 1
          gaussian(covariance: [[1, 2], [2, 1]])                | negative eigenvalue
          gaussian(covariance: [[0, 1], [1, 0]])                | negative eigenvalue
          gaussian(covariance: [[1, 0.5], [0, 1]])              | not symmetric
          gaussian(covariance: [[1, 0], [0, -1]])               | negative entry
          gaussian(variance: 1, covariance: [[1]])              | not both
          student_t(df: 2)                                      | above 2
          run(p, gd(0.1), noise: gaussian(bias: [1, 2, 3]))     | dimension 2
          run(p, gd(0.1), noise: minibatch(size: 2))            | rows of data
          run(p, gd(9), noise: worst_case())                    | stable tuning
          run(p, gd(0.1), tol: -1)                              | not be negative
          run(p, gd(0.1), steps: 2.5)                           | whole number
          run(p, gd(0.1)).path                                  | kept no path
          run(p, gd(k -> [0.1, 0.2][k]), steps: 3)              | step 2
          simulate(p, gd(k -> [0.1, 0.2][k]), steps: 3)         | step 2
          run(p, gd(k -> 1 / (300 - k) / 10), steps: 900)       | step 300
          simulate(p, gd(0.1), steps: 10, burn_in: 10)          | leaves none
          simulate(p, gd(0.1), paths: 0)                        | at least 1
          run(smooth(mu: 1, L: 2), gd(0.1))                     | class
          """)
  void badInputIsRefusedWithItsCause(String code, String cause) {
    assertThatThrownBy(() -> evaluate("let p = quadratic(mu: 1, L: 2)\n" + code, 2))
        .isInstanceOf(MomException.class)
        .satisfies(
            error ->
                assertThat(((MomException) error).diagnostics().get(0).message()).contains(cause));
  }

  private static Object evaluate(String code, int threads) {
    try (Mom mom = Mom.builder().threads(threads).build()) {
      return mom.eval(code).toJava();
    }
  }
}
