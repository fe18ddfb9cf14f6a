package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.numbers;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rates on classes that are given by their inequalities, their constants, and the risk. */
class ClassCertificateTest {
  private static final String METHODS =
      """
      method forward_backward(a) { x[k+1] = prox(x[k] - a * grad(x[k]), a) }
      method inertial(a, b) {
        y[k] = x[k] + b * (x[k] - x[k-1])
        x[k+1] = prox(y[k] - a * grad(y[k]), a)
      }
      method backward(a) { x[k+1] = prox(x[k], a) }
      method splitting(a) {
        y[k] = prox(x[k], a, term: 0)
        x[k+1] = x[k] + prox(2 * y[k] - x[k], a) - y[k]
      }
      method divided(L) { x[k+1] = prox(x[k] - grad(x[k]) / L, 1 / L) }
      method mismatched(a) { x[k+1] = prox(x[k] - a * grad(x[k]), 2 * a) }
      fn in_sector(a, best) = dot(a.g - (a.x - best.x), 4 * (a.x - best.x) - a.g) >= 0
      let sector = function_class("sector", minimizer: in_sector)
      let composite = smooth(mu: 1, L: 10) + convex()
      """;

  /**
   * Each rate is attained by a linear map of the class, or for Polyak-Lojasiewicz is that of
   * Abbaszadehpeivasti, de Klerk and Zamani (2023). Douglas-Rachford's is Giselsson and Boyd's.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          composite, forward_backward(0.1) | 0.9
          composite, forward_backward(0.19) | 0.9
          composite, forward_backward(0.1), memory: 2 | 0.9
          composite, divided(30) | 29 / 30
          smooth(1e-9, 1e-6) + convex(), forward_backward(1e6) | 0.999
          smooth(1, 1e6) + convex(), forward_backward(1e-6) | 1 - 1e-6
          smooth(1, 10) + convex_set(3), forward_backward(0.1) | 0.9
          smooth(0, 10) + convex(mu: 2, lipschitz: 5), forward_backward(0.1) | 1 / 1.2
          smooth(-1, 10) + convex(mu: 3), forward_backward(0.1) | 1.1 / 1.3
          smooth(1, 2) + convex(), forward_backward(periodic([0.1, 0.6])) | 0.6
          smooth(1, 100) + convex(), splitting(0.1) | 10 / 11
          convex(mu: 2), backward(1) | 1 / 3
          smooth(2, 5), backward(1) | 1 / 3
          monotone(mu: 2), backward(1) | 1 / 3
          monotone(mu: 1, L: 10), gd(0.01) | sqrt(0.99)
          monotone(mu: 1, L: 2) + monotone(), forward_backward(0.25) | sqrt(0.75)
          monotone(mu: 1, L: 1), gd(0.5), relative(0.2) | 0.6
          nonexpansive(0.5), gd(1) | 0.5
          restricted_secant(mu: 1, L: 2), gd(0.25) | sqrt(0.75)
          polyak_lojasiewicz(mu: 1, L: 10), gd(0.1) | sqrt(18 / 21)
          quadratics(mu: 1, L: 100), heavy_ball(1 / 36, 0.81) | 0.9
          sector, gd(0.4) | 0.6
          """)
  void findsTheKnownRate(String arguments, String known) {
    double[] rates = numbers(METHODS + "[certify(" + arguments + ").rate, " + known + "]");
    assertThat(rates[0]).isBetween(rates[1], rates[1] + 1e-6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "composite, forward_backward(0.201)",
        "smooth(0, 1) + convex(), forward_backward(1)",
        "convex(), backward(1)",
        "convex(mu: 1), gd(0.1)",
        "monotone(L: 1), gd(0.1)",
        "monotone(mu: 1, L: 10), gd(0.021)",
        "polyak_lojasiewicz(mu: 1, L: 10), gd(0.201)",
        "nonexpansive(), gd(0.5)",
        "function_class(\"anything\"), gd(0.1)",
        "sector + convex(), forward_backward(0.4)",
        "smooth(1, 25) + convex(), inertial(0.07, 0.9)"
      })
  void provesNothingWhereAMemberHasNoRate(String arguments) {
    check(
        METHODS
            + "let c = certify("
            + arguments
            + ")\nassert not c.certified and c.constant == none");
  }

  @Test
  void saysWhatARunConvergesTo() {
    check(
        METHODS
            + """
            assert certify(composite, forward_backward(0.1)).verdict == "certified"
            let towards = certify(polyak_lojasiewicz(1, 10), gd(0.1))
            assert towards.verdict == "certified towards the run's own limit" and towards.constant == none
            let shifted = "certified towards the method's fixed point, which is a step away from x*"
            assert certify(composite, splitting(0.3)).verdict == shifted
            """);
  }

  /** Each step of these contracts the distance by the rate, and some function attains that. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "smooth(1, 10), gd(0.1)",
        "smooth(1, 1e6), gd_fastest",
        "smooth(1e-6, 1), gd_fastest",
        "composite, forward_backward(0.1)",
        "monotone(mu: 1, L: 10), gd(0.01)"
      })
  void aContractionHasTheConstantOne(String arguments) {
    assertThat(numbers(METHODS + "[certify(" + arguments + ").constant]")[0]).isBetween(1.0, 1.001);
  }

  @Test
  void noRunPassesTheRateWithItsConstant() {
    Random random = new Random(20);
    for (int trial = 0; trial < 6; trial++) {
      check(
          METHODS
              + """
              let t = inertial(%s, %s)
              let curvatures = [1, 10, %s]
              let centre = [%s, 0.1, -2]
              for weight in [0, 0.5] {
                problem lasso {
                  start = [1, -3, 2]
                  f(x) = sum(curvatures * (x - centre)^2) / 2
                  penalty = l1(weight)
                  mu = 1
                  L = 10
                }
                let best = sign(centre) * max(abs(centre) - weight / curvatures, 0)
                let c = certify(if weight == 0 { smooth(1, 10) } else { lasso }, t)
                for steps in [1, 2, 3, 5, 9, 25] {
                  let most = c.constant * c.rate^steps * norm(lasso.start - best)
                  assert norm(run(lasso, t, steps: steps).x - best) <= most
                }
              }
              """
                  .formatted(
                      0.02 + 0.08 * random.nextDouble(),
                      0.6 * random.nextDouble(),
                      1 + 9 * random.nextDouble(),
                      random.nextGaussian()));
    }
  }

  /** A member can scale and rotate the plane, which multiplies x by a complex number. */
  @Test
  void noRateOnOperatorsIsBelowThatOfARotation() {
    Random random = new Random(6);
    for (int trial = 0; trial < 12; trial++) {
      double step = 0.02 + 0.25 * random.nextDouble();
      double slowest = 0;
      for (double real = 1; real <= 3; real += 0.125) {
        for (double share : new double[] {0, 0.5, 1}) {
          double a = step * real;
          double b = step * share * Math.sqrt(9 - real * real);
          slowest = Math.max(slowest, Math.hypot(1 - a + a * a - b * b, 2 * a * b - b));
        }
      }
      String code =
          """
          method ahead(a) { x[k+1] = x[k] - a * grad(x[k] - a * grad(x[k])) }
          [certify(monotone(mu: 1, L: 3), ahead(%s)).rate]""";
      assertThat(numbers(code.formatted(step))[0]).isBetween(slowest, 1.0);
    }
  }

