package dev.mom;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

/** Runs a line or two of Mom, where {@code ravine} is the quadratic with mu 1 and L 100. */
final class Evaluation {
  private Evaluation() {}

  /** The result is a vector. */
  static double[] numbers(String code, int threads) {
    try (Mom mom = Mom.builder().threads(threads).build()) {
      return mom.eval("problem ravine = quadratic(mu: 1, L: 100)\n" + code).asVector();
    }
  }

  static double[] numbers(String code) {
    return numbers(code, 1);
  }

  /** Runs code that checks itself with {@code assert}. */
  static void check(String code) {
    numbers(code + "\n[0]");
  }

  static String refusal(String code) {
    return catchThrowableOfType(MomException.class, () -> check(code))
        .diagnostics()
        .get(0)
        .message();
  }
}
