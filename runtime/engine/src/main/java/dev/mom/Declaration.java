package dev.mom;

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
}