  /** On the curvature 1 the run is x[k] = (1 + k / 10) 0.9^k, which the constant must cover. */
  @Test
  void theConstantCoversADoubleRoot() {
    check(
        """
        let c = certify(smooth(1, 100), nesterov)
        assert all([(1 + k / 10) * 0.9^k <= c.constant * c.rate^k for k in range(200)])
        assert certify(smooth(1, 10), torch_sgd(0.01, 0.5, 0.3)).constant == none
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gd(0.1)", "gmm(0.1, 0.5, 0.5)", "heavy_ball(0.15, 0.2)"})
  void theRiskIsAboveThatOfEveryQuadratic(String tuning) {
    check(
        """
        let t = %s
        for w in [gaussian(variance: 3), gaussian(variance: 0.5, bias: [0.3, -0.1])] {
          for of in ["gap", "distance_squared"] {
            let c = certify(quadratic(eigenvalues: [1, 10]), t, w, of: of)
            let thetas = [0, 0.5, 0.99] * c.wall
            let bounds = [c.risk(theta) for theta in thetas]
            assert max(bounds) < inf and c.risk(1.01 * c.wall) == inf
            for spectrum in [[1, 1], [1, 10], [10, 10], [3, 6]] {
              let a = analyze(quadratic(eigenvalues: spectrum), t, w, of: of)
              assert c.wall <= a.wall and min(bounds - a.risk(thetas)) >= 0
            }
          }
        }
        """
            .formatted(tuning));
  }

  /** For gd(1 / L) the worst mean is alpha / (2 (2 - alpha L)), and the gain is 1 / (2 mu). */
  @Test
  void theRiskStartsAtTheMeanAndEndsAtTheKnownWall() {
    check(
        """
        let c = certify(smooth(1, 10), gd(0.1))
        assert abs(c.wall - 2) < 1e-5 and c.wall <= 2
        assert abs(c.risk(0) / 0.05 - 1) < 1e-3
        assert c.risk(1, dim: 50) < c.risk(1) and c.risk(3, dim: 50) < inf
        assert certify(smooth(1, 25), polyak).risk(1) == none
        """);
  }

  @Test
  void theRiskIsAboveThatOfRunsOnAFunctionThatIsNotQuadratic() {
    check(
        """
        problem bent {
          start = [0]
          f(x) = sum(x^2 / 2 + 9 * max(x, 0)^2 / 2)
          mu = 1
          L = 10
          minimum = 0
        }
        let t = gmm(0.1, 0.5, 0.5)
        let sums = [sum(run(bent, t, noise: gaussian(), steps: 100, seed: s).trace.f) for s in range(300)]
        let sampled = 2 / 100 * log(mean(exp(sums / 2)))
        let bound = certify(bent, t).risk(1)
        assert sampled <= bound and bound < 4 * sampled
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          certify(composite, gd(0.1)) | not the minimizer of the sum
          certify(composite, mismatched(0.1)) | not the minimizer of the sum
          certify(composite + convex(), forward_backward(0.1)) | not the minimizer of the sum
          certify(composite, fista(0.1)) | keep changing
          certify(composite, forward_backward(0.1), relative(0.1)) | no rate under a relative error
          certify(composite, forward_backward(0.1)).risk(1) | needs a certificate on `smooth`
          certify(monotone(1, 2), torch_sgd(0.01, weight_decay: 0.1)) | not the minimizer
          certify(monotone(1, 2), adam()) | is not linear
          certify(smooth(1, 10), gd(0.1)).risk(-1) | negative
          certify(smooth(1, 10), gd(0.1), student_t(df: 5)).wall | Gaussian or uniform
          """)
  void refuses(String code, String words) {
    assertThat(refusal(METHODS + code)).contains(words);
  }
}
