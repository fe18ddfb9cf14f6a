package dev.mom.problem.minimum;

import java.util.Optional;
import java.util.OptionalDouble;

/** What is known of where a problem is least, and of its value there. */
public record Optimum(OptionalDouble minimum, Optional<double[]> minimizer) {
  public static final Optimum UNKNOWN = new Optimum(OptionalDouble.empty(), Optional.empty());

  public static Optimum at(double[] minimizer, double minimum) {
    return new Optimum(OptionalDouble.of(minimum), Optional.of(minimizer));
  }
}
