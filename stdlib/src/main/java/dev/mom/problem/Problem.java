package dev.mom.problem;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * An objective and a start. What takes a budget may be costly: it is found on first need, and kept.
 * Curvatures and the minimum are unknown unless a problem states them. Problems are safe to share
 * among threads.
 */
public interface Problem {
  String RUN_IT = "`run` and `simulate` show how a setting does on the problem itself";

  int dim();

  /** The matrices and vectors that x is made of, in the order in which it holds their entries. */
  default List<Shape> parts() {
    return List.of(Shape.vector(dim()));
  }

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
  default OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.empty();
  }

  /** The greatest curvature of the smooth part, L, if it is known. An estimate errs upward. */
  default OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.empty();
  }

  /** The least value of f, if it is declared or proved. */
  default OptionalDouble minimum(Budget budget) {
    return OptionalDouble.empty();
  }

  /** Where f is least, if that is known or can be computed. The array must not be changed. */
  default Optional<double[]> minimizer(Budget budget) {
    return Optional.empty();
  }

  /** f at {@link #localMinimizer}. */
  default OptionalDouble localMinimum(Budget budget) {
    return minimum(budget);
  }

  /** Where a descent from the start ends, or else the minimizer. The array must not be changed. */
  default Optional<double[]> localMinimizer(Budget budget) {
    return minimizer(budget);
  }

  /** Why no quadratic can stand for this problem near a minimizer, if that needs no search. */
  default Optional<String> obstacleToLocalModel() {
    return penalty().map(unused -> "a problem with a penalty has no local model: it is not smooth");
  }

  /** The hint of a refusal that asks for a quadratic, given the one that names `local_model`. */
  default String hintTowardsQuadratic(String byLocalModel) {
    return obstacleToLocalModel().isEmpty() ? byLocalModel : RUN_IT;
  }

  /** What a user has stated of this problem without proof, if anything. */
  default Optional<DeclaredFacts> declarations() {
    return Optional.empty();
  }

  /** The Hessian of the smooth part at x, times a direction. Refuses if it cannot be derived. */
  default Node hessianTimes(Node x, Node direction) {
    Node point = Node.input(dim());
    return Graphs.substitute(Gradient.of(gradient(point).dot(direction), point), point, x);
  }

  /** Forms the Hessian of a convex smooth part as a matrix. */
  interface DenseHessian {
    /** In the operations that a gradient's cost is counted in. */
    double cost();

    /** The matrix at x, in new rows. */
    double[][] at(double[] x, Budget budget);
  }

  /** Present if the whole Hessian costs much less than its product with each axis. */
  default Optional<DenseHessian> denseHessian() {
    return Optional.empty();
  }

  /** f - f* at a point, where f* is known. Quadratics give it without cancellation. */
  default Optional<Node> gap(Node x, Budget budget) {
    OptionalDouble minimum = minimum(budget);
    return minimum.isPresent()
        ? Optional.of(objective(x).plus(-minimum.getAsDouble()))
        : Optional.empty();
  }
}
