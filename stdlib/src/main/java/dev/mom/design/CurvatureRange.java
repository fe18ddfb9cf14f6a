package dev.mom.design;

import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Quadratics;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.OptionalDouble;

/** The mu and L of a problem that a tuning can be chosen for. */
public record CurvatureRange(double mu, double smoothness) {
  public static CurvatureRange of(Problem problem, Budget budget) {
    if (problem.penalty().isPresent()) {
      throw Refusal.ofArgument(
          "problem", "tunings are chosen for smooth problems, and this one has a penalty");
    }
    double mu = problem.strongConvexity(budget).orElse(0);
    OptionalDouble smoothness = problem.smoothness(budget);
    if (!(mu > 0) || smoothness.isEmpty()) {
      throw Refusal.ofArgument(
          "problem",
          "choosing a tuning needs a problem with a known L and a known mu above 0",
          "add a ridge, or give `mu` and `L` in the problem",
          "`tune` and `recommend` choose by runs, and need neither");
    }
    problem.declarations().ifPresent(declared -> declared.requireClass(budget));
    return new CurvatureRange(mu, smoothness.getAsDouble());
  }

  /** A quadratic with this many eigenvalues from mu to L, and a start of all ones. */
  public Quadratic quadratic(int dim, Budget budget) {
    double[] eigenvalues = Quadratics.spread(mu, smoothness, dim, budget);
    return Quadratics.diagonal(eigenvalues, Point.ONES, Point.ZEROS, budget);
  }
}
