package dev.mom.engine.compiler;

import org.jspecify.annotations.Nullable;

/** Hints for unknown names that other libraries have, or that Mom has only in some blocks. */
final class UnknownNameHints {
  private UnknownNameHints() {}

  /** The hint for a name, or null. */
  static @Nullable String about(String name) {
    return switch (name) {
      case "zeros", "zeros_like" -> "write `fill(n, 0)`";
      case "ones", "ones_like" -> "write `fill(n, 1)`";
      case "eye" -> "write `identity(n)`";
      case "arange" -> "write `range`";
      case "pow" -> "the power is `^`, as in `x^2`";
      case "ln" -> "`log` is the natural logarithm";
      case "length", "size" -> "write `len`";
      case "clip" -> "write `clamp(x, low, high)`";
      case "maximum", "minimum" -> "`max` and `min` compare their arguments entry by entry";
      case "inv" -> "write `solve(matrix, right)`";
      case "enumerate" -> "write `for i in range(len(xs))`";
      case "np", "math" -> "functions have no prefix, as in `sqrt(x)`";
      case "normal", "randn" -> "`normal()` draws in a `noise` block";
      case "batch" -> "`batch()` draws in a `method` block";
      case "grad", "prox" -> "it exists in a `method` block; a problem has `p.f` and `p.grad`";
      case "mu", "L", "kappa" ->
          "a problem has it as a field, and a `tuning` gets it by naming it as a parameter";
      default -> null;
    };
  }
}
