package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class GuaranteeTest {
  private static final Mom MOM = Mom.builder().build();
  private static final String CONVEX = "smooth(mu: 0, L: 1)";

  @SuppressWarnings("AnnotateFormatMethod") // The formats are scripts, which are put together.
  private static double number(String code, Object... arguments) {
    return MOM.eval(code.formatted(arguments)).asDouble();
  }

  private static void assertTight(double least, String arguments, Object... more) {
    assertThat(number("guarantee(" + arguments + ").bound", more))
        .isBetween(least, least * (1 + 1e-6));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "guarantees.csv", numLinesToSkip = 1)
  void agreesWithAnotherSolver(
      double mu,
      double smoothness,
      double alpha,
      double beta,
      double nu,
      int steps,
      String of,
      String given,
      double bound) {
    String found =
        "let g = guarantee(smooth(%s, %s), gmm(%s, %s, %s), %d, \"%s\", \"%s\")\n"
            .formatted(mu, smoothness, alpha, beta, nu, steps, of, given);
    String checks =
        """
        assert g.worst != none
        assert g.attained <= g.bound and g.attained >= g.bound * (1 - 1e-5), "{g.attained} {g.bound}"
        g.bound""";
    assertThat(number(found + checks)).isCloseTo(bound, withinPercentage(1e-3));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1e6", "5, 1e-6", "9, 3", "17, 1e-3", "50, 1e6"})
  void meetsTheClosedFormsFromAbove(int steps, double smoothness) {
    for (double h : new double[] {0.3, 1}) {
      assertTight(
          smoothness / (4 * steps * h + 2),
          "smooth(0, %s), gd(%s), %d",
          smoothness,
          h / smoothness,
          steps);
    }
    double theta = 1;
    for (int k = 1; k <= steps; k++) {
      theta = (1 + Math.sqrt(1 + (k == steps ? 8 : 4) * theta * theta)) / 2;
    }
    assertTight(
        smoothness / (2 * theta * theta), "smooth(0, %s), ogm(%d), %d", smoothness, steps, steps);
  }

  @Test
  void resolvesTinyAndHugeBounds() {
    assertTight(Math.pow(0.25, 20), "smooth(0.5, 1), gd(1), 20, of: \"distance_squared\"");
    assertTight(Math.pow(0.25, 12), "smooth(0.5, 1), gd(1), 12, given: \"gap\"");
    assertTight(
        Math.pow(0.25, 20) / 4,
        "smooth(0.5, 1), gd(1), 20, p -> norm(p.grad(p.x[-1]))^2 / 4, \"gradient_squared\"");
    assertTight(Math.pow(4, 12) / 2, CONVEX + ", gd(3), 12");
  }

  @Test
  void takesEveryKindOfClassAndMeasure() {
    assertTight(0.25, CONVEX + " + convex(), fista(1), 1");
    assertTight(Math.pow(0.75, 6), "smooth(0.25, 1), gd(1), 3, runs: 2");
    assertTight(
        Math.pow(2.32 / 2.48, 8),
        "smooth(0.1, 2), gd(2 / 2.48), 4, given: \"gap\", noise: relative(0.2)");
    assertTight(Math.pow(6.0 / 7, 6) / 14, "quadratics(0, 1), gd(1), 3");
    assertTight(1, "convex(lipschitz: 3), gd(1 / 9), 8, of: \"best_gap\"");
    assertTight(
        1,
        CONVEX + ", gd(1), 1, of: p -> %s, given: p -> %s",
        "4 * (p.f(p.x[1]) - p.minimum) + norm(p.x[1] - p.minimizer)^2 / 2",
        "3 * (p.f(p.x[0]) - p.minimum) + norm(p.x[0] - p.minimizer)^2 / 2");
  }

  /** The mean of vectors of lengths 1 and 3 is at most 2 long, and the prox halves it. */
  @Test
  void letsASequenceStartAnywhere() {
    double bound =
        number(
            """
            method mixed() { z[0] = x[0]; z[k+1] = z[k]; x[k+1] = prox((x[k] + z[k]) / 2, 1, term: 0) }
            fn apart(p) = [norm(p.x[0] - p.minimizer)^2, norm(p.z[0] - p.minimizer)^2 / 9]
            guarantee(convex(mu: 1), mixed(), 1, "distance_squared", apart, free: ["z"]).bound""");
    assertThat(bound).isBetween(1.0, 1 + 1e-6);
  }

  @Test
  void isInfiniteWhereNoBoundExists() {
    for (String arguments :
        List.of(
            "convex(), gd(1), 3",
            CONVEX + ", gd(1), 3, \"distance_squared\", \"gap\"",
            CONVEX + " + convex_set(), gd(1), 2")) {
      assertThat(number("guarantee(" + arguments + ").bound")).isInfinite();
    }
  }

  /** On L x^2 / 2, each step multiplies x by 1 - h L. */
  @ParameterizedTest
  @CsvSource({"1, 100, 5", "1e12, 1, 3"})
  void aHugeBoundIsNeverInfinite(double smoothness, double size, int steps) {
    double least = smoothness * Math.pow(size * smoothness - 1, 2 * steps) / 2;
    String script =
        "let b = guarantee(smooth(0, %s), gd(%s), %d).bound\nb == none or (b < inf and b >= %s)";
    assertThat(MOM.eval(script.formatted(smoothness, size, steps, least)).toString())
        .isEqualTo("true");
  }

  @Test
  void aDesignOnAClassKeepsTheScriptsOwnNames() {
    String script =
        """
        let constant = 0.01
        let wall = 0.02
        let risk = 0.07
        let t = design gd on smooth(mu: 1, L: 4) {
          vary alpha from 0.01 to 0.2
          minimize abs(alpha - constant - wall - risk)
        }
        t.alpha""";
    assertThat(number(script)).isCloseTo(0.1, withinPercentage(0.1));
  }

  /** Projected gradient descent has 1 / (4 k) at step k, and a mean has at most their mean. */
  @Test
  void aMeanOfProjectionsLiesInTheSet() {
    String script =
        """
        method averaged() {
          z[0] = x[0]
          z[k+1] = prox(z[k] - grad(z[k]), 1)
          x[k+1] = (k * x[k] + z[k+1]) / (k + 1)
        }
        guarantee(smooth(0, 1) + convex_set(), averaged(), 3).bound""";
    assertThat(number(script)).isBetween(0.0, (1.0 / 4 + 1.0 / 8 + 1.0 / 12) / 3);
  }

  /** On a quadratic, the difference of two runs is itself a run. */
  @Test
  void twoRunsOnAQuadraticAttainWhatOneDoes() {
    String start = "guarantee(quadratics(0.1, 1), gmm(2.3, 0.27, 0), 4, \"distance_squared\"";
    assertThat(number(start + ", runs: 2).attained"))
        .isCloseTo(number(start + ").bound"), withinPercentage(1e-2));
    assertTight(Math.pow(0.75, 6), "quadratics(0.25, 1), gd(1), 3, runs: 2");
  }

  @Test
  void randomMethodsReachTheirBoundsAndNeverPassThem() {
    Random random = new Random(20);
    for (int trial = 0; trial < 16; trial++) {
      double mu = trial % 2 * random.nextDouble() / 2;
      String script =
          """
          let sizes = %s
          let t = gmm(k -> sizes[k], %s, %s)
          let n = len(sizes)
          let mu = %s
          let g = guarantee(smooth(mu, 1), t, n)
          assert g.attained <= g.bound and g.attained >= g.bound * (1 - 1e-5), "{g.attained} {g.bound}"
          let reached = run(g.worst, t, steps: n).f - g.worst.minimum
          assert norm(g.worst.start - g.worst.minimizer) <= 1 + 1e-7
          assert abs(reached / g.bound - 1) <= 1e-5
          let width = %s
          problem huber {
            start = [0.6, 0.8]
            f(x) = mu * dot(x, x) / 2 + (1 - mu) * sum(clamp(x, -width, width) * (x - clamp(x, -width, width) / 2))
          }
          run(huber, t, steps: n).f / g.bound""";
      String sizes = Arrays.toString(random.doubles(1 + random.nextInt(9), 0.2, 2.2).toArray());
      assertThat(
              number(
                  script,
                  sizes,
                  0.8 * random.nextDouble(),
                  random.nextDouble(),
                  mu,
                  random.nextDouble()))
          .isBetween(0.0, 1.0);
    }
  }

  @Test
  void theWorstCaseOfASumHasAPenalty() {
    for (String second : List.of("convex()", "convex_set()")) {
      String script =
          "let g = guarantee(%s + %s, fista(1), 4)\n(run(g.worst, fista(1), steps: 4).f - g.worst.minimum) / g.bound";
      assertThat(number(script, CONVEX, second)).isBetween(1 - 1e-5, 1 + 1e-7);
    }
  }

  /**
   * The gap after N steps of 1 is x (1 - x)^(2 N) / 2 at curvature x, which is most at 1 / (2 N +
   * 1).
   */
  @Test
  void theWorstQuadraticIsAParabola() {
    assertThat(number("guarantee(quadratics(0, 1), gd(1), 3).worst.grad([1])[0]"))
        .isCloseTo(1.0 / 7, withinPercentage(0.01));
  }

  /** Drori and Teboulle's proof has 2 N + 1 inequalities. Two more rows bring in the measures. */
  @Test
  void theProofIsShort() {
    assertThat(number("len(guarantee(%s, gd(1), 10).proof)", CONVEX)).isEqualTo(23);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "adam(), 3; is not linear",
        "gd(1), 3, of: p -> norm(p.x[3]); must be linear in function values",
        "gd(1), 3, of: p -> p.f(p.x[3])^2; must be linear in function values",
        "gd(1), 3, of: \"speed\"; `of` must be \"gap\"",
        "gd(1), 3, given: \"best_gap\"; `given` must be",
        "gd(1), 100000; at most 200 steps",
        "gd(1), 150, runs: 2; at most 256",
        "gd(1), 3, noise: gaussian(); must be `relative(delta)`",
        "gd(1), 3, free: [\"z\"]; `z` is none"
      })
  void refusesWhatItCannotProve(String arguments, String reason) {
    assertThatThrownBy(() -> MOM.eval("guarantee(" + CONVEX + ", " + arguments + ")"))
        .hasMessageContaining(reason);
  }

  @Test
  void aRunRefusesATermThatOnlyASumHas() {
    assertThatThrownBy(
            () ->
                MOM.eval(
                    "method m() { x[k+1] = prox(x[k], 1, term: 0) }\nrun(quadratic(eigenvalues: [1]), m(), steps: 1)"))
        .hasMessageContaining("the `prox` of term 1");
  }
}
