package dev.mom.design.advice;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A call of one of the library's methods, which the language turns into a tuning.
 *
 * @param arguments numbers and booleans by name, with the step size first
 */
public record LibraryCall(String method, Map<String, Object> arguments) {
  private static final MathContext DIGITS = new MathContext(3);

  static LibraryCall of(String method, String stepName, double stepSize) {
    return new LibraryCall(method, Map.of(stepName, stepSize));
  }

  LibraryCall with(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(arguments);
    more.put(name, value);
    return new LibraryCall(method, more);
  }

  /** The same call with short numbers. A momentum keeps the digits of its distance from 1. */
  LibraryCall rounded() {
    Map<String, Object> shorter = new LinkedHashMap<>(arguments);
    shorter.replaceAll(
        (name, value) -> value instanceof Double it && it % 1 != 0 ? rounded(it) : value);
    return new LibraryCall(method, shorter);
  }

  private static Object rounded(double number) {
    return number > 0.9 && number < 1
        ? BigDecimal.ONE.subtract(new BigDecimal(1 - number, DIGITS)).doubleValue()
        : new BigDecimal(number, DIGITS).doubleValue();
  }

  double stepSize() {
    return (Double) arguments.values().iterator().next();
  }

  /** The same call with a multiple of its step size. */
  LibraryCall slowed(double factor) {
    return with(arguments.keySet().iterator().next(), factor * stepSize());
  }
}
