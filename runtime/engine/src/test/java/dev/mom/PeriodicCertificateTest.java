package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Proved rates of schedules that repeat. */
class PeriodicCertificateTest {
  /** Altschuler and Parrilo prove that a period shrinks the distance by (1 - z) / (1 + z). */
  @ParameterizedTest
  @ValueSource(ints = {2, 4, 8})
  void silverStepsHaveTheirPublishedRate(int period) {
    double z = 0.1;
    for (int n = 1; n < period; n *= 2) {
      z *= 1 - z + Math.hypot(1, 1 - z);
    }
    double rate = Math.pow((1 - z) / (1 + z), 1.0 / period);
    assertThat(numbers("[certify(smooth(1, 10), silver(" + period + ")).rate]")[0])
        .isBetween(rate, rate + 1e-6);
  }

  @Test
  void aListOfEqualValuesIsAConstantTuning() {
    check(
        """
        let proof = certify(smooth(1, 10), gd(periodic([0.1, 0.1])))
        assert abs(proof.rate - 0.9) < 1e-6 and abs(proof.hinf_squared - 0.5) < 1e-5
        """);
  }

  @Test
  void chebyshevStepsAreNotCertifiedAtTheirRateOnQuadratics() {
    check(
        """
        let sizes = 1 / (5.5 + 4.5 * cos(pi * [1, 3] / 4))
        let proof = certify(smooth(1, 10), gd(periodic(sizes)))
        # The first step may meet the curvature 1, and the second the curvature 10.
        assert (1 - sizes[0]) * (10 * sizes[1] - 1) > 1 and not proof.certified
        assert proof.verdict == "not certified" and proof.mean_gap == none
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          certify(ravine, silver(32)) | 32 gradients in a period
          certify(ravine, silver(8), memory: 2) | `memory` cannot be chosen
          certify(ravine, gd(k -> if k < 9 { 1 } else { [0.01, 0.02][k % 2] })) | do not repeat until k = 9
          certify(ravine, torch_sgd(periodic([0.01, 0.02]), weight_decay: 0.1)) | not the minimizer
          certify(ravine, silver(2)).gap_bound(10, 0.1) | constant from its first step
          """)
  void refuses(String code, String words) {
    assertThat(refusal(code)).contains(words);
  }
}
