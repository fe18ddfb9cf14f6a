package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shuffled epochs, shared batches and exact gradients. */
class BatchesTest {
  /**
   * On `marks(n)` a batch's gradient at 0 is -1 / size at each of its rows, so `tally` adds up the
   * weight that each row has had.
   */
  private static final String PRELUDE =
      """
      fn marks(n) = least_squares(dataset(identity(n), target: fill(n, 1)))
      method tally() { x[k+1] = x[k] - grad(0) }
      fn weights(n, batches, epochs) = run(marks(n), tally(), noise: batches, epochs: epochs).x
      let fit = least_squares(synthetic_regression(rows: 50, dim: 3, seed: 1), ridge: 0.1)
      noise flicker { w[k] = (-1)^k + normal() * uniform() }
      noise walk { w[0] = normal(); w[k+1] = w[k] + normal() }
      method shared() { b[k] = batch(); x[k+1] = x[k] + grad(x[0], b[k]) - grad(x[0], b[k]) }
      method apart() { x[k+1] = x[k] + grad(x[0]) - grad(x[0]) }
      method named(alpha) { b[k] = batch(); x[k+1] = x[k] - alpha * grad(x[k], b[k]) }
      method exactly(alpha) { x[k+1] = x[k] - alpha * grad(x[k], exact: true) }
      method late(alpha) { b[k] = batch(); x[k+1] = x[k] - alpha * grad(x[k], b[k-1]) }
      method sam(alpha) {
        b[k] = batch()
        x[k+1] = x[k] - alpha * grad(x[k] + 0.1 * grad(x[k], b[k]), b[k])
      }
      """;

  private static Object evaluate(String code, int threads) {
    try (Mom mom = Mom.builder().threads(threads).build()) {
      return mom.eval(PRELUDE + code).toJava();
    }
  }

