package dev.mom.certificate;

import dev.mom.certificate.check.ProofAssumptions;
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
 * What is known of r = x[0] - x*, and of the slope u there: the gradient of the convex, 1-smooth g
 * in f - f* = mu |r|^2 / 2 + (L - mu) g.
 *
 * @param rr |r|^2, or the most that it can be
 * @param measured whether the products r u and |u|^2 are the real ones, or merely typical
 */
record StartDistance(double rr, double ru, double uu, boolean measured) {
  /** Where L - mu is below this share of mu, dividing by it leaves u mostly rounding error. */
  private static final double LEAST_SPREAD = 1e-3;

  static StartDistance of(
      Problem problem, ProofAssumptions setting, OptionalDouble distance, Budget budget) {
    if (distance.isPresent()) {
      double given = distance.getAsDouble();
      Refusal.requireNotNegative("distance", given);
      return within(given * given);
    }
    if (problem instanceof SmoothClass) {
      throw new Refusal(
          "on a class of functions, `gap_bound` needs to know how far away the start is",
          "give `distance:`, the most that |x[0] - x*| can be; 0 starts at the minimizer");
    }
    return measure(problem, setting.mu(), setting.smoothness() - setting.mu(), budget);
  }

  private static StartDistance within(double rr) {
    return new StartDistance(rr, rr / 2, rr / 2, false);
  }

  private static StartDistance measure(Problem problem, double mu, double spread, Budget budget) {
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
    return spread < LEAST_SPREAD * mu
        ? within(products[0])
        : new StartDistance(products[0], products[1], products[2], true);
  }

  /** The value of a |r|^2 + b r u + c |u|^2 + p g at a start that is like this one. */
  double typical(double a, double b, double c, double p) {
    return a * rr + b * ru + c * uu + p * ru / 2;
  }

  /** The most that a |r|^2 + b r u + c |u|^2 + p g can be. */
  double largest(double a, double b, double c, double p) {
    if (measured) {
      // Convexity and smoothness put g between |u|^2 / 2 and r u - |u|^2 / 2.
      return typical(a, b, c, p) + Math.abs(p * (ru - uu)) / 2;
    }
    // The slope lies in the ball with diameter r, and the worst one is t r for a t in [0, 1].
    double vertex = -(b + Math.max(p, 0)) / (2 * c - Math.abs(p));
    double largest = 0;
    for (double t : new double[] {0, 1, vertex > 0 && vertex < 1 ? vertex : 0}) {
      largest =
          Math.max(largest, new StartDistance(rr, t * rr, t * t * rr, true).largest(a, b, c, p));
    }
    return largest;
  }
}
