package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class CertificateTest {
  private static final Mom MOM = Mom.builder().build();

  /** The published rate of Nesterov's tuning at kappa = 100. */
  private static final double NESTEROV = 0.92793311;

  private static final String GIVEN =
      """
      problem functions = smooth(mu: 1, L: 100)
      problem ravine = quadratic(mu: 1, L: 100)
      noise drift = gaussian(variance: 1, bias: [0.1, 0.1])
      method extragradient(a) { x[k+1] = x[k] - a * grad(x[k] - a * grad(x[k])) }
      method decimals(a) { x[k+1] = 1.3 * x[k] - 0.3 * x[k-1] - a * grad(x[k]) }
      method three_step(a, b, c) {
        x[k+1] = x[k] + b * (x[k] - x[k-1]) + c * (x[k-1] - x[k-2]) - a * grad(x[k])
      }
      method skewed(a, b, s) {
        z[0] = x[0]
        v[k] = (z[k] - x[k]) / s
        m[k] = b * v[k] - a * grad(x[k] + b * v[k])
        x[k+1] = x[k] + m[k]
        z[k+1] = x[k+1] + s * m[k]
      }
      method redundant(a, b) {
        y[0] = x[0]
        v[0] = 0
        v[k+1] = b * v[k] - a * grad(y[k])
        x[k+1] = x[k] + v[k+1]
        y[k+1] = y[k] - b * v[k] + (1 + b) * v[k+1]
      }
      """;

  private static Value eval(String code) {
    return MOM.eval(GIVEN + code);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/certificates/reference.csv", numLinesToSkip = 1)
  void matchesTheReference(
      String field,
      String kappa,
      String tuning,
      int memory,
      String delta,
      String expected,
      double tolerance) {
    Value bound =
        eval(
            "certify(smooth(1, %s), %s, relative(%s), %s).%s"
                .formatted(kappa, tuning, delta, memory, field));
    if (expected.equals("none")) {
      assertThat(bound.isNone()).isTrue();
    } else {
      assertThat(bound.asDouble()).isCloseTo(Double.parseDouble(expected), within(tolerance));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1.0001, 3", "2, 1e-9", "1e3, 1e30", "1e6, 1", "1e6, 1e-12", "1e9, 7e5"})
  void findsTheKnownExactRatesAtAnyScale(double kappa, double mu) {
    String rate = "certify(smooth(mu: " + mu + ", L: " + mu * kappa + "), %s).rate";
    double triple = 1 - 1 / Math.sqrt(kappa);
    assertThat(eval(rate.formatted("tmm")).asDouble()).isBetween(triple - 1e-15, triple + 1e-6);
    assertThat(1 / (1 - eval(rate.formatted("gd_classic")).asDouble()))
        .isCloseTo(kappa, withinPercentage(0.01));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          skewed(0.01, 9 / 11, 3e7)
          skewed(0.01, 9 / 11, 7e-6)
          redundant(0.01, 9 / 11)
          torch_sgd(0.01, 9 / 11, nesterov: true)
          nag(0.01, k -> if k == 0 { 0 } else { 9 / 11 })
          """)
  void theSpellingOfAMethodDoesNotMatter(String tuning) {
    assertThat(eval("certify(functions, " + tuning + ").rate").asDouble())
        .isCloseTo(NESTEROV, within(1e-6));
  }

  @Test
  void coefficientsMayMissTheirSumByRounding() {
    assertThat(eval("certify(functions, decimals(0.01)).rate").asDouble())
        .isCloseTo(eval("certify(functions, heavy_ball(0.01, 0.3)).rate").asDouble(), within(1e-6));
  }

  @Test
  void severalGradientsAStep() {
    Value proof = eval("certify(functions, extragradient(0.005))");
    // On the flattest quadratic a step scales x by 1 - a + a^2, and constant errors give the gain.
    assertThat(proof.get("rate").asDouble()).isBetween(0.995025, 0.995026);
    assertThat(proof.get("hinf_squared").asDouble()).isBetween(0.505, 1.0);
    assertThat(proof.get("mean_gap").isNone()).isTrue();
  }

  private static final Script COMPARISON =
      MOM.compile(
          GIVEN
              + """
              param decades = 0
              param step = 0
              param beta = 0
              param other = 0
              let L = 10^decades
              for t in [gmm(step / L, beta, other), three_step(step / L, beta, (other - 0.5) / 4)] {
                let proof = certify(smooth(mu: 1, L: L), t)
                if proof.certified {
                  for curvature in [1, sqrt(L), L] {
                    let exact = analyze(quadratic(eigenvalues: [curvature]), t)
                    assert proof.rate >= exact.rate - 1e-12
                    assert proof.mean_gap >= exact.mean_gap * (1 - 1e-12)
                    assert proof.hinf_squared >= exact.hinf_squared * (1 - 1e-12)
                  }
                }
              }
              """);

  @Property(tries = 60, seed = "7")
  void noBoundIsBelowAQuadratics(
      @ForAll @DoubleRange(min = 0.1, max = 5) double decades,
      @ForAll @DoubleRange(min = 0.05, max = 2) double step,
      @ForAll @DoubleRange(max = 0.95) double beta,
      @ForAll @DoubleRange(max = 1) double other) {
    COMPARISON.run(Map.of("decades", decades, "step", step, "beta", beta, "other", other));
  }

  @Property(tries = 150, seed = "3")
  void noTuningWithACycleIsCertified(
      @ForAll @DoubleRange(min = 10, max = 1000) double kappa,
      @ForAll @DoubleRange(min = 0.5, max = 3.5) double step,
      @ForAll @DoubleRange(min = 0.3, max = 0.95) double beta) {
    Assume.that(
        IntStream.range(2, 30).anyMatch(n -> heavyBallCycles(kappa, step / kappa, beta, n)));
    String code = "certify(smooth(1, %s), heavy_ball(%s, %s)).rate";
    assertThat(MOM.eval(code.formatted(kappa, step / kappa, beta)).isNone()).isTrue();
  }

  /** Whether the roots of unity, with the gradients that keep them turning, interpolate. */
  private static boolean heavyBallCycles(double kappa, double alpha, double beta, int period) {
    double angle = 2 * Math.PI / period;
    double real = (1 + beta) * (1 - Math.cos(angle)) / alpha;
    double imaginary = -(1 - beta) * Math.sin(angle) / alpha;
    double bend = 1 + ((real - 1) * (real - 1) + imaginary * imaginary) / (kappa - 1);
    return IntStream.range(1, period)
        .allMatch(j -> (real - bend) * (1 - Math.cos(j * angle)) > imaginary * Math.sin(j * angle));
  }

  @ParameterizedTest
  @CsvSource({"polyak, 18", "polyak, 25", "polyak, 1e3", "rs_hb, 86", "rs_hb, 100", "rs_hb, 1e6"})
  void aRunCyclesOnTheCounterexample(String tuning, double kappa) {
    eval(
        "let t = %s; let L = %s\n".formatted(tuning, 3 * kappa)
            + """
            let proof = certify(smooth(mu: 3, L: L), t)
            assert not proof.certified and proof.rate == none
            let p = proof.cycle
            let path = run(p, t, steps: 40_000, keep_path: true).path
            assert norm(path[-1] - path[-1 - proof.period]) < 1e-6
            assert norm(path[-1] - path[-2]) > 0.01
            # The function is in the class: every pair of points meets the interpolation inequality.
            let points = [0 * p.start, 1.01 * p.start, path[0], path[1], path[2], path[-1], 0.3 * path[-2]]
            for a in points {
              for b in points {
                let rise = p.f(a) - p.f(b) - dot(p.grad(b), a - b) - 1.5 * norm(a - b)^2
                let turn = norm(p.grad(a) - p.grad(b) - 3 * (a - b))^2 / (2 * (L - 3))
                assert rise - turn >= -1e-12 * (p.f(a) + p.f(b))
              }
            }
            """);
  }

  @ParameterizedTest
  @CsvSource({"'smooth(1, 84), rs_hb'", "'functions, gd(0)'", "'functions, gd(1e300)'"})
  void noProofAndNoCycleIsOnlyNotCertified(String arguments) {
    Value proof = eval("certify(" + arguments + ")");
    assertThat(proof.get("verdict").asString()).isEqualTo("not certified");
    assertThat(proof.get("cycle").isNone()).isTrue();
    assertThat(proof.get("hinf_squared").isNone()).isTrue();
  }

  @Test
  void theGapBoundMatchesTheReferenceFromTheMinimizer() {
    String sum = "201 * certify(functions, nesterov, drift).gap_bound(200, 0.01, distance: 0)";
    assertThat(eval(sum).asDouble()).isBetween(18.8, 18.8766248516 + 1.9e-3);
  }

  /** The exact Chernoff bounds on the quadratic, from its start, are reference values. */
  @ParameterizedTest
  @CsvSource({"10, gd_classic, 21.6767455529", "100, nesterov, 63.3253322256"})
  void theGapBoundIsAboveAQuadratics(double kappa, String tuning, double exact) {
    String sum = "201 * certify(%s(mu: 1, L: " + kappa + "), " + tuning + ", drift).gap_bound(%s)";
    double measured = eval(sum.formatted("quadratic", "200, 0.01")).asDouble();
    assertThat(measured).isBetween(exact, 4.3 * exact);
    assertThat(eval(sum.formatted("smooth", "200, 0.01, distance: sqrt(2)")).asDouble())
        .isGreaterThan(measured);
  }

  @Test
  void withoutNoiseTheGapBoundCoversARun() {
    eval(
        """
        for t in [nesterov, tmm, torch_sgd(0.01, 0.5), three_step(0.01, 0.5, 0.1)] {
          for start in [[30, 0], [0, 30], [-5, 2]] {
            let p = quadratic(eigenvalues: [1, 100], start: start)
            let proof = certify(p, t, gaussian(variance: 0))
            let gaps = run(p, t, steps: 300).trace.f
            assert proof.gap_bound(300, 0.5) >= sum(gaps) / 301
            assert proof.gap_bound(0, 0.5) >= gaps[0]
          }
        }
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          certify(functions, adam()) | is not linear
          certify(functions, nesterov_convex) | keep changing
          certify(functions, torch_sgd(0.01, weight_decay: 0.1)) | not the minimizer
          certify(smooth(0, 1), gd(1)) | mu above 0
          certify(rosenbrock(dim: 2), gd(1)) | known L
          problem p { start = [1]; f(x) = x[0]^2; penalty = l1(1) }; certify(p, gd(1)) | penalty
          certify(functions, nesterov, minibatch(8)) | cannot cover this noise
          certify(functions, nesterov, memory: 8) | from 1 to 7
          certify(functions, extragradient(0.005), memory: 4) | from 1 to 3
          certify(ravine, extragradient(0.005)).gap_bound(9, 0.1) | once a step
          certify(functions, gd(k -> if k == 3 { 5 } else { 0.01 })) | change until k = 4
          certify(functions, gd(k -> if k < 1e6 { 5 } else { 0.01 })) | change until k = 1000000
          certify(functions, nesterov).gap_bound(9, 0.1) | how far away the start is
          certify(ravine, nesterov).gap_bound(9, 1) | below 1
          certify(ravine, torch_sgd(0.01, 0.5, 0.3)).gap_bound(9, 0.1) | first step
          certify(ravine, nesterov, student_t(df: 5)).gap_bound(9, 0.1) | Gaussian or uniform
          certify(functions, tmm, gaussian(1, bias: 1)).gap_bound(9, 0.1, 1) | needs the dimension
          """)
  void refusesWithTheReason(String code, String reason) {
    assertThatThrownBy(() -> eval(code))
        .isInstanceOf(MomException.class)
        .satisfies(e -> assertThat(e.getMessage().lines().findFirst().orElse("")).contains(reason));
  }
}
