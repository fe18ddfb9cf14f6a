package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * An objective and a start. What takes a budget may be costly: it is found on first need, and kept.
 * Problems are safe to share among threads.
 */
public interface Problem {
  int dim();

  /** The first iterate. The array must not be changed. */
  double[] start();

  /** The smooth part of f at a point. */
  Node value(Node x);

  /** The gradient of the smooth part at a point. */
  Node gradient(Node x);

  default Optional<Penalty> penalty() {
    return Optional.empty();
  }

  /** f at a point, penalty included. */
  default Node objective(Node x) {
    return penalty().map(penalty -> value(x).plus(penalty.value(x))).orElseGet(() -> value(x));
  }

  /** The least curvature, mu, if it is known. */
  OptionalDouble strongConvexity(Budget budget);

  /** The greatest curvature of the smooth part, L, if it is known. An estimate errs upward. */
  OptionalDouble smoothness(Budget budget);

  /** The least value of f, if it is known or can be computed. */
  OptionalDouble minimum(Budget budget);

  /** Where f is least, if that is known or can be computed. The array must not be changed. */
  Optional<double[]> minimizer(Budget budget);

  /** f - f* at a point, where f* is known. Quadratics give it without cancellation. */
  default Optional<Node> gap(Node x, Budget budget) {
    OptionalDouble minimum = minimum(budget);
    return minimum.isPresent()
        ? Optional.of(objective(x).plus(-minimum.getAsDouble()))
        : Optional.empty();
  }
}
