package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MinimumTest {
  private static final String[] CONVEX = {
    "sum(exp(z) - 2 * z)",
    "log(sum(exp(z)))",
    "max(z) + log(sum(exp(z - max(z))))",
    "sum(softplus(z))",
    "-sum(log(sigmoid(z)) + log(1 - sigmoid(z)))",
    "sum(where(abs(z) <= 1, z^2 / 2, abs(z) - 0.5))",
    "sum(clamp(z, -1, 1) * (z - clamp(z, -1, 1) / 2))",
    "sum(sqrt(1 + z^2) + log(cosh(z)) + max(z, 0)^2)",
    "norm(z + 9) + norm(z + 9, 3)",
    "z @ [[2, 1], [1, 2]] @ z + sum(z^4)",
    "logistic(dataset([[1, 2], [2, 1]], [0, 1]), ridge: 0.1).f(z)",
  };

  private static final String[] OTHER = {
    "-9 * exp(-sum((z - 2)^2))",
    "3 * sum(sin(3 * z))",
    "sum(min(z^2, 1))",
    "sum((z^2 - 4)^2)",
    "-1e-6 * sum(z^3)",
    "9 * z[0] * z[1]"
  };

  @Test
  void noRunEndsBelowTheMinimumAndConvexSumsHaveOne() {
    Random random = new Random(1);
    for (int i = 0; i < 2 * CONVEX.length; i++) {
      boolean convex = i < CONVEX.length;
      String second = convex ? CONVEX[random.nextInt(CONVEX.length)] : OTHER[i % OTHER.length];
      String code =
          """
          fn a(z) = %s
          fn b(z) = %s
          fn g(x) = a(x - [%s, 1]) + b(x * %s) + dot(x, x) / 2 + x[0]
          let p = objective(g, start: [1, 2])
          assert p.minimum != none or not %s
          for start in [[3, 3], [-3, 2], [0, -4]] {
            let end = run(objective(g, start: start), gd(0.005), steps: 500).f
            assert p.minimum == none or not (end < p.minimum - 1e-9)
          }
          """;
      Evaluation.check(
          code.formatted(
              CONVEX[i % CONVEX.length],
              second,
              random.nextDouble(),
              0.5 + random.nextDouble(),
              convex));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5 * sum(x^2) - 40 * exp(-sum((x - 3)^2))", "sum(x^2 - 1e-6 * x^3)"})
  void aLocalMinimumIsNotTheMinimum(String f) {
    Evaluation.check(
        "problem p { start = fill(5, 0); f(x) = "
            + f
            + " }\n"
            + """
            assert p.minimum == none and p.minimizer == none
            assert abs(p.local_minimum) < 1e-15 and norm(p.local_minimizer) < 1e-15
            assert simulate(p, gd(0.1), steps: 5, paths: 2).mean_gap == none
            assert local_model(p).L >= 0.99
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          minimum = 1; f(x) = dot(x, x) | run(p, gd(0.1)) | `minimum = 1`, but f is
          minimum = 1; f(x) = dot(x, x) | simulate(p, gd(0.1), paths: 9) | `minimum = 1`, but f
          minimum = 0.02; f(x) = dot(x, x) | run(p, heavy_ball(0.01, 1), steps: 20) | `minimum = 0.02`, but f is
          minimum = 0.02; f(x) = dot(x, x) | run(p, heavy_ball(1e-5, 1), steps: 500).trace | `minimum = 0.02`, but f is
          minimum = 0.02; f(x) = dot(x, x) | simulate(p, heavy_ball(0.01, 1), noise: gaussian(variance: 0), steps: 20, paths: 2).trace | `minimum = 0.02`, but f is
          minimizer = [1, 0]; f(x) = dot(x, x) | run(p, gd(0.1)) | `minimizer = [1, 0]`, but f is
          mu = 3; f(x) = dot(x, x) | run(p, gd(0.1)) | `mu = 3`, but the curvature is only 2
          mu = 1; L = 10; f(x) = 30 * sum(x^4) + sum(x^2) / 2 | recommend(p) | `L = 10`, but the curvature reaches 36
          mu = 0.1; L = 1.005; f(x) = 0.05 * dot(x, x); grad(x) = [0.1 * x[0] + x[1], 0.1 * x[1] - x[0]] | certify(p, nesterov) | not the gradient
          mu = 1; L = 3; f(x) = sum(sort(x)^2); grad(x) = 1.5 * x | recommend(p) | not the gradient
          f(x) = sum(x^2) + sum(abs(x)) | local_model(p) | kink
          """)
  void whatIsDisprovedIsAnError(String parts, String use, String message) {
    assertThat(Evaluation.refusal("problem p { start = [1, 1]; " + parts + " }\n" + use))
        .contains(message);
  }

  @Test
  void roundingAndNoiseDisproveNothing() {
    Evaluation.check(
        """
        problem p {
          start = [1, 1]; mu = 2; L = 2; minimum = 0; minimizer = [333.333, 333.333]
          f(x) = sum(x^2 - 2000 / 3 * x + 1e6 / 9); grad(x) = 2 * x - 2000 / 3
        }
        assert run(p, gd(0.3), steps: 2000).f < 1e-9
        let quiet = gaussian(variance: 1e-20)
        assert abs(simulate(p, gd(0.3), noise: quiet, steps: 200, burn_in: 100, paths: 50).mean_gap) < 1e-9
        assert certify(p, gd(0.3)).certified
        """);
  }

  @Test
  void lassoSparesTheIntercept() {
    Evaluation.check(
        """
        let p = lasso(dataset([[-1], [1], [-1], [1]], [98, 102, 98, 102], intercept: true), l1: 1)
        assert norm(p.minimizer - [1, 100]) < 1e-12 and abs(p.minimum - 1.5) < 1e-12
        assert norm(run(p, fista(1), steps: 20).x - [1, 100]) < 1e-12
        """);
  }
}
