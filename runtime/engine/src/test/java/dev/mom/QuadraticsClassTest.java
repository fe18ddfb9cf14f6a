package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures and designs that hold on every curvature from mu to L. */
class QuadraticsClassTest {
  private static final String METHODS =
      """
      method five(a, b, c, n, m) {
        y[k] = x[k] + n * (x[k] - x[k-1]) + m * (x[k-1] - x[k-2])
        x[k+1] = x[k] + b * (x[k] - x[k-1]) + c * (x[k-1] - x[k-2]) - a * grad(y[k])
      }
      method twice(a, b, c = 0) {
        y[k] = x[k] - a * grad(x[k])
        x[k+1] = y[k] - b * grad(y[k]) + c * (x[k] - x[k-1])
      }
      let all = quadratics(mu: 1, L: 100)
      """;

  @Test
  void findsAnUnstableStretchBetweenTwoExactSteps() {
    // The root (1 - c) (1 - c / 100) is 0 at both ends, and -49.5^2 / 100 at c = 50.5.
    check(
        METHODS
            + """
            let a = analyze(all, twice(1, 0.01))
            assert not a.stable and a.efold == inf and a.hinf_squared == inf
            assert abs(a.rate - 24.5025) < 1e-8
            let ends = analyze(ravine, twice(1, 0.01))
            assert ends.stable and "{ends}" != "{analyze(quadratic(eigenvalues: [1, 100]), twice(1, 0.01))}"
            assert ends.warning == "unstable between mu and L: the rate is 24.5025 at the curvature 50.5; `quadratics(mu:, L:)` covers every curvature"
            """);
  }

  @Test
  void findsAnUnstableStretchThatNoGridWouldHit() {
    // The root (1 - c) (1 - b c) is -1 at c = 2 + sqrt(2) for b = 3 - 2 sqrt(2), and less below.
    check(
        METHODS
            + """
            let narrow = quadratics(mu: 1, L: 6)
            assert analyze(narrow, twice(1, 3 - 2 * sqrt(2) + 1e-13)).stable
            assert not analyze(narrow, twice(1, 3 - 2 * sqrt(2) - 1e-13)).stable
            """);
  }

  @Test
  void agreesWithAFineGridOnRandomTunings() {
    Random random = new Random(6);
    StringBuilder tunings = new StringBuilder();
    for (int i = 0; i < 15; i++) {
      double[] u = random.doubles(5).toArray();
      tunings.append(
          "five(%s, %s, %s, %s, %s), twice(%s, %s, %s), torch_sgd(%s, %s, nesterov: true), "
              .formatted(
                  0.1 * u[0],
                  u[1],
                  -0.6 * u[2],
                  u[3] - 0.5,
                  u[4],
                  0.1 + 0.4 * u[0],
                  0.1 * u[1] + 0.03,
                  0.7 * u[2],
                  0.1 * u[3],
                  u[4]));
    }
    double[] inside =
        numbers(
            METHODS
                + """
                let grid = quadratic(eigenvalues: linspace(1, 10, 300))
                fn gains(t) {
                  let a = analyze(quadratics(mu: 1, L: 10), t)
                  let g = analyze(grid, t)
                  let ends = analyze(quadratic(mu: 1, L: 10), t)
                  assert a.rate >= g.rate - 1e-9 and a.rate <= g.rate + 1e-4
                  assert a.hinf_squared >= g.hinf_squared * (1 - 1e-9)
                  assert a.hinf_squared <= g.hinf_squared * 1.01
                  [a.rate > ends.rate + 1e-6, a.stable and a.hinf_squared > ends.hinf_squared * 1.001]
                }
                let found = [gains(t) for t in [%s]]
                [sum([f[0] for f in found]), sum([f[1] for f in found])]
                """
                    .formatted(tunings));
    assertThat(inside[0]).isPositive();
    assertThat(inside[1]).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"ravine", "all"})
  void noDesignBeatsTheLowerBound(String problem) {
    double[] rates =
        numbers(
            METHODS
                + """
                let t = design five on %s {
                  minimize rate
                  vary a from 1e-3 to 1; vary b from 0 to 2; vary c from -1 to 1
                  vary n from -1 to 1; vary m from -1 to 1
                }
                [analyze(all, t).rate, analyze(quadratic(mu: 1, L: 100, dim: 300), t).rate]
                """
                    .formatted(problem));
    assertThat(rates[0]).isBetween(9.0 / 11 - 1e-9, 0.83);
    assertThat(rates[1]).isBetween(9.0 / 11 - 1e-3, rates[0] + 1e-9);
  }

  @Test
  void twoStepsAreDesignedAsChebyshevs() {
    // The least maximum of a quadratic p with p(0) = 1 on [1, 10] is 1 / T2(11 / 9).
    double[] found =
        numbers(
            METHODS
                + """
                let p = quadratic(mu: 1, L: 10)
                let t = design twice on p { minimize rate; vary a from 0.01 to 1; vary b from 0.01 to 1 }
                [analyze(quadratics(mu: 1, L: 10), t).rate]
                """);
    assertThat(found[0]).isCloseTo(81.0 / 161, within(1e-6));
  }

  @Test
  void theClassServesTuningsTablesAndCertificates() {
    check(
        METHODS
            + """
            let table = compare(all, [polyak, tmm])
            assert norm(table.rate - [9 / 11, 0.9]) < 1e-6 and table.h2_squared == [none, none]
            assert certify(all, tmm).certified
            assert frontier(all, gd, efolds: [10, 60]).value == [inf, 0.5]
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyze(all, tmm).h2_squared                  | `h2_squared` needs a single quadratic
          analyze(all, tmm).risk(1)                     | `risk` needs a single quadratic
          design gd on all { minimize mean_gap }        | `mean_gap` needs a single quadratic
          plot_gain(all, [tmm])                         | needs a single quadratic
          analyze(all, tmm, noise: relative(0.1))       | cannot depend on x
          run(all, tmm)                                 | `quadratics` is a class
          """)
  void whatNeedsOneQuadraticSaysSo(String script, String cause) {
    assertThat(refusal(METHODS + script)).contains(cause);
  }
}
