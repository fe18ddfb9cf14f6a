package dev.mom.engine.value;

import dev.mom.problem.Problem;

/** A problem with its fields, and the name that tables and legends show. */
public final class ProblemValue extends ObjectValue<Problem> {
  private final String name;

  public ProblemValue(ObjectType<Problem> type, Problem problem, String name) {
    super(type, problem);
    this.name = name;
  }

  public Problem problem() {
    return content();
  }

  public String name() {
    return name;
  }

  public ProblemValue named(String newName) {
    return new ProblemValue(type(), problem(), newName);
  }
}
