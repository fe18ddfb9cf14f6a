package dev.mom.report.playground;

import dev.mom.Declaration;
import dev.mom.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The problem and the tuning that a request names, as values and as code. */
final class Selection {
  static final List<String> FAMILIES = List.of("gd", "heavy_ball", "nag", "gmm");

  final Value problem;
  private final PlaygroundMath math;
  private final ScriptChoices offers;
  private final Query query;

  Selection(PlaygroundMath math, ScriptChoices offers, Query query) {
    this.math = math;
    this.offers = offers;
    this.query = query;
    problem =
        query.has("problem")
            ? scriptProblem().quadratic()
            : math.call("ravine", query.number("kappa"));
  }

  private ScriptChoices.Problem scriptProblem() {
    return Objects.requireNonNull(
        offers.problems.get(query.choice("problem", offers.problems.keySet())));
  }

  /** The tuning's name, or its method's where the request gives only numbers. */
  String name() {
    return query.has("tuning") ? query.choice("tuning", offers.tuningNames()) : "gmm";
  }

  /** The name of the tuning that is shown beside it. */
  Optional<String> rival() {
    return query.has("against")
        ? Optional.of(query.choice("against", offers.tuningNames()))
        : Optional.empty();
  }

  private Value declared(String name) {
    Value own = offers.tunings.get(name);
    return own != null ? own : math.mom.get(name);
  }

  /** A named tuning, on this problem. */
  Value named(String name) {
    Value tuning = declared(name);
    return tuning.type() == Value.Type.TUNING ? tuning : math.call("tuned_for", problem, tuning);
  }

  Value tuning() {
    if (!query.has("tuning")) {
      return math.call(
          "tuned", problem, query.number("step"), query.number("beta"), query.number("nu"));
    }
    Value tuning = named(name());
    Map<String, Double> moved = query.own(numbers(tuning).keySet());
    if (moved.isEmpty()) {
      return tuning;
    }
    Map<String, Object> arguments = new LinkedHashMap<>();
    parameters(tuning).forEach(name -> arguments.put(name, tuning.get(name)));
    arguments.putAll(moved);
    // Through the playground's engine, whose time limit then holds.
    return math.mom.value(tuning.method()).callNamed(List.of(), arguments);
  }

  private static List<String> parameters(Value tuning) {
    return tuning.method().declaration().parameters().stream()
        .map(Declaration.Parameter::name)
        .toList();
  }

  /** Those of a tuning's arguments that a slider can move. */
  private static Map<String, Double> numbers(Value tuning) {
    Map<String, Double> numbers = new LinkedHashMap<>();
    for (String name : parameters(tuning)) {
      Value argument = tuning.get(name);
      if (argument.type() == Value.Type.NUMBER) {
        numbers.put(name, argument.asDouble());
      }
    }
    return numbers;
  }

  /** Where the families' sliders stand, or else the declared numbers of the method's own. */
  Map<String, Object> sliders() {
    Value tuning = query.has("tuning") ? named(name()) : tuning();
    Declaration method = tuning.method().declaration();
    Map<String, Double> numbers = numbers(tuning);
    boolean inFamily =
        FAMILIES.contains(method.name())
            && method.equals(math.mom.get(method.name()).declaration())
            && numbers.size() == method.parameters().size();
    return inFamily
        ? Map.of("sliders", math.call("sliders", problem, tuning))
        : Map.of("own", Map.of("tuning", name(), "method", method.name(), "declared", numbers));
  }

  /** What the code of the problem and the tunings needs before it. */
  String preamble() {
    boolean needsScript =
        query.has("problem")
            || offers.tunings.containsKey(name())
            || rival().filter(offers.tunings::containsKey).isPresent();
    return needsScript ? offers.preamble : "";
  }

  String problemCode() {
    if (!query.has("problem")) {
      return "quadratic(mu: 1, L: " + Query.plain(query.number("kappa")) + ")";
    }
    return scriptProblem().local()
        ? "local_model(" + query.text("problem") + ")"
        : query.text("problem");
  }

  String tuningCode() {
    Value tuning = tuning();
    Map<String, Double> numbers = numbers(tuning);
    if (query.has("tuning") && query.own(numbers.keySet()).isEmpty()) {
      return name();
    }
    List<String> arguments = new ArrayList<>();
    for (String name : parameters(tuning)) {
      String code = numbers.containsKey(name) ? tuning.get(name).toJson() : argumentCode(name);
      arguments.add(name + ": " + code);
    }
    return tuning.method().declaration().name() + "(" + String.join(", ", arguments) + ")";
  }

  /** An argument such as a schedule cannot be written out, so it is read from the named tuning. */
  private String argumentCode(String parameter) {
    Value declared = declared(name());
    String call =
        declared.type() != Value.Type.TUNING
            ? "(" + problemCode() + ")"
            : offers.calledMethods.contains(name()) ? "()" : "";
    return name() + call + "." + parameter;
  }
}
