package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Refusal;

/** A class of problems, where one is expected. Whatever needs one particular function refuses. */
public interface ProblemClass extends Problem {
  /** What a script calls it. */
  String name();

  /** The built-in that takes such a class. */
  default String usedBy() {
    return "guarantee";
  }

  default Refusal notOneFunction() {
    return Refusal.ofArgument(
        "problem",
        "`%s` is a class of functions, and this needs a single one".formatted(name()),
        "use `%s` on the class, or take a member such as `quadratic(mu:, L:)`".formatted(usedBy()));
  }

  @Override
  default int dim() {
    throw notOneFunction();
  }

  @Override
  default double[] start() {
    throw notOneFunction();
  }

  @Override
  default Node value(Node x) {
    throw notOneFunction();
  }

  @Override
  default Node gradient(Node x) {
    throw notOneFunction();
  }
}
