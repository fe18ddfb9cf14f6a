package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrontierTest {
  @ParameterizedTest
  @CsvFileSource(resources = "frontier.csv", numLinesToSkip = 1)
  void matchesTheBestKnownPoints(ArgumentsAccessor row) {
    String method = row.getString(0);
    String parameters =
        switch (method) {
          case "gd" -> "best.alpha";
          case "gmm" -> "best.alpha, best.beta, best.nu";
          default -> "best.alpha, best.beta";
        };
    double[] found =
        numbers(
            """
            fn measure(a) = a.%s
            let best = frontier(ravine, %s, measure, [%s])[0]
            let own = analyze(ravine, %s(%s))
            assert measure(own) == best.value
            [best.value, own.efold]
            """
                .formatted(
                    row.getString(1).replace("risk", "risk(2)"),
                    method,
                    row.get(5),
                    method,
                    parameters));
    assertThat(found[0]).isLessThan(row.getDouble(6) * (1 + 1e-6));
    assertThat(found[1]).isLessThan(row.getDouble(5) * (1 + 1e-9));
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 30, 1e6})
  void neverRisesAndIsLowestForGmm(double kappa) {
    check(
        """
        let p = quadratic(mu: 0.001, L: 0.001 * %s, dim: 3)
        for measure in [a -> a.hinf_squared, a -> a.h2_squared, a -> a.risk(0.002)] {
          let general = frontier(p, gmm, measure, points: 25)
          for family in [gd, nag, heavy_ball, gmm] {
            let values = frontier(p, family, measure, general.efold).value
            for i in range(1, 25) {
              assert values[i] <= values[i - 1] and general.value[i] <= values[i] * (1 + 1e-8)
            }
          }
        }
        """
            .formatted(kappa));
  }

  @Test
  void reportsSpeedsOutOfReachInTheOrderGiven() {
    check(
        """
        let table = frontier(ravine, gd, efolds: [55, 50.4, 50.5])
        assert table.reachable == [true, false, true] and table.alpha[1] == none
        assert round(table.value, 4) == [0.5, inf, 50]
        """);
  }

  @Test
  void findsTheFastestSpeedOfAMethodWithAFixedMomentum() {
    // Complex roots have the modulus sqrt(beta) = 0.9.
    check(
        """
        method fixed(step) = heavy_ball(step, 0.81)
        assert frontier(ravine, fixed, efolds: [9.99, 10.01]).reachable == [false, true]
        """);
  }

  @Test
  void takesRangesForAMethodOutsideGmm() {
    // Two steps of gradient descent have the rate (99 / 101)^2 at best.
    check(
        """
        method twice(step) {
          y[k] = x[k] - step * grad(x[k])
          x[k+1] = y[k] - step * grad(y[k])
        }
        let table = frontier(ravine, twice, points: 2, vary: {step: [1e-4, 1]})
        assert abs(table.efold[0] * (1 - (99 / 101)^2) - 1) < 1e-8
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frontier(ravine, gd, efolds: [-1])                  | above 0
          frontier(ravine, gd, points: 0)                     | from 1 to
          frontier(ravine, gd, efolds: [60], points: 2)       | not both
          frontier(ravine, gd, a -> a.rsk(2))                 | no field `rsk`
          frontier(ravine, gd, a -> a.stable)                 | must be a number
          frontier(ravine, gd, vary: {beta: [0, 1]})          | no parameter `beta`
          frontier(ravine, polyak)                            | needs a method
          frontier(ravine, adam)                              | not linear
          frontier(quadratic(eigenvalues: [0, 1]), gd)        | mu above 0
          """)
  void badInputIsRefusedWithItsCause(String code, String cause) {
    assertThat(refusal(code)).contains(cause);
  }
}
