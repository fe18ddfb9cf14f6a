package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The squared distance and the squared gradient in the place of the gap. */
class ErrorMeasuresTest {
  /** On a mode the measure is a weight times x^2, and x is an autoregression. */
  @ParameterizedTest
  @CsvSource({"distance_squared, 0", "gradient_squared, 2"})
  void gradientDescentHasItsClosedForms(String measure, int power) {
    check(
        """
        let of = "%s"
        let curvatures = [1, 4, 9]
        let weights = curvatures^%d
        let kept = 1 - 0.2 * curvatures
        let means = weights * 0.04 / (1 - kept^2)
        let peaks = weights * 0.04 / (1 - abs(kept))^2
        fn near(a, b, within = 1e-12) = abs(a / b - 1) < within
        let a = analyze(quadratic(eigenvalues: curvatures), gd(0.2), of: of)
        assert a.of == of and near(a.h2_squared, sum(means)) and near(a.mean_gap, mean(means))
        assert near(a.hinf_squared, max(peaks)) and near(a.wall, 3 / max(peaks))
        assert near(a.gain(4, 0), weights[1] / 16) and near(a.hinf_floor, 1)
        assert near(a.expected_gap(2), sum(weights * kept^4 + means * (1 - kept^4) / 3))
        assert near(a.long_run_variance, 2 * sum((means / 3)^2 * (1 + kept^2) / (1 - kept^2)))
        assert near(a.entropic_risk(0.01), -sum(log(1 - 0.01 * means)) / 0.03)
        let omegas = pi * (range(200) + 0.5) / 200
        let gains = [weights * 0.04 / (1 - 2 * kept * cos(w) + kept^2) for w in omegas]
        assert near(a.risk(0.01), -300 * mean(log1p(-0.01 / 3 * gains)), 1e-10)
        assert compare(quadratic(eigenvalues: curvatures), [gd(0.2)], of: of).mean_gap == [a.mean_gap]

        # No function of the class is worse than the worst quadratic.
        let proof = certify(smooth(mu: 1, L: 9), gd(0.2), of: of)
        assert proof.mean_gap >= max(means) and near(proof.mean_gap, max(means), 1e-5)
        assert proof.hinf_squared >= max(peaks) and near(proof.hinf_squared, max(peaks), 1e-5)
        """
            .formatted(measure, power));
  }

  /** With one curvature, another measure is a multiple of the gap in every run. */
  @ParameterizedTest
  @CsvSource({"distance_squared, 0.5", "gradient_squared, 8"})
  void theTailsFollowTheMeasure(String measure, double factor) {
    check(
        """
        let p = quadratic(eigenvalues: [4, 4])
        let error = gaussian(correlation: 0.3, bias: [0.1, 0.2])
        fn tails(a) = [a.evar(0.1), a.gap_bound(20, 0.1), a.fixed_point_gap]
        let gap = analyze(p, qhm(0.1, 0.5, 0.7), noise: error)
        let other = analyze(p, qhm(0.1, 0.5, 0.7), noise: error, of: "%s")
        assert norm(tails(other) / tails(gap) / %s - 1) < 1e-7
        """
            .formatted(measure, factor));
  }

  @ParameterizedTest
  @CsvSource({"distance_squared, |x − x*|²", "gradient_squared, |grad f|²"})
  void simulationsAgreeWithTheAnalysis(String measure, String label) {
    check(
        """
        let of = "%s"
        let p = least_squares(synthetic_regression(30, 3, seed: 1))
        let tuning = heavy_ball(0.05, 0.5)
        for error in [minibatch(4), gaussian(correlation: 0.5) + relative(0.3)] {
          let runs = simulate(p, tuning, noise: error, steps: 600, burn_in: 300, paths: 200, of: of)
          assert abs(analyze(p, tuning, noise: error, of: of).mean_gap - runs.mean_gap) < 4 * runs.stderr
        }
        let early = simulate(p, tuning, noise: minibatch(4), steps: 9, burn_in: 8, of: of)
        let exact = analyze(p, tuning, noise: minibatch(4), of: of)
        assert abs(exact.expected_gap(9) - early.mean_gap) < 4 * early.stderr
        assert abs(exact.expected_gap(0) / early.trace.mean[0] - 1) < 1e-12
        assert early.of == of and plot_convergence(early).y_label == "%s"
        """
            .formatted(measure, label));
  }

  @Test
  void thePeakOverAnIntervalIsThatOfAFineSpectrum() {
    check(
        """
        let fine = quadratic(eigenvalues: linspace(1, 100, 2000))
        for of in ["distance_squared", "gradient_squared"] {
          for tuning in [nesterov, heavy_ball(0.01, 0.9), torch_sgd(0.01, 0.9, nesterov: true)] {
            let ratio = analyze(quadratics(mu: 1, L: 100), tuning, of: of).hinf_squared /
              analyze(fine, tuning, of: of).hinf_squared
            assert ratio > 1 - 1e-9 and ratio < 1 + 1e-5
          }
        }
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze(ravine, nesterov, of: "distance") | `of` must be "gap"
          analyze(quadratic(eigenvalues: [0, 1]), gd(1), of: "distance_squared") | single minimizer
          simulate(lasso(synthetic_regression(9, 2), l1: 1), fista(0.1), of: "gradient_squared") | penalty
          simulate(matrix_factorization(synthetic_ratings(5, 5, 12), rank: 1), gd(0.1), of: "distance_squared") | known minimizer
          simulate(ravine, nesterov, steps: 2, of: "distance_squared").mean_f | and not f
          plot_convergence([simulate(ravine, nesterov, steps: 2, of: of) for of in ["gap", "distance_squared"]]) | different things
          """)
  void refuses(String code, String words) {
    assertThat(refusal(code)).contains(words);
  }
}