  private static void holds(String code) {
    assertThat(evaluate(code, 1)).as(code).isEqualTo(true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "weights(12, minibatch(4, shuffle: true), 3) == 0.75 * fill(12, 1)",
        "sort(weights(6, minibatch(4, shuffle: true), 1)) == [0.25, 0.25, 0.25, 0.25, 0.5, 0.5]",
        "sort(weights(5, minibatch(2, shuffle: true, drop_last: true), 1)) == [0, 1, 1, 1, 1] / 2",
        "max(abs(weights(4, minibatch(9, shuffle: true), 2) - 0.5)) < 1e-15",
        "weights(1, minibatch(1, shuffle: true, drop_last: true), 2) == [2]",
        "run(fit, gd(0.1), noise: minibatch(8, shuffle: true), epochs: 3).steps == 21",
        "run(fit, sam(0.1), noise: minibatch(8, shuffle: true), epochs: 3).steps == 21",
        "run(fit, gd(0.1), noise: gaussian() + minibatch(8, drop_last: true), epochs: 3).steps == 18",
        "run(fit, gd(0.1), epochs: 3).steps == 3",
        "simulate(fit, gd(0.1), noise: minibatch(8), epochs: 2, paths: 2).trace.k[-1] == 14"
      })
  void anEpochTakesEachRowOnce(String claim) {
    holds(claim);
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 1100})
  void anEnsembleShufflesAsARunDoesOnAnyThreads(int rows) {
    String setting =
        """
        let p = logistic(synthetic_classification(%d, 3, seed: 1), ridge: 0.1)
        noise batches = minibatch(48, shuffle: true)
        fn paths(n) = simulate(p, sam(0.5), noise: batches, steps: 60, burn_in: 59, paths: n)
        """
            .formatted(rows);
    String digits = setting + "\"{paths(3001).mean_gap:.17e}\"";
    assertThat(evaluate(digits, 5)).isEqualTo(evaluate(digits, 1));
    // Seven paths run one by one, and eight in the lanes of one block.
    holds(
        setting
            + """
            fn spread(n) = paths(n).stderr^2 * n * (n - 1)
            let eighth = 8 * paths(8).mean_f - 7 * paths(7).mean_f
            let added = 7 / 8 * (eighth - paths(7).mean_f)^2
            abs((spread(7) + added) / spread(8) - 1) < 1e-6
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "minibatch(4)",
        "minibatch(4, shuffle: true)",
        "gaussian(correlation: 0.5) + minibatch(4)",
        "student_t(3) + uniform()",
        "relative(0.5)",
        "flicker",
        "walk"
      })
  void aBatchIsOneDrawOfAnyNoise(String noise) {
    holds(
        """
        fn end(tuning) = run(fit, tuning, noise: %s, steps: 20).x
        [
          norm(end(shared())) < 1e-13,
          norm(end(apart())) > 0.1,
          end(named(0.1)) == end(gd(0.1)),
          end(exactly(0.1)) == run(fit, gd(0.1), steps: 20).x,
        ] == [true, true, true, true]
        """
            .formatted(noise));
  }

  @ParameterizedTest
  @ValueSource(strings = {"minibatch(4)", "minibatch(4, shuffle: true)", "gaussian()", "flicker"})
  void aKeptBatchGivesItsGradientAgain(String noise) {
    holds(
        """
        method again() {
          other[k] = grad(x[0])
          b[k] = batch()
          g[k] = grad(x[0], b[k])
          x[k+1] = x[k] + 1e-30 * other[k] + (grad(x[0], b[k-2]) - g[k-2])
        }
        norm(run(fit, again(), noise: %s, steps: 40).x) < 1e-13
        """
            .formatted(noise));
  }

  @ParameterizedTest
  @ValueSource(strings = {"minibatch(4)", "gaussian(correlation: 0.5)"})
  void whatTheFirstLineDrawsNeverChanges(String noise) {
    holds(
        """
        method first() { g[0] = grad(x[0]); x[k+1] = g[0] }
        let path = run(fit, first(), noise: %s, steps: 3, keep_path: true).path
        path[1] == path[3]
        """
            .formatted(noise));
  }

  /** A central difference of f over a batch is the slope of that batch's gradient. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "fit",
        "logistic(synthetic_classification(50, 3), ridge: 0.1)",
        "matrix_factorization(synthetic_ratings(9, 8, 50), rank: 2, ridge: 0.1)"
      })
  void fOverABatchMatchesItsGradient(String problem) {
    holds(
        """
        method check() {
          b[k] = batch()
          y[k] = x[0] + 0.3
          let slope = (f(y[k] + 1e-5, b[k]) - f(y[k] - 1e-5, b[k])) / 2e-5
          assert abs(slope - sum(grad(y[k], b[k]))) < 1e-8
          x[k+1] = x[k]
        }
        let batches = gaussian(variance: 0) + minibatch(8, shuffle: true)
        run(%s, check(), noise: batches, epochs: 2).steps == 14
        """
            .formatted(problem));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          let batch = 32; method m() { x[k+1] = x[k] + batch }
          method m() { x[k+1] = x[k] + batch }; let batch = 32
          param batch = 32; method m() { x[k+1] = x[k] + batch }
          fn batch() = 32; method m() { x[k+1] = x[k] + batch() }
          method m(batch = 32) { x[k+1] = x[k] + batch }
          """)
  void aScriptsOwnBatchHidesTheDraw(String definitions) {
    String code = definitions + "; run(quadratic(eigenvalues: [1]), m(), steps: 1).x == [33]";
    try (Mom mom = Mom.builder().build()) {
      assertThat(mom.eval(code).toJava()).isEqualTo(true);
    }
  }

  /** On the curvature c, a step of `sam(a)` multiplies the error by 1 - a c (1 + c / 10). */
  @Test
  void theRateWithoutNoiseDoesNotDependOnBatches() {
    holds("abs(analyze(quadratics(1, 2), sam(0.1)).rate - 0.89) < 1e-12");
    holds("abs(analyze(quadratic(eigenvalues: [1, 2]), late(0.1)).rate - 0.9) < 1e-12");
    holds("abs(certify(smooth(1, 2), exactly(0.1)).rate - 0.9) < 1e-5");
    holds("certify(smooth(1, 2), exactly(0.1)).hinf_squared == none");
  }

  @Test
  void anAnalysisTakesABatchThatOneGradientUses() {
    holds("analyze(fit, named(0.1)).mean_gap == analyze(fit, gd(0.1)).mean_gap");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run(fit, gd(0.1), steps: 1, epochs: 1)                                   | not both
          plot_convergence(fit, gd(0.1), steps: 1, epochs: 1)                      | not both
          plot_path(quadratic(mu: 1, L: 2), gd(0.1), epochs: 1)                    | rows of data
          run(fit, gd(0.1), noise: minibatch(51, shuffle: true, drop_last: true))  | leaves no batch
          run(fit, gd(0.1), noise: minibatch(1), epochs: 2^52)                     | 2^53 steps
          simulate(fit, gd(0.1), epochs: 0)                                        | at least 1
          analyze(fit, gd(0.1), noise: minibatch(4, shuffle: true))                | under shuffled
          compare(fit, [gd(0.1)], noise: minibatch(4, shuffle: true))              | under shuffled
          certify(fit, gd(0.1), minibatch(4, shuffle: true)).rate                  | cannot cover
          analyze(quadratics(1, 2), gd(0.1), noise: minibatch(4, shuffle: true))   | cannot depend on x
          analyze(fit, gd(0.1), noise: flicker).mean_gap                           | under a `noise` block
          analyze(fit, sam(0.1), noise: minibatch(4)).rate | shares or keeps a batch
          analyze(fit, sam(0.1), noise: relative(0.1)).stable | shares or keeps a batch
          analyze(fit, exactly(0.1)).stability_radius | takes an exact gradient
          analyze(fit, exactly(0.1)).h2_squared | takes an exact gradient
          analyze(quadratics(1, 2), sam(0.1)).hinf_squared | shares or keeps a batch
          analyze(fit, sam(0.1)).evar(0.1)                                              | shares or keeps a batch
          analyze(fit, sam(0.1)).expected_gap(3)                                   | shares or keeps a batch
          analyze(fit, late(0.1)).hinf_squared                                     | shares or keeps a batch
          certify(fit, sam(0.1), relative(0.1)).rate                               | shares or keeps a batch
          analyze(fit, exactly(0.1)).mean_gap                                      | takes an exact gradient
          run(fit, late(0.1), noise: walk)                                         | remembers its past
          fn g(batch) { method m() { x[k+1] = grad(x[k], batch()) }; m() }; g(8)   | hides `batch()`
          method m() { x[k+1] = grad(x[k], true) }; m()                            | must come from `batch()`
          method m() { x[k+1] = grad(x[k], k) }; m()                               | where a batch belongs
          method m() { b[0] = -1; b[k+1] = batch(); x[k+1] = grad(x[k], b[k]) }; m() | where a batch belongs
          method m() { x[k+1] = x[k] * batch() }; m()                              | computes with a batch
          method m() { x[k+1] = grad(x[k], batch(), exact: true) }; m()            | takes no batch
          """)
  void refuses(String code, String message) {
    assertThatThrownBy(() -> evaluate(code, 1)).hasMessageContaining(message);
  }
}
