package dev.mom.codegen;

import dev.mom.graph.Node;
import dev.mom.method.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;

/** A tuning's numbers as the keyword arguments of its optimizer. */
final class Hyperparameters {
  /** The names that a step size goes by, in the order in which they claim a group's lr. */
  private static final List<String> STEP_SIZES = List.of("lr", "learning_rate", "alpha");

  /** Keys of a parameter group that mean something else to PyTorch. */
  private static final Set<String> FRAMEWORK_KEYS =
      Set.of("lr", "params", "param_names", "initial_lr");

  /**
   * One argument.
   *
   * @param key its key in a parameter group
   * @param name its name in Python
   * @param indices those of its parameters, of which a tuple such as Adam's betas has several
   */
  record Keyword(String key, String name, List<Integer> indices, boolean isTuple) {}

  private final Tuning tuning;
  private final List<Keyword> keywords = new ArrayList<>();
  private final Map<Integer, String> variables = new LinkedHashMap<>();

  /**
   * Names the parameters that are kept.
   *
   * @param withLr whether there is always a keyword lr: the step size, or else a {@link #factor}
   */
  Hyperparameters(Tuning tuning, IntPredicate isKept, boolean withLr, PythonNames names) {
    this.tuning = tuning;
    List<String> parameters = tuning.method().parameters();
    if (withLr) {
      int lr = stepSize(tuning).orElse(parameters.size());
      keywords.add(new Keyword("lr", names.like("lr"), List.of(lr), false));
      variables.put(lr, "lr");
    }
    Map<String, List<Integer>> arguments = new LinkedHashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      if (isKept.test(i) && !variables.containsKey(i)) {
        arguments.computeIfAbsent(argument(parameters.get(i)), unused -> new ArrayList<>()).add(i);
      }
    }
    arguments.forEach(
        (argument, indices) -> {
          String name =
              names.like(FRAMEWORK_KEYS.contains(argument) && withLr ? argument + "_2" : argument);
          boolean isTuple = !parameters.contains(argument);
          keywords.add(
              new Keyword(
                  FRAMEWORK_KEYS.contains(argument) ? name : argument, name, indices, isTuple));
          indices.forEach(
              i -> variables.put(i, isTuple ? names.like(name + "_" + indices.indexOf(i)) : name));
        });
  }

  /** The argument that a parameter is or belongs to: betas, for betas[0]. */
  private static String argument(String parameter) {
    return parameter.replaceFirst("\\[.*", "");
  }

  /** The keys of a wrapped tuning's numbers, for which a group cannot have its own value. */
  List<String> fixedKeys() {
    return tuning.method().wrappedParameters().stream()
        .map(Hyperparameters::argument)
        .distinct()
        .filter(key -> !FRAMEWORK_KEYS.contains(key))
        .filter(key -> keywords.stream().noneMatch(keyword -> keyword.key().equals(key)))
        .toList();
  }

  /** The index of the parameter that is the step size. */
  static OptionalInt stepSize(Tuning tuning) {
    return STEP_SIZES.stream()
        .mapToInt(tuning.method().parameters()::indexOf)
        .filter(i -> i >= 0)
        .findFirst();
  }

  /** The factor on the move: a further parameter if the method has no step size, and else 1. */
  static Node factor(Tuning tuning) {
    return stepSize(tuning).isPresent()
        ? Node.ONE
        : Node.parameter(tuning.method().parameters().size());
  }

  List<Keyword> keywords() {
    return keywords;
  }

  /** The variable that holds a parameter. */
  String variable(int index) {
    return variables.getOrDefault(index, "");
  }

  double value(int index) {
    return index < tuning.method().parameters().size() ? tuning.parameter(index) : 1;
  }

  /** The keyword as a function's parameter, with its type and the tuning's value as its default. */
  String declaration(Keyword keyword) {
    List<String> values = keyword.indices().stream().map(i -> PythonText.real(value(i))).toList();
    if (!keyword.isTuple()) {
      return keyword.name() + ": float = " + values.get(0);
    }
    String types = String.join(", ", Collections.nCopies(values.size(), "float"));
    String comma = values.size() == 1 ? "," : "";
    return keyword.name() + ": tuple[" + types + "] = (" + String.join(", ", values) + comma + ")";
  }
}
