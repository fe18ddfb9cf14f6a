package dev.mom.certificate.guarantee;

import dev.mom.certificate.exact.FunctionClass;
import dev.mom.problem.ProblemClass;

/** A class that is given by its inequalities, where a problem is expected. */
public record InequalityClass(FunctionClass members) implements ProblemClass {
  @Override
  public String name() {
    return members.name();
  }
}
