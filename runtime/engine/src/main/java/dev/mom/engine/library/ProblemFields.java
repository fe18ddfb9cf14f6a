package dev.mom.engine.library;

import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ProblemValue;
import dev.mom.problem.Problem;

/** The fields that every problem has. */
public final class ProblemFields {
  private static final ObjectType<Problem> TYPE =
      new ObjectType<Problem>("problem")
          .field("dim", "The number of unknowns.", (problem, context) -> problem.dim())
          .field("mu", "The least curvature, or none if unknown.", Problem::strongConvexity)
          .field("L", "The greatest curvature, or none if unknown.", Problem::smoothness)
          .costlyField("start", "The first iterate.", (problem, context) -> problem.start())
          .costlyField("minimum", "The least value of f, or none if unknown.", Problem::minimum)
          .costlyField("minimizer", "Where f is least, or none if unknown.", Problem::minimizer);

  private ProblemFields() {}

  /** The value that scripts see for a problem. */
  public static ProblemValue value(Problem problem, String name) {
    return new ProblemValue(TYPE, problem, name);
  }
}
