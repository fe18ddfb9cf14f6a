package dev.mom.report.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLDecoder;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's parameters: numbers within limits, and choices among known names. Never code. */
final class Query {
  /** A parameter is missing or wrong. */
  static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected(String message) {
      super(message);
    }
  }

  /** The least and the most of each number. The page checks what is typed against these too. */
  static final Map<String, List<Double>> LIMITS =
      Map.of(
          "kappa", List.of(1.0, 1e9),
          "step", List.of(-1e6, 1e6),
          "beta", List.of(-1e6, 1e6),
          "nu", List.of(-1e12, 1e12),
          "variance", List.of(1e-12, 1e12),
          "theta", List.of(0.0, 1e15),
          "seed", List.of(0.0, 1e9),
          "own", List.of(-1e15, 1e15));

  /** What comes before the name of a parameter of the tuning's own method. */
  private static final String OWN = "own.";

  private final Map<String, String> values = new HashMap<>();

  Query(@Nullable String raw) {
    for (String pair : raw == null ? new String[0] : raw.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String name = URLDecoder.decode(parts[0], UTF_8);
      String value = parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "";
      if (!name.isEmpty() && values.put(name, value) != null) {
        throw new Rejected("`" + name + "` is given twice");
      }
    }
  }

  boolean has(String name) {
    return !values.getOrDefault(name, "").isEmpty();
  }

  String text(String name) {
    String text = values.get(name);
    if (text == null) {
      throw new Rejected("`" + name + "` is missing");
    }
    return text;
  }

  double number(String name) {
    String text = text(name);
    List<Double> limits = LIMITS.getOrDefault(name.startsWith(OWN) ? "own" : name, List.of());
    boolean numeric = text.matches("-?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?");
    double number = numeric ? Double.parseDouble(text) : Double.NaN;
    if (!(number >= limits.get(0) && number <= limits.get(1))) {
      String range = plain(limits.get(0)) + " to " + plain(limits.get(1));
      throw new Rejected("`" + name + "` must be a number from " + range + ", not `" + text + "`");
    }
    return number;
  }

  /** The numbers that are given for some of a method's parameters. */
  Map<String, Double> own(Collection<String> parameters) {
    Map<String, Double> numbers = new HashMap<>();
    for (String key : values.keySet()) {
      if (key.startsWith(OWN)) {
        numbers.put(known("parameter", key.substring(OWN.length()), parameters), number(key));
      }
    }
    return numbers;
  }

  /** A number in full, with no exponent and no trailing zeros. */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  String choice(String name, Collection<String> choices) {
    return known(name, text(name), choices);
  }

  private static String known(String name, String text, Collection<String> choices) {
    if (!choices.contains(text)) {
      String known =
          choices.isEmpty() ? "there is none" : "there are " + String.join(", ", choices);
      throw new Rejected("there is no " + name + " `" + text + "`; " + known);
    }
    return text;
  }
}
