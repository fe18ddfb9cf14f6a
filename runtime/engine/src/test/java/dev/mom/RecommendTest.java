package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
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
  @CsvSource({"1, 1e5, 0.1", "32, 100, 0"})
  void survivesTwiceTheMinibatchNoiseAndBeatsStableTextbookTunings(
      int batch, double kappa, double labelNoise) {
    check(
        """
        problem fit = least_squares(synthetic_regression(rows: 60, dim: 6, kappa: %s, noise: %s))
        noise batches = minibatch(size: %s)
        fn gap(t) = analyze(fit, t, noise: batches).expected_gap(200)
        let advised = recommend(fit, noise: batches, steps: 200)
        let portable = recommend(fit, noise: batches, steps: 200, exportable: true)
        assert analyze(fit, portable, noise: batches + batches).stable
        assert to_torch(portable).lr > 0
        for other in [gd_classic, nesterov, gd(0.1 / fit.L), heavy_ball(0.01 / fit.L, 0.9)] {
          if analyze(fit, other, noise: batches + batches).stable { assert max(advised.gap, gap(portable)) < gap(other) }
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
  void constantAdviceOnLargerDataIsSafe() {
    check(
        """
        problem fit = least_squares(synthetic_regression(rows: 4000, dim: 30))
        noise one = minibatch(size: 1)
        assert analyze(fit, recommend(fit, noise: one, steps: 400, exportable: true), noise: one + one).stable
        """);
  }

  @Test
  void aWinnerThatCannotBeExportedNamesTheRemedy() {
    assertThat(why("recommend(quadratic(mu: 1, L: 100), noise: gaussian(), steps: 200)"))
        .contains("`exportable: true`");
  }

  private static String why(String code) {
    try (Mom mom = Mom.builder().build()) {
      return mom.eval(code + ".why").asString();
    }
  }

  @Test
  void withNoNoiseAndManyStepsItIsPolyaksAndExports() {
    check("assert abs(to_torch(recommend(ravine, steps: 5000)).momentum - 81 / 121) < 0.02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"relative(0.3)", "minibatch(size: 1)", "minibatch(16, shuffle: true)"})
  void theStatedGapIsThatOfFreshRuns(String noise) {
    check(
        """
        problem classify = logistic(synthetic_classification(rows: 60, dim: 4), ridge: 0.003)
        let errors = %s
        let advised = recommend(classify, noise: errors, steps: 60)
        let runs = simulate(classify, advised, noise: errors, steps: 60, burn_in: 59, paths: 200)
        assert runs.diverged == 0
        assert abs(runs.mean_gap - advised.gap) < 3 * norm([runs.stderr, advised.stderr]) + 1e-15
        assert runs.mean_gap < 0.1 * (log(2) - classify.minimum)
        """
            .formatted(noise));
  }

  @Test
  void underShuffledEpochsItBeatsAGridWithCosineDecay() {
    check(
        """
        problem fit = least_squares(synthetic_regression(rows: 50, dim: 5, kappa: 100, noise: 1))
        noise batches = minibatch(size: 8, shuffle: true)
        fn gap(t) = simulate(fit, t, noise: batches, epochs: 20, burn_in: 139, paths: 32).mean_gap
        let sizes = [10^power / fit.L for power in linspace(-2, 0.5, 6)]
        let grid = [min([gap(torch_sgd(cosine(lr, steps: 140), b)) for b in [0, 0.9]]) for lr in sizes]
        assert gap(recommend(fit, noise: batches, epochs: 20)) < min(grid)
        """);
  }

  @ParameterizedTest
  @CsvSource({"1e-8, 10", "1e-8, 150", "1e-2, 40"})
  void withExactGradientsItMatchesTheBestNesterovMomentum(double ridge, int steps) {
    check(
        """
        problem p = logistic(synthetic_classification(rows: 40, dim: 4), ridge: %s)
        fn gap(t) = run(p, t, steps: %d).f - p.minimum
        let best = min([gap(nag(1 / p.L, 1 - 10^power)) for power in linspace(-4, 0, 100)])
        assert gap(recommend(p, steps: %2$d)) <= 1.25 * best
        """
            .formatted(ridge, steps));
  }

  @Test
  void needsNeitherMuNorL() {
    check(
        """
        problem p { start = [1, 1]; f(x) = 30 * sum(x^4) + sum(x^2) / 2 - 5 }
        let advised = recommend(p, steps: 50)
        assert advised.gap == none or advised.gap < 1e-6
        assert run(p, advised, steps: 50).f < -5 + 1e-6
        """);
  }

  @Test
  void theResultIsTheSameOnAnyNumberOfThreads() {
    String code =
        """
        problem fit = logistic(synthetic_classification(rows: 30, dim: 3), ridge: 0.01)
        let advised = recommend(fit, noise: minibatch(4, shuffle: true), steps: 20)
        [advised.gap, advised.stderr]
        """;
    assertThat(Evaluation.numbers(code, 5)).containsExactly(Evaluation.numbers(code, 1));
  }

  @Test
  void aClassOfFunctionsGetsACertifiedTuning() {
    check(
        """
        problem class = smooth(mu: 1, L: 100)
        assert certify(class, recommend(class, steps: 100)).rate < 0.95
        """);
  }

  @Test
  void aQuadraticTooLargeToRunIsJudgedByItsAnalysis() {
    check(
        """
        problem huge = quadratic(eigenvalues: [1, 100], counts: [1e12, 1e12])
        let advised = recommend(huge, noise: gaussian(), steps: 1e9)
        fn gap(t) = analyze(huge, t, noise: gaussian()).expected_gap(1e9)
        assert advised.gap == gap(advised) and advised.gap < gap(gd(1e-7))
        """);
  }

  @Test
  void adviceForALocalModelSaysWhereItHolds() {
    assertThat(why("recommend(local_model(rosenbrock()), steps: 9)")).contains("only near");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          recommend(ravine, steps: 0)                           | at least 1
          recommend(ravine, noise: minibatch(size: 2))          | rows of data
          recommend(ravine, noise: gaussian(bias: [1, 2, 3]))   | dimension 2
          recommend(quadratic(eigenvalues: [1], start: [1e200])) | not finite
          recommend(lasso(synthetic_regression(9, 2), l1: 1))   | penalty
          recommend(smooth(1, 9), noise: relative(2), steps: 9) | no tuning
          """)
  void badInputIsRefusedWithItsCause(String code, String cause) {
    assertThat(refusal(code)).contains(cause);
  }
}
