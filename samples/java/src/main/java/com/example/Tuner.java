package com.example;

import dev.mom.Mom;
import dev.mom.Script;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Minimizes a program's own function, with a tuning that its user writes in Mom. */
public final class Tuner implements AutoCloseable {
  private final Mom mom = Mom.builder().timeLimit(Duration.ofSeconds(10)).build();
  private final Script minimize =
      mom.compile(
          """
          param valley = none
          param rule = nesterov
          let result = run(objective(valley.f, valley.grad, valley.start, mu: 1, L: 100), rule, tol: 1e-9)
          assert result.status == "converged"
          result.x
          """);

  /** Where a function with curvatures from 1 to 100 is least. */
  public double[] minimize(
      ToDoubleFunction<double[]> f,
      Function<double[], double[]> grad,
      double[] start,
      String usersTuning) {
    Map<String, Object> valley = Map.of("f", f, "grad", grad, "start", start);
    return minimize.run(Map.of("valley", valley, "rule", mom.eval(usersTuning))).asVector();
  }

  @Override
  public void close() {
    mom.close();
  }
}
