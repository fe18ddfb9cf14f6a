package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * All functions with curvatures from mu to L, or only the quadratics among them. Whatever needs one
 * particular function refuses.
 */
public record SmoothClass(double mu, double smoothness, boolean onlyQuadratics) implements Problem {
  public SmoothClass {
    ProblemArguments.curvatures(mu, smoothness);
  }

  public SmoothClass(double mu, double smoothness) {
    this(mu, smoothness, false);
  }

  /** The member whose two eigenvalues are mu and L. */
  public Quadratic ends(Budget budget) {
    return Quadratics.between(mu, smoothness, 2, Point.ONES, Point.ZEROS, budget);
  }

  private Refusal notOneFunction() {
    return Refusal.ofArgument(
        "problem",
        "`%s` is a class of functions, and this needs a single one"
            .formatted(onlyQuadratics ? "quadratics" : "smooth"),
        "use `%s` on the class, or take a member such as `quadratic(mu:, L:)`"
            .formatted(onlyQuadratics ? "analyze" : "certify"));
  }

  @Override
  public int dim() {
    throw notOneFunction();
  }

  @Override
  public double[] start() {
    throw notOneFunction();
  }

  @Override
  public Node value(Node x) {
    throw notOneFunction();
  }

  @Override
  public Node gradient(Node x) {
    throw notOneFunction();
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(mu);
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(smoothness);
  }

  @Override
  public OptionalDouble minimum(Budget budget) {
    return OptionalDouble.empty();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return Optional.empty();
  }
}
