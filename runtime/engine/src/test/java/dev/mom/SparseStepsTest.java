package dev.mom;

import static dev.mom.simulation.TrialScore.Status.DIVERGED;
import static dev.mom.simulation.TrialScore.Status.FINISHED;
import static dev.mom.simulation.TrialScore.Status.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.TrialRuns;
import dev.mom.simulation.TrialScore;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Minibatch steps on sparse data, against the same steps on the same numbers stored densely. */
class SparseStepsTest {
  private static final int ROWS = 37;
  private static final int DIM = 3000;
  private static final int DENSE = 0;

  private static final String PRELUDE =
      """
      param features = none
      param labels = none
      let data = dataset(features, labels)
      let start = sin(range(shape(features)[1]))
      problem plain = logistic(data, start: start)
      problem ridged = logistic(data, ridge: 0.003, start: start)
      problem squares = least_squares(data, ridge: 0.003, start: start)
      problem free = logistic(
        dataset(features, labels, intercept: true), ridge: 0.003, free_intercept: true, start: 1
      )
      problem classes = softmax_regression(
        dataset(features, range(len(labels)) % 3, intercept: true),
        ridge: 0.003,
        free_intercept: true,
      )
      noise batches = minibatch(5, shuffle: true)
      method extragradient(alpha) { x[k+1] = x[k] - alpha * grad(x[k] - alpha * grad(x[k])) }
      method storm(alpha) {
        b[k] = batch()
        d[0] = 0
        d[k+1] = grad(x[k], b[k]) + 0.7 * (d[k] - grad(x[k-1], b[k]))
        x[k+1] = x[k] - alpha * d[k+1]
      }
      method late(alpha) { b[k] = batch(); x[k+1] = x[k] - alpha * grad(x[k-2], b[k-1]) }
      method fading(decay, eps) {
        g[k] = grad(x[k])
        v[0] = 1
        v[k+1] = decay * v[k] + g[k]^2
        x[k+1] = x[k] - 0.01 * g[k] / sqrt(v[k+1] + eps)
      }
      method debiased() {
        g[k] = grad(x[k])
        v[0] = 1
        v[k+1] = 0.01 * v[k] + g[k]^2
        x[k+1] = x[k] - 0.01 * g[k] * (v[k+1] / (1 - 0.01^(k + 1)))^-0.5
      }
      method scaled() {
        size[0] = 1 / norm(x[0])
        size[k+1] = 0.99 * size[k]
        x[k+1] = x[k] - size[k] * grad(x[k])
      }
      """;

  /**
   * Runs code on random data. Rows have up to 9 entries, and some columns are in many of them.
   *
   * @param width how many columns the sparse matrix has, or {@link #DENSE}
   */
  private static Value evaluate(String code, long seed, int width, int threads) {
    Random random = new Random(seed);
    int[] starts = new int[ROWS + 1];
    IntStream.Builder columns = IntStream.builder();
    double[][] dense = new double[ROWS][DIM];
    double[] entries = random.doubles(9 * ROWS, -1, 1).toArray();
    for (int row = 0; row < ROWS; row++) {
      starts[row + 1] = starts[row];
      int[] named =
          random
              .doubles(random.nextInt(10))
              .mapToInt(u -> (int) Math.pow(DIM, u) - 1)
              .sorted()
              .distinct()
              .toArray();
      for (int column : named) {
        columns.add(column);
        dense[row][column] = entries[starts[row + 1]++];
      }
    }
    double[] labels = IntStream.range(0, ROWS).mapToDouble(row -> row % 2).toArray();
    try (Mom mom = Mom.builder().threads(threads).build()) {
      Object features =
          width != DENSE
              ? mom.sparseMatrix(
                  width, starts, columns.build().toArray(), Arrays.copyOf(entries, starts[ROWS]))
              : dense;
      return mom.compile(PRELUDE + code).run(Map.of("features", features, "labels", labels));
    }
  }

  private static double[] agreed(String code, long seed) {
    double[] expected = evaluate(code, seed, DENSE, 1).asVector();
    double[] actual = evaluate(code, seed, DIM, 1).asVector();
    assertThat(actual).as(code).hasSameSizeAs(expected);
    for (int i = 0; i < expected.length; i++) {
      if (actual[i] != expected[i]) {
        assertThat(actual[i])
            .as("entry %d of %s", i, code)
            .isCloseTo(expected[i], within(1e-10 * (1 + Math.abs(expected[i]))));
      }
    }
    return actual;
  }

  /** Takes a list that begins with a problem, any value and a noise. */
  private static TrialRuns trials(Value parts, long steps) {
    Problem problem = ((ProblemValue) parts.get(0).content).problem();
    Noise noise = ((NoiseValue) parts.get(2).content).noise();
    return new TrialRuns(
        problem, noise, steps, 0, problem::objective, Optional.empty(), Budget.unlimited(2));
  }

