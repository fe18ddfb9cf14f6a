package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exact analysis under schedules, and of methods that call {@code prox}. */
@Timeout(120)
class SchedulesTest {
  private static final String GIVEN =
      """
      problem small = quadratic(eigenvalues: [1, 4])
      problem flat = quadratic(eigenvalues: [0, 4])
      fn wave(peak, floor) = k -> floor + peak * (1 + cos(pi * min(k, 1000) / 1000)) / 2
      fn fade(k) = 0.1 * (1 + cos(pi * min(k, 40) / 40)) / 2
      fn looping(k) { var i = 0; while i < k { i += 1 }; 1 / (i + 1) }
      method proximal(a) { x[k+1] = prox(x[k] - a * grad(x[k]), 1) }
      """;

  /** The gaps are from a recursion of second moments in NumPy, and the rates from the roots. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze(small, torch_sgd(fade, 0.9)).mean_gap                             | 0.0569019168075
          analyze(small, keras_sgd(fade, 0.9)).mean_gap                             | 0.5829276518397
          analyze(small, gd(fade)).mean_gap                                         | 0.0162985756049
          analyze(small, gd(k -> 1 / (k + 1))).expected_gap(50)                     | 0.0079460718938
          analyze(small, gd(looping)).expected_gap([60, 7, 50])[2]                  | 0.0079460718938
          analyze(flat, heavy_ball(0.1, 0.5)).expected_gap(50)                      | 0.0288461538462
          analyze(small, torch_sgd(k -> if k < 200000 { 0.1 } else { 0.001 }, 0.9)).rate | 0.98887321425
          analyze(small, gd(k -> 0.1 * 0.5^sum(k >= [10, 20]))).rate                | 0.975
          analyze(small, gd(k -> max([0.025, 0.1 - k / 100]))).rate                 | 0.975
          analyze(small, gd(k -> 0.1 - dot([0.05, 0.025], k >= [10, 20]))).rate     | 0.975
          analyze(small, gd(k -> [0.1, 0.05, 0.025][min(k, 2)])).rate               | 0.975
          analyze(small, ogm(10)).rate                                              | 0.75
          analyze(small, proximal(0.1)).rate                                        | 0.9
          """)
  void hasTheRightValue(String measure, double expected) {
    assertThat(numbers(GIVEN + "[" + measure + "]")[0]).isCloseTo(expected, withinPercentage(1e-8));
  }

  @Test
  void aRunThatDivergesOnTheWayIsUnstable() {
    check(
        GIVEN
            + """
            for tuning in [torch_sgd(wave(0.06, 0.001), 0.9), torch_sgd(wave(0.06, 0), 0.9),
                           gd(k -> if k < 1e8 { 0.02001 } else { 0.01 })] {
              let a = analyze(ravine, tuning)
              assert not a.stable and a.mean_gap == inf and a.hinf_squared == inf and a.efold == inf
              assert a.rate >= 1 and a.gain(1, 0) == inf
              assert run(ravine, tuning, steps: 100000).status == "diverged"
            }
            """);
  }

  /** Each of the first n steps doubles the error at L, and 2^40 is the first power above 1e12. */
  @Test
  void aRunSeesABriefPeakBetweenItsChecks() {
    check(
        """
        problem far = quadratic(eigenvalues: [1, 100])
        for n in [30, 41, 42, 43, 60, 200] {
          let tuning = gd(k -> if k < n { 0.03 } else { 0.01 })
          assert analyze(far, tuning).stable == (n < 42)
          for result in [run(far, tuning, steps: 3000), run(far, tuning, steps: 3000, tol: 1)] {
            assert (result.status == "diverged") == (n >= 42)
            assert n < 42 or result.steps == 42
          }
          let paths = simulate(far, tuning, noise: gaussian(variance: 0), steps: 3000, paths: 3)
          assert paths.diverged == if n < 42 { 0 } else { 3 }
        }
        """);
  }

