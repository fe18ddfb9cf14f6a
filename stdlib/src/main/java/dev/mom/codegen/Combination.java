package dev.mom.codegen;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A linear combination of vectors. No coefficient is the constant 0. */
final class Combination {
  /** The vector whose multiples stand for a number that is added to each entry. */
  private static final Node ONES = Node.ONE.filled(Shape.OPEN_VECTOR);

  private final ScalarAlgebra algebra;
  private final Map<Node, Node> coefficients;

  private Combination(ScalarAlgebra algebra, Map<Node, Node> coefficients) {
    this.algebra = algebra;
    this.coefficients = coefficients;
  }

  static Combination zero(ScalarAlgebra algebra) {
    return new Combination(algebra, Map.of());
  }

  /** A vector alone, or a number in each entry. */
  static Combination of(Node node, ScalarAlgebra algebra) {
    Node bare = node.op() == Op.FILL ? node.argument(0) : node;
    return bare.isScalar()
        ? zero(algebra).plus(bare, ONES)
        : zero(algebra).plus(Node.ONE, algebra.merged(bare));
  }

  Set<Node> vectors() {
    return coefficients.keySet();
  }

  Node coefficient(Node vector) {
    return coefficients.getOrDefault(vector, Node.ZERO);
  }

  /** Whether this is the vector itself. */
  boolean is(Node vector) {
    return coefficients.size() == 1 && coefficient(vector).isConstant(1);
  }

  Combination plus(Node coefficient, Node vector) {
    Map<Node, Node> sum = new LinkedHashMap<>(coefficients);
    sum.put(vector, algebra.plus(coefficient(vector), coefficient));
    sum.values().removeIf(each -> each.isConstant(0));
    return new Combination(algebra, sum);
  }

  Combination plus(Combination other) {
    Combination sum = this;
    for (Node vector : other.vectors()) {
      sum = sum.plus(other.coefficient(vector), vector);
    }
    return sum;
  }

  Combination minus(Combination other) {
    return plus(other.times(Node.constant(-1)));
  }

  Combination times(Node factor) {
    Combination product = zero(algebra);
    for (Node vector : vectors()) {
      product = product.plus(algebra.times(coefficient(vector), factor), vector);
    }
    return product;
  }

  Combination without(Node vector) {
    Map<Node, Node> rest = new LinkedHashMap<>(coefficients);
    rest.remove(vector);
    return new Combination(algebra, rest);
  }

  /** The same value in terms of a sum that is computed anyway, if that takes no more terms. */
  Combination reusing(Combination sum, Node computed) {
    Combination best = this;
    for (Node vector : sum.vectors()) {
      Node share = algebra.knownQuotient(coefficient(vector), sum.coefficient(vector));
      if (share != null) {
        Combination other = minus(sum.times(share)).plus(share, computed);
        best = other.vectors().size() <= best.vectors().size() ? other : best;
      }
    }
    return best;
  }

  Node node() {
    return node(null);
  }

  /**
   * The sum as a graph, in the order that takes the fewest passes over memory.
   *
   * @param overwritten the vector that the sum will replace, which goes first to be updated in
   *     place
   */
  Node node(@Nullable Node overwritten) {
    List<Node> ordered = new ArrayList<>(vectors());
    ordered.sort(
        Comparator.comparing((Node vector) -> !vector.equals(overwritten))
            .thenComparing(ONES::equals)
            .thenComparing(vector -> !coefficient(vector).isConstant(1)));
    Node sum = Node.ZERO;
    for (Node vector : ordered) {
      Node factor = coefficient(vector);
      boolean negative =
          factor.op() == Op.NEGATE || (factor.op() == Op.CONSTANT && factor.number() < 0);
      sum =
          negative && !sum.isConstant(0)
              ? sum.minus(factor.map(Op.NEGATE).times(vector))
              : sum.plus(factor.times(vector));
    }
    return algebra.merged(sum.filled(Shape.OPEN_VECTOR));
  }
}
