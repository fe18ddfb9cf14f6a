package dev.mom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Problems on public data, against their published values. */
class ProblemsDataIT {
  private static String file(String name) {
    return '"' + Path.of(System.getProperty("mom.data"), name).toAbsolutePath().toString() + '"';
  }

  private static void assertField(String problem, String field, double expected, double relative) {
    Outcome outcome = Outcome.of("eval", "--json", "let p = " + problem + "\nprint p." + field);
    assertThat(outcome.err()).isEmpty();
    assertThat(Double.parseDouble(outcome.out()) / expected).isCloseTo(1, within(relative));
  }

  private static String fit(String name, String flag) {
    return "least_squares(dataset(read_csv("
        + file(name)
        + "), target: \"y\", "
        + flag
        + ": true))";
  }

  @ParameterizedTest
  @CsvSource({
    "nos4.mtx, 5.379528369e-4, 0.8491377838",
    "bcsstk01.mtx, 3417.267562, 3015179090",
    "494_bus.mtx, 0.01242237514, 30005.14176"
  })
  void matricesHaveTheirExtremeEigenvalues(String name, double mu, double smoothness) {
    String problem = "quadratic(matrix: read_matrix(" + file(name) + "))";
    assertField(problem, "mu", mu, 1e-9);
    assertField(problem, "L", smoothness, 1e-9);
  }

  @ParameterizedTest
  @CsvSource({
    "nos4.mtx, 5.379528369e-4, 0.8491377838",
    "bcsstk01.mtx, 3417.267562, 3015179090",
    "494_bus.mtx, 0.01242237514, 30005.14176"
  })
  void tuningsHaveTheirTextbookSpeedsOnTheMatrices(String name, double mu, double smoothness) {
    String script =
        """
        problem p = quadratic(matrix: read_matrix(%s))
        let mu = %s; let L = %s; let root = sqrt(L / mu)
        let table = compare(p, [gd_classic, polyak, nesterov, tmm], theta: 0)
        assert max(abs(table.efold / [L / mu, (root + 1) / 2, root, root] - 1)) < 1e-4
        assert abs(table[0].h2_squared / sum(0.5 / (2 * L - p.eigenvalues)) - 1) < 1e-8
        assert abs(table[1].hinf_squared / (root^2 / (2 * mu)) - 1) < 1e-6
        assert abs(table[2].hinf_squared * 2 * mu - 1) < 1e-8

        # The flattest mode has a double root: its error is (1 + k / root) (1 - 1 / root)^k.
        fn decay(k) = ((1 + k / root) * (1 - 1 / root)^k)^2
        let early = round(10 * root)
        let fall = run(p, nesterov, steps: 2 * early).f / run(p, nesterov, steps: early).f
        assert abs(log(fall) / log(decay(2 * early) / decay(early)) - 1) < 0.02
        print run(p, nesterov, tol: 1e-9 * mu, steps: round(40 * root)).status
        """
            .formatted(file(name), mu, smoothness);
    assertThat(Outcome.of("eval", script)).isEqualTo(Outcome.good("converged\n"));
  }

  @Test
  void heartHasItsCurvaturesAndLogisticMinimum() {
    String data = "read_libsvm(" + file("heart_scale") + ")";
    assertField("least_squares(" + data + ")", "mu", 0.05504372508, 1e-9);
    assertField("least_squares(" + data + ")", "L", 2.774458728, 1e-9);
    assertField("logistic(" + data + ", ridge: 1 / 270)", "minimum", 0.36380296114125, 1e-13);
  }

  @Test
  void longleyMatchesItsCertifiedFit() {
    String problem = fit("longley.csv", "intercept");
    assertField(problem, "minimizer[6]", -3482258.63459582, 1e-10);
    assertField(problem, "minimum", 836424.055505915 / 32, 1e-10);
    // From a 60-digit eigenvalue computation with mpmath.
    assertField(problem, "mu", 7.32611483869837e-9, 1e-9);
  }

  @Test
  void diabetesHasItsCurvaturesAndMinimum() {
    assertField(fit("diabetes.csv", "standardize"), "mu", 0.008560729827, 1e-9);
    assertField(fit("diabetes.csv", "standardize"), "L", 4.02421075, 1e-9);
    assertField(fit("diabetes.csv", "intercept"), "minimum", 1429.84817379, 1e-11);
  }
}