  /** The first steps clear both ends of the interval, and multiply the error at 50 by 24 each. */
  @Test
  void aClassDivergesOnTheWayIfACurvatureInsideDoes() {
    check(
        """
        method two(a, b) { y[k] = x[k] - a * grad(x[k]); x[k+1] = y[k] - b * grad(y[k]) }
        for n in [5, 30] {
          let tuning = two(k -> if k < n { 1 } else { 0.01 }, 0.01)
          assert analyze(quadratic(eigenvalues: [1, 100]), tuning).stable
          let all = analyze(quadratics(mu: 1, L: 100), tuning)
          assert all.stable == (n == 5) and (all.hinf_squared == inf) == (n == 30)
        }
        """);
  }

  /** One step of size c from [1, 1] leaves (1 - c)^2 / 2 + 2 (1 - 4c)^2, least at c = 17 / 65. */
  @Test
  void aDesignForTheFirstStepsNeedsNoLongRun() {
    check(
        GIVEN
            + """
            method decay(c) = gd(k -> c / (k + 1))
            noise exact = gaussian(variance: 0)
            let a = design decay on small under exact { minimize expected_gap(1); vary c from 0.01 to 1 }
            let b = design gd on flat under exact { minimize expected_gap(1); vary alpha from 0.01 to 1 }
            assert abs(a.c - 17 / 65) < 1e-4 and abs(b.alpha - 1 / 4) < 1e-4
            """);
    assertThat(refusal(GIVEN + "design gd on flat { minimize rate; vary alpha from 0.01 to 1 }"))
        .contains("need mu above 0");
  }

  @Test
  void anIndefiniteQuadraticIsRefusedAsSuch() {
    String analysis = "analyze(quadratic(eigenvalues: [50, 4, -0.1]), gd(0.01))";
    assertThat(refusal(analysis + ".rate")).contains("has a negative eigenvalue");
    assertThat(refusal(analysis + ".expected_gap(3)")).contains("has no minimum");
  }

