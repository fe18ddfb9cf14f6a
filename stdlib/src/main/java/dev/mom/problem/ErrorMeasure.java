package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Locale;
import java.util.Optional;

/** How far a point is from being the minimizer. */
public enum ErrorMeasure {
  GAP("f - f*", 1),
  DISTANCE_SQUARED("|x - x*|^2", 0),
  GRADIENT_SQUARED("|grad f|^2", 2);

  /** The measure in symbols, for messages and figures. */
  public final String formula;

  /** Along a quadratic's eigenvector, the measure grows as this power of the eigenvalue. */
  public final int powerOfCurvature;

  ErrorMeasure(String formula, int powerOfCurvature) {
    this.powerOfCurvature = powerOfCurvature;
    this.formula = formula;
  }

  /** The measure with this {@link #key}. Refuses any other word, as the argument {@code of}. */
  public static ErrorMeasure named(String key) {
    for (ErrorMeasure measure : values()) {
      if (measure.key().equals(key)) {
        return measure;
      }
    }
    throw Refusal.ofArgument(
        "of", "`of` must be \"gap\", \"distance_squared\" or \"gradient_squared\"");
  }

  /** The name in a script. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Refuses a problem on which this measure has no meaning. */
  public void requireMeaningOn(Problem problem, Budget budget) {
    if (this == GRADIENT_SQUARED && problem.penalty().isPresent()) {
      throw Refusal.ofArgument(
          "of",
          "under a penalty the gradient need not vanish at the minimizer, so it measures no error",
          "measure \"gap\" or \"distance_squared\"");
    }
    if (this == DISTANCE_SQUARED
        && problem instanceof Quadratic
        && problem.penalty().isEmpty()
        && !(problem.strongConvexity(budget).orElse(1) > 0)) {
      throw Refusal.ofArgument(
          "of",
          "the distance needs a single minimizer, and a quadratic has one only if mu is above 0",
          "add a ridge, or measure \"gap\" or \"gradient_squared\"");
    }
  }

  /** The graph of the measure at a point. It is empty where f* or x* is needed and not known. */
  public Optional<Node> at(Node x, Problem problem, Budget budget) {
    requireMeaningOn(problem, budget);
    return switch (this) {
      case GAP -> problem.gap(x, budget);
      case DISTANCE_SQUARED ->
          problem.minimizer(budget).map(minimizer -> squared(x.minus(Node.data(minimizer))));
      case GRADIENT_SQUARED -> Optional.of(squared(problem.gradient(x).filled(problem.dim())));
    };
  }

  private static Node squared(Node vector) {
    return vector.dot(vector);
  }

  /** The measure over the gap, along a quadratic's eigenvector. */
  public double perGap(double eigenvalue) {
    return switch (this) {
      case GAP -> 1;
      case DISTANCE_SQUARED -> 2 / eigenvalue;
      case GRADIENT_SQUARED -> 2 * eigenvalue;
    };
  }
}
