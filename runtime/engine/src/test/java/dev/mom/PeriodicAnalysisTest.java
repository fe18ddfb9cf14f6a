package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exact analysis of schedules that repeat. */
class PeriodicAnalysisTest {
  /** On the curvature 1, the steps 0.1 and 0.6 shrink x by 0.9 and 0.4: by 0.6 a step. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "gd(periodic([0.1, 0.6]))",
        "gd(k -> [0.1, 0.6][(3 * k + 1) % 2])",
        "gd(k -> [0.1, 0.6][floor(k / 3) % 2])",
        "gd(k -> if k % 4 < 2 { 0.1 } else { 0.6 })",
        "gd(k -> 0.35 + 0.25 * (-1)^k)",
        "gd(k -> if k < 1000 { 0.01 } else { periodic([0.1, 0.6])(k - 1000) })",
        "torch_sgd(periodic([0.1, 0.6]))",
        "toggling(0.1, 0.6)"
      })
  void aPeriodIsFoundHoweverItIsSpelled(String tuning) {
    check(
        """
        method toggling(a, b) {
          s[0] = 0
          s[k+1] = 1 - s[k]
          x[k+1] = x[k] - (a + (b - a) * s[k]) * grad(x[k])
        }
        let a = analyze(quadratic(eigenvalues: [1]), %s)
        assert a.stable and abs(a.rate - 0.6) < 1e-14 and abs(a.efold - 2.5) < 1e-13
        """
            .formatted(tuning));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64})
  void chebyshevStepsHaveTheirClosedFormOnEveryQuadratic(int n) {
    String code =
        """
        let n = %d
        # A stride of 27 mixes long and short steps.
        let sizes = 1 / (50.5 + 49.5 * cos(pi * (27 * range(n) %% n + 0.5) / n))
        [analyze(quadratics(mu: 1, L: 100), gd(periodic(sizes))).rate]
        """;
    double q = 9.0 / 11;
    assertThat(numbers(code.formatted(n))[0])
        .isCloseTo(q * Math.pow(2 / (1 + Math.pow(q, 2 * n)), 1.0 / n), within(1e-11));
  }

  @ParameterizedTest
  @CsvSource({"16, 1, true", "16, -1, true", "128, 1, false", "128, -1, false", "128, 49, true"})
  void stableSaysWhetherARunConverges(int n, int stride, boolean stable) {
    check(
        """
        let n = %d
        let tuning = gd(periodic(1 / (50.5 + 49.5 * cos(pi * (%d * range(n) %% n + 0.5) / n))))
        let stable = %b
        let fit = least_squares(synthetic_regression(rows: 40, dim: 10, kappa: 99, seed: 1))
        let hessian = [fit.grad(row) - fit.grad(fit.start) for row in 99.5 * identity(10)]
        let dense = quadratic(matrix: hessian, linear: 1)
        assert (run(dense, tuning, steps: 40 * n).status != "diverged") == stable
        for functions in [dense, quadratics(mu: 1, L: 100)] {
          let found = analyze(functions, tuning)
          assert found.stable == stable and (found.rate < 1) == stable
        }
        """
            .formatted(n, stride, stable));
  }

  /** From the trace and the determinant of the product of heavy ball's 2 by 2 matrices. */
  private static double heavyBallRate(double[] sizes, double beta, double curvature) {
    double[] top = {1, 0};
    double[] bottom = {0, 1};
    for (double size : sizes) {
      double kept = 1 + beta - size * curvature;
      double[] next = {kept * top[0] - beta * bottom[0], kept * top[1] - beta * bottom[1]};
      bottom = top;
      top = next;
    }
    double half = Math.abs(top[0] + bottom[1]) / 2;
    double determinant = Math.pow(beta, sizes.length);
    double radius =
        Math.max(Math.sqrt(determinant), half + Math.sqrt(Math.max(0, half * half - determinant)));
    return Math.pow(radius, 1.0 / sizes.length);
  }

