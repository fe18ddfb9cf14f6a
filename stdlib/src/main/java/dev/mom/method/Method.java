package dev.mom.method;

import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Optional;

/**
 * A method whose numeric parameters are still open. Its schedules and switches are already part of
 * its equations. All tunings of it share one instance, so what is derived from it can be cached.
 *
 * <p>Conditions on the parameters, such as {@code momentum == 0}, are settled too. So make a tuning
 * with other numbers by calling the script's method again, and not from this instance.
 */
public interface Method {
  String name();

  /** The names of the open parameters, in the order of their {@code PARAMETER} nodes' indices. */
  List<String> parameters();

  /**
   * The parameters of the tunings that this method wraps, which its equations hold as constants.
   */
  default List<String> wrappedParameters() {
    return List.of();
  }

  /** The equations for a problem of this dimension. */
  Rule rule(int dim, Budget budget);

  /** The equations for a problem whose x is made of these matrices and vectors. */
  default Rule rule(List<Shape> parts, Budget budget) {
    return rule(parts.stream().mapToInt(Shape::size).sum(), budget);
  }

  /** The equations with vectors of length {@code ANY}, unless they depend on the dimension. */
  Optional<Rule> ruleForAnyDimension();

  /** The conditions on the parameters that {@link #ruleForAnyDimension} takes to be true. */
  default List<Node> assumptions() {
    return List.of();
  }

  /** The same equations with those conditions left in them, if they can be written so. */
  default Optional<Rule> ruleWithOpenConditions(Budget budget) {
    return ruleForAnyDimension();
  }
}
