package dev.mom.certificate;

import dev.mom.certificate.check.Setting;
import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.problem.Problem;
import dev.mom.problem.SmoothClass;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What is known of r = x[0] - x*, and of the value g and the gradient u there of the convex,
 * 1-smooth g in f - f* = mu |r|^2 / 2 + (L - mu) g.
 */
interface Start {
  /** The most that a |r|^2 + b r u + c |u|^2 + p g can be. */
  double largest(double a, double b, double c, double p);

  static Start of(Problem problem, Setting setting, OptionalDouble distance, Budget budget) {
    if (distance.isPresent()) {
      double given = distance.getAsDouble();
      if (!(given >= 0 && Double.isFinite(given))) {
        throw Refusal.ofArgument("distance", "`distance` must be finite and not negative");
      }
      return within(given * given);
    }
    if (problem instanceof SmoothClass) {
      throw new Refusal(
          "on a class of functions, `gap_bound` needs to know how far away the start is",
          "give `distance:`, the most that |x[0] - x*| can be; 0 starts at the minimizer");
    }
    return measured(problem, setting.mu(), setting.smoothness() - setting.mu(), budget);
  }

  private static Start measured(Problem problem, double mu, double spread, Budget budget) {
    Node x = Node.input(problem.dim());
    Node gradient = problem.gradient(x);
    Optional<double[]> minimizer = problem.minimizer(budget);
    if (minimizer.isEmpty()) {
      CompiledFunction square = new CompiledFunction(x, gradient.dot(gradient));
      return within(square.apply(problem.start(), budget)[0] / mu / mu);
    }
    Node r = x.minus(Node.data(minimizer.get()));
    Node u = gradient.minus(r.times(mu)).times(1 / spread);
    double[] products =
        new CompiledFunction(x, Node.concat(List.of(r.dot(r), r.dot(u), u.dot(u))))
            .apply(problem.start(), budget);
    // Near kappa = 1, u is mostly rounding.
    return spread < 1e-3 * mu
        ? within(products[0])
        : (a, b, c, p) -> worstValue(a, b, c, p, products[0], products[1], products[2]);
  }

  /** Convexity and smoothness put g between |u|^2 / 2 and r u - |u|^2 / 2. */
  private static double worstValue(
      double a, double b, double c, double p, double rr, double ru, double uu) {
    return a * rr + b * ru + c * uu + Math.max(p * uu / 2, p * (ru - uu / 2));
  }

  /** The slope lies in the ball with diameter r, and the worst one is t r for a t in [0, 1]. */
  private static Start within(double squaredDistance) {
    return (a, b, c, p) -> {
      double vertex = -(b + Math.max(p, 0)) / (2 * c - Math.abs(p));
      double largest = 0;
      for (double t : new double[] {0, 1, vertex > 0 && vertex < 1 ? vertex : 0}) {
        largest = Math.max(largest, worstValue(a, b, c, p, 1, t, t * t));
      }
      return largest * squaredDistance;
    };
  }
}
