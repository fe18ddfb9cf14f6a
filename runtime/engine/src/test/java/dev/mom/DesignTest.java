package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesignTest {
  private static final String METHODS =
      """
      method averaged(lr, decay) {
        m[0] = 0
        m[k+1] = decay * m[k] + (1 - decay) * grad(x[k])
        x[k+1] = x[k] - lr * m[k+1]
      }
      method inverted(curvature, root) = nag(1 / curvature, 1 - root^2)
      method lagged(a, b, c = 0.1) {
        x[k+1] = x[k] + b * (x[k] - x[k-1]) + c * (x[k-1] - x[k-2]) - a * grad(x[k])
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "gd, 1, 100, 55",
    "nag, 1, 100, 8.6747",
    "inverted, 1, 100, 8.6747",
    "heavy_ball, 1, 100, 6.2687",
    "averaged, 1, 100, 6.2687",
    "torch_sgd, 1, 100, 6.2687",
    "gmm, 1, 100, 6.0460",
    "gmm, 3e-12, 100, 6.0460",
    "gmm, 7e9, 100, 6.0460",
    "heavy_ball, 1, 1000, 18.756",
    "gmm, 1, 1000, 17.327",
    "heavy_ball, 1, 10000, 58.235",
    "gmm, 1, 10000, 52.209"
  })
  void findsTheFastestTuningAtTheFloor(String method, double mu, double kappa, double efold) {
    double[] found =
        numbers(
            METHODS
                + """
                let p = quadratic(mu: %s, L: %s)
                let a = analyze(p, design %s on p { minimize efold; subject to hinf_squared <= hinf_floor })
                [a.efold, a.hinf_squared / a.hinf_floor]
                """
                    .formatted(mu, mu * kappa, method));
    assertThat(found[0]).isCloseTo(efold, withinPercentage(0.003));
    assertThat(found[1]).isLessThan(1 + 1e-9);
  }

  @Test
  void aLimitOnTheRateGivesTheSameDesignAsOneOnTheEfold() {
    double[] found =
        numbers(
            METHODS
                + """
                let p = quadratic(eigenvalues: [100^t for t in linspace(0, 1, 20)])
                fn least(speed, limit) = analyze(p, design lagged on p {
                  minimize h2_squared
                  subject to speed(rate) <= limit
                  vary a from 1e-4 to 1; vary b from 0 to 2; vary c from -1 to 1
                }).h2_squared
                [least(r -> r, 0.9), least(r -> 1 / (1 - r), 10)]
                """);
    assertThat(found[0]).isCloseTo(found[1], withinPercentage(0.001));
  }

  @Test
  void findsTheRiskAverseTuning() {
    assertThat(
            numbers(
                """
                let t = design gmm on ravine {
                  minimize evar(0.05)
                  subject to rate^2 <= 1.05 * (1 - 2 / sqrt(301))^2
                }
                [100 * t.alpha, t.beta, t.nu, 100 * analyze(ravine, t).evar(0.05)]
                """))
        .containsExactly(new double[] {0.87291, 0.83083, 1.02706, 5.88162}, within(1e-5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gd on ravine { maximize alpha; subject to 99 >= efold }                             | alpha | 0.01989899
          gd on ravine { minimize efold; subject to alpha <= 0.005 or alpha > 1 }             | alpha | 0.005
          gd on ravine { minimize efold; vary alpha from 0 to 0.005 }                         | alpha | 0.005
          gd on ravine { minimize efold; subject to alpha - 0.005 <= 0 and stable }           | alpha | 0.005
          gd on ravine { minimize max([gain(rate, 0) * (alpha - 0.003)^2 for rate in [1, 2]]) } | alpha | 0.003
          gmm on ravine { minimize efold; subject to beta == 0; subject to nu == 0 }          | alpha | 0.01980198
          gmm on ravine { minimize efold; subject to beta == nu }                             | alpha | 0.01328904
          heavy_ball on ravine { minimize efold; vary beta from 0 to 0 }                      | alpha | 0.01980198
          lagged on ravine { minimize efold; vary a from 1e-4 to 1; vary b from 0 to 1 }      | c     | 0.1
          gmm on quadratic(eigenvalues: [4, 4]) { minimize rate }                             | alpha | 0.25
          gd on smooth(mu: 1, L: 9) { minimize efold }                                        | alpha | 0.2
          """)
  void findsOptimaThatAreKnown(String design, String parameter, double expected) {
    assertThat(numbers(METHODS + "[(design %s).%s]".formatted(design, parameter))[0])
        .isCloseTo(expected, withinPercentage(0.002));
  }

  /** The least values are SciPy's SLSQP's, from 25 random starts on the closed forms. */
  @ParameterizedTest
  @CsvSource({
    "heavy_ball, 10, efold, h2_squared == 0.6510364340435357, hinf_squared == 3.312156096759879, 3.60823979",
    "gmm, 1e3, efold, hinf_squared == 20.085232791482564, h2_squared == 0.10522004758694957, 98.1905941",
    "gmm, 1e3, efold, alpha == 0.00029675659823553274, h2_squared == 0.001745835031653473, 122.742468",
    "gmm, 1e3, hinf_squared, efold == 219.31195985963353, h2_squared == 0.06010045252875551, 0.5",
    "gmm, 100, hinf_squared, h2_squared == 3.1382699104251683, efold == 120.58776810910024, 35.4503705",
    "heavy_ball, 1e4, efold, alpha == 0.00020633006407014086, beta == 0.9337628860609263, 306.196622"
  })
  void findsTheOptimumUnderTwoEqualities(
      String method, double kappa, String measure, String first, String second, double least) {
    double[] found =
        numbers(
            """
            let p = quadratic(mu: 1, L: %s)
            [analyze(p, design %s on p { minimize %s; subject to %s; subject to %s }).%s]
            """
                .formatted(kappa, method, measure, first, second, measure));
    assertThat(found[0]).isCloseTo(least, withinPercentage(1e-4));
  }

  @Test
  void aScheduleThatRefusesOutsideItsRangeIsStillDesigned() {
    check(
        """
        method drop(lr, m) = torch_sgd(k -> lr * if k < 5 { 1 } else { 0.1 }, m)
        let p = quadratic(mu: 1, L: 10)
        let t = design drop on p {
          minimize expected_gap(100)
          vary lr from 1e-3 to 1
          vary m from 0 to 0.99
        }
        assert t.lr >= 1e-3 and t.lr <= 1 and t.m >= 0 and t.m <= 0.99
        let grid = [
          analyze(p, drop(lr, m)).expected_gap(100) for lr in linspace(0.02, 0.3, 15) for m in [0, 0.3, 0.6]
        ]
        assert analyze(p, t).expected_gap(100) <= min(grid)
        """);
  }

  @Test
  void aPrintedTuningReproducesItsRate() {
    List<String> printed = new ArrayList<>();
    Mom mom = Mom.builder().onPrint(value -> printed.add(value.toString())).build();
    mom.eval("print design heavy_ball on quadratic(mu: 1, L: 100) { minimize rate }");
    assertThat(numbers("[analyze(ravine, %s).rate]".formatted(printed.get(0)))[0])
        .isCloseTo(9.0 / 11, within(1e-9));
  }

  @Test
  void aRoughSearchStillMeetsAnEquality() {
    check(
        """
        let errors = gaussian() + relative(0.01)
        let found = design gmm on ravine under errors { minimize mean_gap; subject to efold == 100 }
        assert abs(analyze(ravine, found, noise: errors).efold - 100) <= 1e-7
        """);
  }

  @Test
  void theBlocksNamesHideTheScriptsButDerivedOnesDoNot() {
    check(
        METHODS
            + """
            let efold = 0
            let beta = 0.25
            fn choose(family, period) = design family on ravine {
              minimize efold
              subject to decay <= beta * period
            }
            assert abs(choose(averaged, 2).decay - 0.5) < 1e-6
            """);
  }

  @Test
  void certifiedDesignIsAsFastAsTripleMomentum() {
    check(
        """
        let all = smooth(mu: 1, L: 100)
        assert certify(all, design gmm on all { minimize rate }).rate < 0.9001
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gmm on ravine { minimize h2_squared; subject to efold <= 3 }       | `efold <= 3`: the best `efold` within reach is 5.5
          gd on ravine { minimize efold; subject to 5 <= wall }              | the best `wall` within reach is 4
          gd on ravine { minimize wall; subject to wall >= 4; subject to efold < 52 } | before it: the best `efold` within reach is 55
          gd on ravine { minimize efold; vary alpha from 1 to 2 }            | with `alpha` in its range
          gmm on ravine { minimize h2_squared }                              | step size falls to 0
          gmm on ravine { minimize risk(5) }                                 | no finite value
          gmm on ravine { minimize evar(5) }                                 | `zeta` must be
          gmm on ravine { minimize efld }                                    | unknown name `efld`
          gmm on ravine { minimize roots }                                   | must be a number
          gmm on ravine { subject to stable }                                | exactly one
          gd on ravine { minimize efold; vary beta from 0 to 1 }             | no parameter `beta`
          gd on ravine { minimize efold; vary alpha from 1 to 0 }            | lower end first
          lagged on ravine { minimize efold; vary a from 0 to 1 }            | needs a range for b
          lagged on ravine { minimize efold; vary a from 1 to 2; vary b from 0 to 1 } | found stable
          gd on 3 { minimize efold }                                         | needs a problem
          gd on ravine under minibatch(size: 2) { minimize efold }           | least-squares
          """)
  void aDesignWithNoAnswerSaysWhy(String design, String cause) {
    assertThat(refusal(METHODS + "design " + design)).contains(cause);
  }
}