  private static Tuning tuning(Value value) {
    return ((TuningValue) value.content).tuning();
  }

  /** Whether a step costs the same with twice the features. It takes [problem, tuning, noise]. */
  private static boolean isCheap(String code, long seed) {
    long steps = 1L << 40;
    double[] costs =
        Stream.of(DIM, 2 * DIM)
            .map(dim -> evaluate(code, seed, dim, 1))
            .mapToDouble(parts -> trials(parts, steps).runCost(tuning(parts.get(1))) / steps)
            .toArray();
    return costs[1] < costs[0] + 1;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain, gd(0.5), minibatch(1)",
        "ridged, gd(cosine(1, 200, warmup: 20)), batches",
        "squares, heavy_ball(0.1, 0.95), minibatch(5, shuffle: true, drop_last: true)",
        "free, nag(0.2, 0.9), batches",
        "classes, heavy_ball(0.2, 0.9), batches",
        "ridged, gmm(0.1, 0.8, 0.3), batches",
        "plain, qhm(0.5, 0.9, 0.7), batches",
        "plain, keras_sgd(0.1, 0.9, nesterov: true, weight_decay: 0.01), batches",
        "ridged, fista(0.01), batches",
        "ridged, torch_sgd(0.1, 0.9, dampening: 0.1, weight_decay: 0.01), batches",
        "plain, adagrad(0.1, lr_decay: 0.01), batches",
        "plain, adagrad(0.1, eps: 0, initial_accumulator_value: 1), batches",
        "plain, rmsprop(0.001, momentum: 0.5, eps: 0.01), batches",
        "plain, fading(0.9, 0.01), batches",
        "ridged, averaged(gd(0.5), start: 10), batches",
        "ridged, lookahead(heavy_ball(0.1, 0.5)), batches",
        "ridged, schedule_free_sgd(0.5, warmup_steps: 10), batches",
        "ridged, extragradient(0.3), minibatch(3)",
        "squares, storm(0.1), batches",
        "ridged, late(0.1), batches",
        "ridged, scaled(), batches"
      })
  void theseStepsAreCheapAndAgree(String experiment) {
    assertThat(isCheap("[" + experiment + "]", 1)).isTrue();
    agreed("let e = [%s]; run(e[0], e[1], noise: e[2], steps: 200).x".formatted(experiment), 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain, adam(0.01), batches",
        "ridged, adagrad(0.1), batches",
        "plain, sam(gd(0.1)), batches",
        "plain, lion(0.01), batches",
        "ridged, clipped(gd(0.1), 0.1), batches",
        "ridged, gd(0.1), batches + gaussian()",
        "lasso(data, 0.01), proximal_gd(0.1), batches"
      })
  void theseStepsReadAllOfX(String experiment) {
    assertThat(isCheap("[" + experiment + "]", 1)).isFalse();
  }

  @Property(tries = 15, seed = "1", shrinking = ShrinkingMode.OFF)
  void aRandomLinearMethodAgrees(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> schedules = List.of("1", "1 / sqrt(k + 1)", "(k % 3) / 2", "(k < 90)");
    String code =
        """
        method mine(a, b, c, d, e) {
          m[0] = 0.01 * x[0]
          y[k] = x[k] + c * (x[k] - x[k-%d])
          g[k] = grad(y[k])
          m[k+1] = if k %% 50 == 7 { 0 } else { d * m[k] + (1 - d) * g[k] }
          x[k+1] = x[k] + b * (x[k] - x[k-1]) - a * %s * (e * g[k] + (1 - e) * m[k+1])
        }
        let rows = minibatch(%d, shuffle: %b)
        let e = [%s, mine(%s, %s, %s, %s, %s), rows]
        """
            .formatted(
                1 + random.nextInt(2),
                schedules.get(random.nextInt(schedules.size())),
                1 + random.nextInt(12),
                random.nextBoolean(),
                List.of("plain", "ridged", "squares", "free").get(random.nextInt(4)),
                random.nextDouble(0.1),
                random.nextDouble(0.8),
                random.nextDouble(),
                random.nextDouble(0.5),
                random.nextDouble());
    assertThat(isCheap(code + "e", seed)).isTrue();
    agreed(code + "run(e[0], e[1], noise: e[2], steps: " + random.nextInt(2500) + ").x", seed);
  }

  @Test
  void lookingAtAPathDoesNotChangeItsBits() {
    String code =
        """
        fn go(steps, keep = false) =
          run(ridged, nag(0.2, 0.9), noise: minibatch(20), steps: steps, keep_path: keep)
        let kept = go(700, keep: true)
        let whole = go(700)
        assert kept.x == whole.x and kept.path[77] == go(77).x
        assert whole.trace.f[-1] == whole.f and whole.trace.f[77] == go(77).f
        concat(whole.trace.f, whole.trace.grad_norm, kept.path[699])
        """;
    assertThat(isCheap("[ridged, nag(0.2, 0.9), minibatch(20)]", 1)).isTrue();
    agreed(code, 1);
  }

  @Test
  void aToleranceStopsAtTheSameStep() {
    String code = "[run(ridged, nag(0.5, 0.9), noise: minibatch(9), tol: 0.05).steps]";
    assertThat(agreed(code, 1)[0]).isBetween(10.0, 1000.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "squares, gd(12)",
        // Only the ridge is too steep, so idle entries grow.
        "ridged, heavy_ball(1010, 0.5)",
        // The iterates come back before the run ends.
        "ridged, gd(k -> if k < 50 { 1 } else if k < 70 { 2000 } else { 300 })",
        "ridged, gd(k -> if k == 60 { 1e308 } else { 1 })",
        "plain, adagrad(0.1, eps: 0)",
        // An idle entry's divisor underflows, which makes 0 / 0.
        "plain, fading(0.01, 0)",
        "plain, debiased()"
      })
  void divergenceIsReportedAtItsStep(String experiment) {
    agreed(
        """
        let result = run(%1$s, noise: batches, steps: 1500)
        let many = simulate(
          %1$s, noise: batches, steps: 1500, burn_in: 1499, paths: 2, of: "gradient_squared"
        )
        assert result.status == "diverged" and many.diverged == 2
        [result.steps]
        """
            .formatted(experiment),
        1);
  }

  @Test
  void entriesThatStayAtZeroSurviveAnUnstableIdleStep() {
    agreed(
        """
        method hidden() {
          m[0] = 0
          m[k+1] = 10 * m[k]
          x[k+1] = x[k] + m[k] - grad(x[k])
        }
        run(ridged, hidden(), noise: batches, steps: 500).x
        """,
        1);
  }

  @Test
  void aFailedConditionNamesItsStep() {
    String code =
        """
        method brief() { assert k < 123, "too late"; x[k+1] = x[k] - grad(x[k]) }
        run(ridged, brief(), noise: batches)
        """;
    assertThatThrownBy(() -> evaluate(code, 1, DIM, 1))
        .hasMessageContaining("too late")
        .hasMessageContaining("123");
  }

  @Test
  void anEnsembleAgreesOnAnyThreads() {
    String code =
        """
        let many = simulate(
          ridged, nag(cosine(0.2, 200), 0.9), noise: batches, steps: 200, burn_in: 190, paths: 9
        )
        [many.mean_f, many.stderr]
        """;
    assertThat(evaluate(code, 1, DIM, 3).asVector()).isEqualTo(agreed(code, 1));
  }

  @Test
  void anEnsemblesThinnedTraceFollowsItsPath() {
    String code =
        """
        let tuned = nag(0.02, 0.9)
        let many = simulate(
          ridged, tuned, noise: batches, steps: 10003, burn_in: 10002, paths: 1,
          of: "gradient_squared",
        )
        # A tolerance that is never met makes the steps dense.
        let one = run(ridged, tuned, noise: batches, steps: 1002, tol: 0)
        [many.trace.mean[501] / one.trace.grad_norm[-1]^2, many.trace.k[501]]
        """;
    assertThat(evaluate(code, 1, DIM, 1).asVector())
        .containsExactly(new double[] {1, 1002}, within(1e-10));
  }

  @Test
  void tuningsThatShareAKernelAgree() {
    List<TrialScore> dense = scores(DENSE);
    assertThat(dense).extracting(TrialScore::status).containsExactly(FINISHED, STOPPED, DIVERGED);
    List<TrialScore> sparse = scores(DIM);
    for (int i = 0; i < dense.size(); i++) {
      assertThat(sparse.get(i).status()).isEqualTo(dense.get(i).status());
      assertThat(sparse.get(i).x()).containsExactly(dense.get(i).x(), within(1e-10));
    }
    assertThat(sparse.get(0).mean()).isCloseTo(dense.get(0).mean(), within(1e-10));
  }

  private static List<TrialScore> scores(int width) {
    String code =
        "[ridged, [heavy_ball(1, 0.9), heavy_ball(0.001, 0.1), heavy_ball(3000, 0.5)], batches]";
    Value parts = evaluate(code, 1, width, 1);
    TrialRuns runs = trials(parts, 300);
    List<Tuning> tunings =
        IntStream.range(0, 3).mapToObj(i -> tuning(parts.get(1).get(i))).toList();
    return runs.score(tunings, runs.paths(0, 2), List.of(new TrialRuns.Checkpoint(150, 1)));
  }
}
