package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("UnnecessaryLambda") // The engine tells functions apart by their type.
class ObjectiveTest {
  private static final ToDoubleFunction<double[]> SQUARE = x -> x[0] * x[0];
  private static final Function<double[], Object> SLOPE = x -> new double[] {2 * x[0]};

  private static Value eval(String code, Function<double[], Object> gradient) {
    Mom mom = Mom.builder().threads(4).build();
    return mom.compile(code, "test", Map.of("square", SQUARE, "slope", gradient)).run();
  }

  /** On x^2 from 1, heavy ball with these settings goes to 0.8, 0.46 and 0.062. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f: square, grad: slope
          f: x -> square(x), grad: x -> slope(x)
          f: square, grad: x -> 2 * x
          f: x -> x[0]^2
          """)
  void theHostsAndTheScriptsFunctionsMix(String functions) {
    String problem = "objective(" + functions + ", start: [1])";
    Value result = eval("run(" + problem + ", heavy_ball(0.1, 0.9), steps: 3)", SLOPE);
    assertThat(result.get("x").get(0).asDouble()).isBetween(0.062 - 1e-15, 0.062 + 1e-15);
    assertThat(result.get("f").asDouble()).isBetween(0.003844 - 1e-15, 0.003844 + 1e-15);
  }

  @Test
  void anEnsembleCallsTheHostOnItsOwnThread() {
    Set<Thread> callers = ConcurrentHashMap.newKeySet();
    Value ensemble =
        eval(
            "simulate(objective(square, slope, [1], minimum: 0), gd(0.5), steps: 20, paths: 2000)",
            x -> {
              callers.add(Thread.currentThread());
              return SLOPE.apply(x);
            });
    assertThat(callers).containsExactly(Thread.currentThread());
    // Each iterate is -w / 2, for a standard normal w.
    assertThat(ensemble.get("mean_gap").asDouble()).isBetween(0.24, 0.26);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f: square, start: [1]                     | give `grad`
          f: square, grad: slope, start: [1, 2]     | length 2, like `start`, but gave a vector of length 1
          f: square, grad: square, start: [1, 2]    | but gave a number
          f: x -> x, start: [1, 2]                  | `f` must give a number, but gave a vector of length 2
          f: x -> str(square(x)), grad: slope, start: [1] | `f` must give a number, but gave a string
          f: gd(1).alpha, start: [1]                | must be a function
          f: dot, start: [1]                        | a function of x alone
          f: square, grad: slope, start: []         | at least one entry
          """)
  void wrongFunctionsAreRefused(String arguments, String message) {
    assertThatThrownBy(() -> eval("run(objective(" + arguments + "), gd(0.1))", SLOPE))
        .isInstanceOf(MomException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theHostsExceptionIsTheCause() {
    RuntimeException own = new IllegalStateException("no more");
    Function<double[], Object> failing =
        x -> {
          throw own;
        };
    assertThatThrownBy(() -> eval("run(objective(square, slope, [1]), gd(0.1))", failing))
        .hasMessageContaining("test:1:")
        .cause()
        .isSameAs(own);
  }
}
