package dev.mom.engine.value;

import dev.mom.problem.ClassSum;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemClass;
import java.util.Map;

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
    ProblemValue renamed = new ProblemValue(type(), problem(), newName);
    renamed.origin = origin;
    return renamed;
  }

  /** The class of sums of a function of this class and one of another. Both must be classes. */
  public ProblemValue plus(ProblemValue other) {
    Problem both = ClassSum.of((ProblemClass) problem(), (ProblemClass) other.problem());
    ProblemValue sum = new ProblemValue(type(), both, name + " + " + other.name);
    sum.origin = () -> Recipe.of(Recipe.Form.SUM, this, other);
    return sum;
  }

  @Override
  public Map<String, Object> notes(Context context) {
    return Map.of(NAME, name);
  }
}
