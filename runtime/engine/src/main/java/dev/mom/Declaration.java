package dev.mom;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Parameter.Mode;
import dev.mom.engine.value.Signature;
import java.util.List;

/**
 * What a function, method or tuning says about itself.
 *
 * @param category "function", "method" or "tuning"
 * @param head its name and parameters, as in {@code gmm(alpha, beta = 0, nu = 0)}
 */
public record Declaration(
    String name,
    String category,
    String head,
    String doc,
    List<Parameter> parameters,
    List<Example> examples) {

  /**
   * One parameter.
   *
   * @param kind what it accepts, in words
   * @param repeats whether it takes all further positional arguments
   * @param defaultText the default as it is written in Mom, or empty
   */
  public record Parameter(
      String name,
      String kind,
      boolean required,
      boolean repeats,
      String defaultText,
      String doc) {}

  /** A script, and how its value prints. */
  public record Example(String code, String result) {}

  static Declaration of(FunctionValue function) {
    List<Builtin.Example> examples =
        function instanceof Builtin builtin ? builtin.examples() : List.of();
    return of(
        function.name(), function.category(), function.declaration(), function.doc(), examples);
  }

  static Declaration of(
      String name, String category, Signature signature, String doc, List<Builtin.Example> shown) {
    return new Declaration(
        name,
        category,
        signature.toString(),
        doc,
        signature.parameters().stream()
            .map(
                parameter ->
                    new Parameter(
                        parameter.name(),
                        parameter.kind().description(),
                        parameter.mode() == Mode.REQUIRED,
                        parameter.mode() == Mode.REST,
                        parameter.defaultText(),
                        parameter.doc()))
            .toList(),
        shown.stream().map(example -> new Example(example.code(), example.result())).toList());
  }
}
