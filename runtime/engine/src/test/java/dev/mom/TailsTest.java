package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

class TailsTest {
  private static final String SETTINGS =
      """
      problem plain = quadratic(eigenvalues: [1, 6], start: [0.3, -0.2])
      problem turned = quadratic(matrix: [[5, 2], [2, 3]], linear: [1, -2], start: [-0.5, 1])
      tuning general = gmm(0.1, 0.6, 0.3)
      tuning decaying = torch_sgd(0.1, 0.5, 0.3, 0.2)
      method extra(a = 0.1) {
        y[k] = x[k] - a * grad(x[k])
        x[k+1] = x[k] - a * grad(y[k])
      }
      noise white = gaussian()
      noise drifting = gaussian(variance: 2, bias: [0.1, 0.2], correlation: 0.5) + white
      noise coupled = gaussian(covariance: [[0.7, 0.2], [0.2, 0.3]], correlation: -0.4, bias: [0.3, 0])
      """;

  /**
   * The expected values come from the dense covariance of all the iterates, and the probability
   * from inverting that generalized chi-square's characteristic function.
   */
  @ParameterizedTest
  @CsvSource({
    "plain, general, white, 0.1391563663, 0.3310899621, 0.05906487637, 0.374, 1.181003885e-13",
    "plain, general, drifting, 0.8288694362, 1.919205315, 0.3231373755, 2.51, 1.324764862e-13",
    "plain, general, coupled, 0.1698407833, 0.3424071491, 0.07531940829, 0.395, 3.26585411e-13",
    "plain, extra, drifting, 1.064495696, 2.573548381, 0.3950219436, 3.34, 1.140382043e-13",
    "turned, general, white, 0.114570861, 0.3259305221, 0.0582545698, 0.267, 2.00211282e-13",
    "turned, decaying, white, 0.1150631347, 0.2593441993, 0.05219142011, 0.267, 3.047560287e-13",
    "turned, decaying, coupled, 0.05283543014, 0.1819637099, 0.02706615416, 0.112, 1.56019267e-13",
    "turned, extra, coupled, 0.146561927, 0.4461517255, 0.06133450132, 0.415, 1.922288534e-13"
  })
  void matchesADenseGaussianComputation(ArgumentsAccessor row) {
    String setting = "%s, %s, noise: %s".formatted(row.get(0), row.get(1), row.get(2));
    double[] found =
        numbers(
            SETTINGS
                + """
                let a = analyze(%s)
                let tail = tail_probability(%s, steps: 45, level: %s)
                [a.gap_bound(45, 0.01), a.evar(0.05), a.entropic_risk(1), tail.probability, tail.stderr]
                """
                    .formatted(setting, setting, row.get(6)));
    for (int i = 0; i < 3; i++) {
      assertThat(found[i]).isCloseTo(row.getDouble(3 + i), withinPercentage(1e-6));
    }
    assertThat(found[3]).isCloseTo(row.getDouble(7), within(4 * found[4]));
    assertThat(found[4]).isLessThan(0.04 * found[3]);
  }

  @Test
  void aLongRunOfIndependentSquaresHasTheChiSquareTail() {
    // Each of the 1,000 steps adds half a squared normal, and P(chi-square >= 1350) is known.
    double[] found =
        numbers(
            """
            let p = quadratic(eigenvalues: [1], start: [0])
            let tail = tail_probability(p, gd(1), steps: 1000, level: 675 / 1001, paths: 10_000)
            [tail.probability, tail.stderr]
            """);
    assertThat(found[0]).isCloseTo(7.302877e-13, within(4 * found[1]));
  }

  @Test
  void theTailRateHasItsKnownValues() {
    check(
        """
        let rates = analyze(ravine, rs_hb).tail_rate([0.02, 0.04, 0.1, 10])
        assert rates[0] == 0 and max(abs(rates[1:] / [0.0113352, 0.120553, 19.9167] - 1)) < 5e-6
        """);
  }

  @Test
  void limitingCasesHaveTheirPlainValues() {
    check(
        """
        let a = analyze(ravine, rs_hb)
        assert abs(a.gap_bound(1e12, 0.01) / a.mean_gap - 1) < 1e-4
        assert abs(a.gap_bound(0, 0.01) - 50.5) < 1e-9 and a.entropic_risk(1000) == inf
        let quiet = analyze(ravine, gd(0.01), noise: gaussian(variance: 0))
        assert abs(quiet.gap_bound(1, 0.5) - (50.5 + 0.99^2 / 2) / 2) < 1e-9 and quiet.evar(0.5) == 0
        let unstable = analyze(ravine, gd(0.03))
        assert [unstable.evar(0.1), unstable.gap_bound(9, 0.1), unstable.tail_rate(1)] == [inf, inf, 0]
        let counted = analyze(quadratic(eigenvalues: [1, 9], counts: [2, 1]), nesterov)
        let listed = analyze(quadratic(eigenvalues: [1, 1, 9]), nesterov)
        assert abs(counted.gap_bound(30, 0.1) / listed.gap_bound(30, 0.1) - 1) < 1e-12
        """);
  }

  @Test
  void aSeedGivesTheSameBitsOnAnyNumberOfThreads() {
    String code =
        "[tail_probability(ravine, rs_hb, steps: 200, level: 1, paths: 3001).probability]";
    assertThat(numbers(code, 5)).isEqualTo(numbers(code, 1)).doesNotContain(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze(ravine, rs_hb).evar(0)                                  | `zeta` must be
          analyze(ravine, rs_hb).gap_bound(10, 1)                         | `zeta` must be
          analyze(ravine, rs_hb).tail_rate(-1)                            | `level` must be
          analyze(ravine, rs_hb).entropic_risk(-1)                        | theta must be
          analyze(ravine, rs_hb, noise: student_t(5)).evar(0.1)           | Gaussian
          tail_probability(ravine, rs_hb, steps: 9, level: nan)           | `level` must be
          tail_probability(ravine, rs_hb, steps: 9, level: 1, paths: 1)   | at least 2
          tail_probability(ravine, adam, steps: 9, level: 1)              | not linear
          """)
  void badInputIsRefusedWithItsCause(String code, String cause) {
    assertThat(refusal(code)).contains(cause);
  }
}
