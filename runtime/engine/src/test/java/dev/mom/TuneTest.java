package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TuneTest {
  /** One step from (1, 1) leaves ((1 - a)^2 + 100 (1 - 100 a)^2) / 2. */
  @Test
  void findsTheExactLineSearch() {
    check(
        """
        let best = tune(ravine, gd, vary: {alpha: [1e-5, 1]}, steps: 1)
        assert abs(best.alpha / (10001 / 1000001) - 1) < 1e-3
        assert best.stderr == 0 and best.value == min(best.trials.value)
        """);
  }

  @Test
  void underNoiseItIsCloseToTheExactOptimumAndStatesItsValue() {
    check(
        """
        problem bowl = quadratic(mu: 1, L: 100, dim: 12)
        fn gap(t) = analyze(bowl, t, noise: gaussian()).expected_gap(200)
        let exact = design heavy_ball on bowl under gaussian() { minimize expected_gap(200) }
        let ranges = {alpha: [1e-5, 1], beta: [0, 0.99]}
        let best = tune(bowl, heavy_ball, vary: ranges, noise: gaussian(), steps: 200)
        assert gap(best) < 1.25 * gap(exact)
        assert abs(best.value - gap(best)) < 3 * best.stderr
        """);
  }

  /** The lanes of one kernel hold different tunings, and each must end where it does alone. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a -> heavy_ball(a, 0.5)",
        "a -> adamw(lr: cosine(a, steps: 20, warmup: 3), betas: [0.5 + a, 0.9])",
        "a -> torch_sgd(a, momentum: if a < 0.004 { 0 } else { 0.9 })",
        "a -> gd(k -> [a, 2 * a][k % 2])"
      })
  void eachTrialEndsWhereItsOwnRunDoes(String maker) {
    check(
        """
        let make = %s
        for trial in tune(ravine, make, vary: {a: [1e-3, 9e-3]}, steps: 20, trials: 16).trials {
          assert abs(trial.value / run(ravine, make(trial.a), steps: 20).f - 1) < 1e-9
        }
        """
            .formatted(maker));
  }

  /** Steps 3 to 22 multiply x by (1 - a)^20, and step 23 takes it to the minimizer. */
  @Test
  void aBriefHugePeakIsDivergenceAsInARun() {
    check(
        """
        problem line = quadratic(eigenvalues: [1])
        fn make(a) = gd(k -> if k < 3 { 0.5 } else if k < 23 { a } else { 1 })
        let trials = tune(line, make, vary: {a: [1, 100]}, steps: 40, trials: 16).trials
        assert len([t for t in trials if t.status == "diverged"]) > 0
        for t in trials { assert (t.status == "diverged") == ((t.a - 1)^20 / 8 > 1e12) }
        """);
  }

  @Test
  void theSeedFixesTheResultOnAnyNumberOfThreads() {
    String code =
        """
        problem fit = logistic(synthetic_classification(rows: 50, dim: 5), ridge: 0.01)
        let ranges = {lr: [1e-3, 10], weight_decay: [1e-4, 1]}
        let best = tune(fit, adamw, vary: ranges, noise: minibatch(8, shuffle: true), epochs: 12, trials: 24, seed: %d)
        concat([best.lr, best.value, best.stderr], best.trials.value)
        """;
    double[] alone = numbers(code.formatted(1), 1);
    assertThat(numbers(code.formatted(1), 5)).containsExactly(alone);
    assertThat(numbers(code.formatted(2), 1)).isNotEqualTo(alone);
  }

  /** x[3] = (1 - a)^3 is a half at a = 1 - 2^(-1/3), while f is least at a = 1. */
  @Test
  void aMeasureTakesThePlaceOfF() {
    check(
        """
        problem line = quadratic(eigenvalues: [1])
        let best = tune(line, gd, vary: {alpha: [0, 1]}, steps: 3, measure: x -> abs(x[0] - 0.5))
        assert abs(best.alpha - (1 - 2^(-1 / 3))) < 1e-3
        """);
  }

  @Test
  void poorTrialsStopEarlyAndRefusedOnesArePassedOver() {
    check(
        """
        let best = tune(ravine, torch_sgd, vary: {lr: [1e-6, 1], momentum: [-0.5, 0.9]}, steps: 200)
        let stopped = [t for t in best.trials if t.status == "stopped"]
        assert len(stopped) > 0 and max([t.steps for t in stopped]) <= 100
        for t in best.trials { assert (t.status == "failed") == (t.momentum < 0) }
        assert best.value < run(ravine, nesterov, steps: 200).f
        """);
  }

  @ParameterizedTest
  @CsvSource({"1e-5, 1e-3, upper edge", "0.0199, 0.01999, lower edge", "1e-3, 1, "})
  void saysWhenTheWinnerIsAtAnEdge(double low, double high, String edge) {
    try (Mom mom = Mom.builder().build()) {
      String why =
          mom.eval(
                  "tune(quadratic(mu: 1, L: 100), gd, vary: {alpha: [%s, %s]}, steps: 50).why"
                      .formatted(low, high))
              .asString();
      if (edge == null) {
        assertThat(why).doesNotContain("edge");
      } else {
        assertThat(why).contains("alpha is at the " + edge);
      }
    }
  }

  @Test
  void theFigureShowsEveryTrialThatFinished() {
    check(
        """
        let best = tune(ravine, heavy_ball, vary: {alpha: [1e-4, 1], beta: [0, 1]}, trials: 16)
        assert plot_trials(best).y_label == "beta"
        let shown = plot_trials(best, x: "beta", y: "value").series[0]
        assert shown.x == [t.beta for t in best.trials if t.status == "finished"]
        """);
  }

  @Test
  void reportsProgressAndObeysTheTimeLimit() {
    List<Double> reports = new ArrayList<>();
    String code = "tune(quadratic(mu: 1, L: 100), gd, vary: {alpha: [1e-9, 1e-8]}, steps: %s)";
    try (Mom mom = Mom.builder().onProgress((task, fraction) -> reports.add(fraction)).build()) {
      mom.eval(code.formatted(10));
    }
    assertThat(reports).isSorted().endsWith(1.0);
    try (Mom mom = Mom.builder().timeLimit(Duration.ofMillis(300)).build()) {
      assertThatThrownBy(() -> mom.eval(code.formatted("1e12"))).hasMessageContaining("time");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gd, vary: {alpha: [1, 10]}                                  | trials diverged
          gd, vary: {alpha: [0.021, 0.03]}, steps: 5                  | ended above f at the start
          gd, vary: {lr: [0, 1]}                                      | gd has no parameter `lr`
          heavy_ball, vary: {alpha: [0, 1]}                           | needs a range for `beta`
          gd, vary: {alpha: [1, 1]}                                   | nothing to vary
          gd, vary: {alpha: 1}                                        | must be [low, high]
          gd, vary: {alpha: [1, 0]}                                   | lower end first
          gd, vary: {alpha: [0, 0.01]}, steps: 0                      | at least 1
          gd, vary: {alpha: [0, 0.01]}, trials: 2                     | from 8
          a -> a, vary: {a: [0, 1]}                                   | must give a tuning
          adam, vary: {lr: [-2, -1]}                                  | lr must not be negative
          gd, vary: {alpha: [0, 0.01]}, measure: x -> x               | must give a number
          gd, vary: {alpha: [0, 0.01]}, measure: x -> x[7]            | 7
          gd, vary: {alpha: [0, 0.01]}, measure: x -> inf             | measure is not finite
          gd, vary: {alpha: [0, 1]}, measure: x -> inf                | measure is not finite
          gd, vary: {alpha: [0, 0.01]}, noise: minibatch(2)           | rows of data
          """)
  void badInputIsRefusedWithItsCause(String arguments, String cause) {
    assertThat(refusal("tune(ravine, " + arguments + ")")).contains(cause);
  }
}