  /** Steps that differ only a little resonate with the momentum in narrow bands. */
  @Test
  void theRateOverTheIntervalIsThatOfAFineGrid() {
    Random random = new Random(1);
    for (int trial = 0; trial < 12; trial++) {
      double spread = trial % 2 == 0 ? 0.001 : 0.1;
      double[] sizes = random.doubles(random.nextInt(2, 8), 0.2 - spread, 0.2 + spread).toArray();
      double beta = random.nextDouble(0.4, 0.95);
      double highest = 0;
      for (int i = 0; i <= 100_000; i++) {
        highest = Math.max(highest, heavyBallRate(sizes, beta, 1 + 9e-5 * i));
      }
      String tuning = "heavy_ball(periodic(" + Arrays.toString(sizes) + "), " + beta + ")";
      assertThat(numbers("[analyze(quadratics(mu: 1, L: 10), " + tuning + ").rate]")[0])
          .as(tuning)
          .isBetween(highest - 1e-10, highest + 1e-6);
    }
  }

  @Test
  void theMeanGapIsAveragedOverAPeriod() {
    check(
        """
        let a = analyze(quadratic(eigenvalues: [1]), gd(periodic([0.1, 0.6])))
        # The variances at even and odd steps solve odd = 0.81 even + 0.01, even = 0.16 odd + 0.36.
        let even = (0.16 * 0.01 + 0.36) / (1 - 0.16 * 0.81)
        let odd = 0.81 * even + 0.01
        assert abs(a.mean_gap - (even + odd) / 4) < 1e-14 and a.h2_squared == a.mean_gap
        assert norm(a.expected_gap([1e12, 1e12 + 1]) - [even, odd] / 2) < 1e-14

        let tuning = torch_sgd(periodic([0.002, 0.01, 0.02]), 0.5, weight_decay: 0.1)
        let p = quadratic(eigenvalues: [1, 30], linear: [1, 20])
        let colored = gaussian(correlation: 0.5, bias: [0.1, 0])
        let runs = simulate(p, tuning, noise: colored, steps: 3000, burn_in: 1500, paths: 200)
        assert abs(analyze(p, tuning, noise: colored).mean_gap - runs.mean_gap) < 4 * runs.stderr
        """);
  }

  @Test
  void instabilityIsFoundBetweenTheEigenvaluesAndOnTheWay() {
    check(
        """
        let apart = gd(periodic([1, 0.01]))
        assert analyze(ravine, apart).stable and analyze(ravine, apart).rate < 1e-7
        let all = analyze(quadratics(mu: 1, L: 100), apart)
        assert not all.stable and abs(all.rate - 4.95) < 1e-9 and all.hinf_squared == inf
        let late = analyze(ravine, gd(k -> if k < 100 { 1 } else { [0.01, 0.02][k % 2] }))
        assert not late.stable and late.mean_gap == inf
        assert analyze(quadratics(mu: 1, L: 2), gd(periodic([1e305, 1e306]))).rate > 1e300
        """);
  }

  @Test
  void aTableNamesEachScheduleOfTheLibrary() {
    check(
        """
        let names = compare(ravine, [gd(cosine(0.01, 9)), gd(periodic([0.01, 0.02]))]).tuning
        assert names == ["gd(alpha: cosine)", "gd(alpha: periodic)"]
        """);
  }

  @Test
  void designFindsChebyshevSteps() {
    check(
        """
        method alternating(a, b) { x[k+1] = x[k] - [a, b][k % 2] * grad(x[k]) }
        tuning best = design alternating on quadratics(mu: 1, L: 10) {
          minimize rate
          vary a from 0.05 to 0.2
          vary b from 0.2 to 1
        }
        assert norm([best.a, best.b] - 1 / (5.5 + 4.5 * cos(pi * [1, 3] / 4))) < 1e-4
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze(ravine, silver(4)).hinf_squared | repeats every 4 steps
          analyze(ravine, silver(4)).evar(0.1) | repeats every 4 steps
          analyze(ravine, silver(4), noise: relative(0.1)).stable | no exact formula
          analyze(ravine, gd(k -> 0.01 * (1 + k % 2) / (1 + k))).rate | keep changing
          analyze(ravine, gd(k -> 0.01 * (0.1 * k % 1))).rate | keep changing
          """)
  void refuses(String code, String words) {
    assertThat(refusal(code)).contains(words);
  }
}
