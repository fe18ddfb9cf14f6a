package dev.mom.problem;

import java.util.Optional;
import java.util.OptionalDouble;

/** What is known of where a problem is least, and of its value there. */
record Optimum(OptionalDouble minimum, Optional<double[]> minimizer) {
  static final Optimum UNKNOWN = new Optimum(OptionalDouble.empty(), Optional.empty());

  static Optimum at(double[] minimizer, double minimum) {
    return new Optimum(OptionalDouble.of(minimum), Optional.of(minimizer));
  }
}
