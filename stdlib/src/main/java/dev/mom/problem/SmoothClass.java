package dev.mom.problem;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.OptionalDouble;

/** All functions with curvatures from mu to L, or only the quadratics among them. */
public record SmoothClass(double mu, double smoothness, boolean onlyQuadratics)
    implements ProblemClass {
  public SmoothClass {
    boolean mayBeConcave = mu < 0 && !onlyQuadratics;
    ProblemArguments.curvatures(mayBeConcave ? 0 : mu, smoothness);
    if (mu < -smoothness) {
      throw Refusal.ofArgument("mu", "`mu` must be at least -L");
    }
  }

  public SmoothClass(double mu, double smoothness) {
    this(mu, smoothness, false);
  }

  /** The member whose two eigenvalues are mu and L. */
  public Quadratic ends(Budget budget) {
    return Quadratics.between(mu, smoothness, 2, Point.ONES, Point.ZEROS, budget);
  }

  @Override
  public String name() {
    return onlyQuadratics ? "quadratics" : "smooth";
  }

  @Override
  public String usedBy() {
    return onlyQuadratics ? "analyze" : "certify";
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(mu);
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(smoothness);
  }
}
