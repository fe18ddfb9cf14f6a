package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecommendTest {
  @ParameterizedTest
  @ValueSource(strings = {"gaussian()", "gaussian(bias: [0.1, 0.2])", "gaussian(correlation: 0.5)"})
  void isAsGoodAsADesignOnTheExactGap(String noise) {
    check(
        """
        let errors = %s
        fn gap(t) = analyze(ravine, t, noise: errors).expected_gap(300)
        let best = design gmm on ravine under errors { minimize expected_gap(300) }
        assert gap(recommend(ravine, noise: errors, steps: 300)) < 1.12 * gap(best)
        """
            .formatted(noise));
  }

  @ParameterizedTest
  @CsvSource({"1, 10, 0.1", "1, 1e5, 0.1", "4, 100, 0", "32, 1e5, 0", "256, 1e3, 1"})
  void survivesTwiceTheMinibatchNoiseAndBeatsStableTextbookTunings(
      int batch, double kappa, double labelNoise) {
    check(
        """
        problem fit = least_squares(synthetic_regression(rows: 60, dim: 6, kappa: %s, noise: %s))
        noise batches = minibatch(size: %s)
        fn gap(t) = analyze(fit, t, noise: batches).expected_gap(200)
        let advised = recommend(fit, noise: batches, steps: 200)
        let portable = recommend(fit, noise: batches, steps: 200, exportable: true)
        for t in [advised, portable] { assert analyze(fit, t, noise: batches + batches).stable }
        assert to_torch(portable).lr > 0
        for other in [gd_classic, nesterov, gd(0.1 / fit.L), heavy_ball(0.01 / fit.L, 0.9)] {
          if analyze(fit, other, noise: batches + batches).stable { assert gap(advised) < gap(other) }
        }
        """
            .formatted(kappa, labelNoise, batch));
  }

  /** The expected value follows all 4^5 sequences of rows through PyTorch's update. */
  @Test
  void statesTheExactGapOnBadlyScaledRows() {
    try (Mom mom = Mom.builder().build()) {
      Value found =
          mom.eval(
              """
              let rows = [[1, 90], [1, 20], [1, 35], [1, 300]]
              let y = [40, -20, 5, 60]
              let fit = least_squares(dataset(rows, y))
              let advised = recommend(fit, noise: minibatch(size: 1), steps: 5, exportable: true)
              let sgd = to_torch(advised)
              fn stepped(x, buffer, g, left) {
                let next = sgd.momentum * buffer + g
                ending(x - sgd.lr * (if sgd.nesterov { g + sgd.momentum * next } else { next }), next, left - 1)
              }
              fn ending(x, buffer, left) = if left == 0 { fit.f(x) } else {
                mean([stepped(x, buffer, (dot(rows[i], x) - y[i]) * rows[i], left) for i in range(4)])
              }
              {why: advised.why, gap: ending([0, 0], [0, 0], 5) - fit.minimum}
              """);
      assertThat(statedGap(found)).isCloseTo(found.get("gap").asDouble(), withinPercentage(0.5));
    }
  }

  @Test
  void statesTheGapThatARunHasBeyondQuadratics() {
    try (Mom mom = Mom.builder().build()) {
      Value found =
          mom.eval(
              """
              problem soft { start = [9]; f(x) = sum(sqrt(1 + x^2) + x^2 / 200); mu = 0.01; L = 1.01 }
              let t = recommend(soft, steps: 2, exportable: true)
              let sgd = to_torch(t)
              var x = 9
              var buffer = 0
              for step in range(2) {
                let g = x / sqrt(1 + x^2) + x / 100
                buffer = sgd.momentum * buffer + g
                x = x - sgd.lr * (if sgd.nesterov { g + sgd.momentum * buffer } else { buffer })
              }
              {why: t.why, gap: sqrt(1 + x^2) + x^2 / 200 - 1}
              """);
      assertThat(statedGap(found)).isCloseTo(found.get("gap").asDouble(), withinPercentage(0.5));
    }
  }

  /** The expected value adds up the squared responses to the start and to each step's error. */
  @Test
  void statesTheGapThatNoiseLeavesAfterAFarStart() {
    try (Mom mom = Mom.builder().build()) {
      Value found =
          mom.eval(
              """
              problem far = quadratic(eigenvalues: [1], start: [1e12])
              let t = recommend(far, noise: gaussian(variance: 1), steps: 1000, exportable: true)
              let sgd = to_torch(t)
              var response = [1, 0]
              var errors = [0, 0]
              var squares = 0
              fn stepped(state, error) {
                let g = state[0] + error
                let buffer = sgd.momentum * state[1] + g
                [state[0] - sgd.lr * (if sgd.nesterov { g + sgd.momentum * buffer } else { buffer }), buffer]
              }
              for k in range(1000) {
                response = stepped(response, 0)
                errors = stepped(errors, if k == 0 { 1 } else { 0 })
                squares = squares + errors[0]^2
              }
              {why: t.why, gap: ((1e12 * response[0])^2 + squares) / 2}
              """);
      assertThat(statedGap(found)).isCloseTo(found.get("gap").asDouble(), withinPercentage(0.5));
    }
  }

  private static double statedGap(Value found) {
    String first = found.get("why").asString().lines().findFirst().orElseThrow();
    return Double.parseDouble(first.substring(first.lastIndexOf(' ') + 1, first.length() - 1));
  }

  @Test
  void theQuickBoundOnLargerDataIsSafe() {
    check(
        """
        problem fit = least_squares(synthetic_regression(rows: 4000, dim: 30))
        noise one = minibatch(size: 1)
        assert analyze(fit, recommend(fit, noise: one, steps: 400), noise: one + one).stable
        """);
  }

  @Test
  void aWinnerThatCannotBeExportedNamesTheRemedy() {
    assertThatThrownBy(() -> check("to_torch(recommend(ravine, noise: gaussian(), steps: 2000))"))
        .hasMessageContaining("`exportable: true`");
  }

  @Test
  void withNoNoiseAndManyStepsItIsPolyaksAndExports() {
    check("assert abs(to_torch(recommend(ravine, steps: 5000)).momentum - 81 / 121) < 0.02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "relative(0.3)", "minibatch(size: 1)", "minibatch(size: 64)"})
  void beyondQuadraticsItIsCertifiedAndMakesProgress(String noise) {
    check(
        """
        problem classify = logistic(synthetic_classification(rows: 200, dim: 8), ridge: 0.003)
        let advised = recommend(classify, noise: %s, steps: 500)
        assert certify(classify, advised).certified
        let gap = run(classify, advised, noise: %s, steps: 500, seed: 99).f - classify.minimum
        assert gap < 0.1 * (log(2) - classify.minimum)
        """
            .formatted(noise, noise));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          recommend(ravine, steps: 0)                           | at least 1
          recommend(ravine, noise: minibatch(size: 2))          | on data
          recommend(ravine, noise: gaussian(bias: [1, 2, 3]))   | dimension 2
          recommend(rosenbrock(dim: 2))                         | known L
          recommend(lasso(synthetic_regression(9, 2), l1: 1))   | penalty
          recommend(smooth(mu: 1, L: 9), noise: relative(2))    | no tuning
          """)
  void badInputIsRefusedWithItsCause(String code, String cause) {
    assertThat(refusal(code)).contains(cause);
  }
}
