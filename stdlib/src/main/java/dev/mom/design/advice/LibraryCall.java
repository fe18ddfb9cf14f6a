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

  /** Takes names and values in turn. */
  static LibraryCall of(String method, Object... namesAndValues) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      arguments.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return new LibraryCall(method, arguments);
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
    Map<String, Object> slower = new LinkedHashMap<>(arguments);
    slower.put(arguments.keySet().iterator().next(), factor * stepSize());
    return new LibraryCall(method, slower);
  }
}