  @Test
  void aScheduleThatComesToRestIsStable() {
    check(
        GIVEN
            + """
            let tuning = torch_sgd(wave(0.01, 0), 0.9)
            let a = analyze(ravine, tuning, noise: gaussian(variance: 0))
            assert a.stable and a.efold == inf
            assert abs(a.mean_gap / run(ravine, tuning, steps: 2000).f - 1) < 1e-6
            let b = analyze(small, gd(fade), noise: relative(0.5))
            assert b.stable and b.mean_gap == b.expected_gap(40)
            # With a momentum of 1, Keras's velocity never fades.
            assert not analyze(small, keras_sgd(fade, 1)).stable
            assert not analyze(small, torch_sgd(0, 0.9)).stable
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze(small, nesterov_convex)  | rate         | `nesterov_convex` has coefficients that keep changing
          analyze(small, fista(0.1))       | stable       | keep changing
          analyze(small, gd(looping))      | mean_gap     | step by step
          analyze(flat, gd(0.1))           | rate         | mu above 0
          analyze(small, gd(fade))         | hinf_squared | step size to 0
          """)
  void longRunFieldsRefuseOneByOne(String analysis, String field, String reason) {
    check(GIVEN + "let a = " + analysis + "\nassert a.expected_gap(3) > 0 and len(\"{a}\") > 0");
    assertThat(refusal(GIVEN + analysis + "." + field)).contains(reason);
  }

  @Test
  void compareLeavesOutWhatATuningLacks() {
    check(
        GIVEN
            + """
            let rows = compare(small, [nesterov_convex, gd(fade), gd(0.1)], theta: 0.1)
            assert rows[0].rate == none and rows[0].risk == none
            assert rows[1].stable and rows[1].mean_gap > 0 and rows[1].wall == none
            assert rows[2].rate == 0.9
            """);
  }

  @Test
  void aListOfStepSizesServesAsFarAsItGoes() {
    check(
        """
        let sizes = [0.1, 0.25, 0.4]
        let a = analyze(quadratic(eigenvalues: [2]), gd(k -> sizes[k]), noise: gaussian(variance: 0))
        assert abs(a.expected_gap(3) - 0.08^2) < 1e-15
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"to_torch", "to_keras", "to_optax"})
  void exportsRefuseProx(String export) {
    assertThat(refusal(GIVEN + export + "(proximal(0.1))")).contains("`prox`");
    assertThat(refusal(GIVEN + export + "(fista(0.1))")).contains("`prox`");
  }

  @Test
  void aCertificateSaysThatItIgnoresPenalties() {
    check(
        GIVEN
            + """
            let verdict = certify(smooth(mu: 1, L: 4), proximal(0.1)).verdict
            assert verdict == "certified without a penalty; nothing is proved under a penalty"
            assert certify(smooth(mu: 1, L: 4), gd(0.1)).verdict == "certified"
            """);
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String tuning(Random random, String shape, double peak, int steps) {
    String schedule = String.format(Locale.ROOT, shape, peak, steps);
    String rule =
        pick(random, "torch_sgd(%s, %s)", "keras_sgd(%s, %s)", "nag(%s, %s)", "qhm(%s, %s, 0.7)");
    return String.format(rule, "k -> " + schedule, random.nextInt(10) / 10.0);
  }

  private static final List<String> SETTLING =
      List.of(
          "%1$s * (1 + cos(pi * min(k, %2$d) / %2$d)) / 2",
          "0.001 + %1$s * max(0, 1 - k / %2$d)",
          "if k < %2$d { %1$s } else { 0.002 }",
          "%1$s * 0.1^sum(k >= [%2$d, 2 * %2$d])");

  @Test
  void expectedGapAgreesWithSimulation() {
    Random random = new Random(1);
    for (int trial = 0; trial < 24; trial++) {
      String shape =
          pick(
              random,
              "%1$s / (1 + k / %2$d)",
              "%1$s * (1 + k %% %2$d) / %2$d",
              SETTLING.get(trial % 4));
      String code =
          """
          let data = dataset([[1, 1, 0], [0.5, 0.5, 0], [-1, -1, 0], [0, 0, 1]], [1, 2, 0, 3])
          let p = %s
          let tuning = %s
          let error = %s
          let runs = simulate(p, tuning, noise: error, steps: 30, burn_in: 29, paths: 4000, seed: 1)
          [analyze(p, tuning, noise: error).expected_gap(30), runs.mean_gap, runs.stderr]
          """
              .formatted(
                  trial % 3 == 0
                      ? "least_squares(data)"
                      : pick(
                          random,
                          "quadratic(eigenvalues: [1, 4])",
                          "quadratic(eigenvalues: [0, 1, 3])"),
                  tuning(random, shape, random.nextDouble(0.02, 0.15), random.nextInt(3, 25)),
                  trial % 3 == 0
                      ? "minibatch(size: 2)"
                      : pick(
                          random,
                          "gaussian(variance: 1)",
                          "gaussian(variance: 1, correlation: 0.6)",
                          "gaussian(variance: 0.1) + relative(0.5)"));
      double[] gaps = numbers(code);
      assertThat(gaps[0]).as(code).isCloseTo(gaps[1], within(5 * gaps[2]));
    }
  }

  @Test
  void stableAgreesWithTheRun() {
    Random random = new Random(2);
    int stable = 0;
    int trials = 60;
    for (int trial = 0; trial < trials; trial++) {
      String tuning =
          tuning(
              random,
              SETTLING.get(trial % 4),
              random.nextDouble(0.005, 0.08),
              random.nextInt(5, 200));
      // With its path kept, a run looks at every iterate.
      double[] verdicts =
          numbers(
              """
              let tuning = %s
              let status = run(ravine, tuning, steps: 3000, keep_path: true).status
              [if analyze(ravine, tuning).stable { 1 } else { 0 }, if status == "diverged" { 0 } else { 1 }]
              """
                  .formatted(tuning));
      assertThat(verdicts[0]).as(tuning).isEqualTo(verdicts[1]);
      stable += (int) verdicts[0];
    }
    assertThat(stable).isBetween(trials / 6, trials - trials / 6);
  }
}
