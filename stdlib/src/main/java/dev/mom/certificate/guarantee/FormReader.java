package dev.mom.certificate.guarantee;

import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Reads a traced expression in some known vectors and values as an exact {@link GramForm}. Each
 * constant counts as the double that it is, and arithmetic on traced values is exact.
 */
public final class FormReader {
  /** A vector of products of entries, whose sum is a form. */
  private record Entrywise(GramForm sum) {}

  /** A length, which is linear only once it is squared. */
  private record Root(GramForm square) {}

  /** That a form is at least 0, or is 0. */
  private record Condition(boolean isEquation, GramForm form) {}

  private final Map<Node, Object> meanings = new HashMap<>();
  private final Set<Node> listed = new HashSet<>();
  private final String argument;

  /** Takes the name of the argument that is being read, for messages. */
  public FormReader(String argument) {
    this.argument = argument;
  }

  /** A node that stands for a vector. */
  public Node node(RationalVector vector) {
    return known(Node.input(Shape.OPEN_VECTOR), vector);
  }

  /** A node that stands for a number. */
  public Node node(GramForm form) {
    return known(Node.input(Shape.NUMBER), form);
  }

  private Node known(Node node, Object meaning) {
    meanings.put(node, meaning);
    listed.add(node);
    return node;
  }

  public RationalVector vector(Node node) {
    if (meaning(node) instanceof RationalVector vector) {
      return vector;
    }
    throw notLinear();
  }

  public GramForm form(Node node) {
    if (meaning(node) instanceof GramForm form) {
      return form;
    }
    throw notLinear();
  }

  /** Reads a comparison, or a matrix's entry. */
  public ClassInequality inequality(Scope scope, Node node) {
    if (scope == Scope.MATRIX) {
      return new ClassInequality(scope, false, form(node));
    } else if (meaning(node) instanceof Condition condition) {
      return new ClassInequality(scope, condition.isEquation, condition.form);
    }
    throw Refusal.ofArgument(
        argument,
        "`" + argument + "` must give a comparison by `<=`, `>=` or `==`, or a list of them");
  }

  private Object meaning(Node root) {
    for (Node node : Graphs.inOrder(List.of(root), listed)) {
      meanings.put(node, read(node));
    }
    return Objects.requireNonNull(meanings.get(root));
  }

  private Object read(Node node) {
    if (node.op() == Op.CONSTANT) {
      if (!Double.isFinite(node.number())) {
        throw Refusal.ofArgument(argument, "`" + argument + "` has a number that is not finite");
      }
      return GramForm.of(Rational.of(node.number()));
    } else if (node.arguments().isEmpty()) {
      throw notLinear();
    }
    Object a = Objects.requireNonNull(meanings.get(node.argument(0)));
    Object b = Objects.requireNonNull(meanings.get(node.argument(node.arguments().size() - 1)));
    return switch (node.op()) {
      case ADD -> sum(a, b);
      case SUBTRACT -> sum(a, scaled(b, Rational.MINUS_ONE));
      case NEGATE -> scaled(a, Rational.MINUS_ONE);
      case MULTIPLY -> product(a, b);
      case DIVIDE -> scaled(a, inverse(b));
      case FILL -> require(constant(a).signum() == 0, RationalVector.ZERO);
      case SUM -> a instanceof Entrywise products ? products.sum : require(false, a);
      case SQRT -> a instanceof GramForm square ? new Root(square) : require(false, a);
      case CALL ->
          node.operator() instanceof EuclideanNorm && b instanceof GramForm square
              ? new Root(square)
              : require(false, a);
      case LESS_OR_EQUAL, EQUAL -> new Condition(node.op() == Op.EQUAL, excess(b, a));
      default -> throw notLinear();
    };
  }

  private Object sum(Object a, Object b) {
    if (a instanceof RationalVector left && b instanceof RationalVector right) {
      return left.plus(right);
    } else if (a instanceof GramForm left && b instanceof GramForm right) {
      return left.plus(right);
    } else if (a instanceof Entrywise left && b instanceof Entrywise right) {
      return new Entrywise(left.sum.plus(right.sum));
    }
    throw notLinear();
  }

  private Object product(Object a, Object b) {
    if (a instanceof RationalVector left && b instanceof RationalVector right) {
      return new Entrywise(GramForm.dot(left, right));
    } else if (a instanceof Root left && b instanceof Root right && left.square.is(right.square)) {
      return left.square;
    }
    return a instanceof GramForm form && form.isConstant()
        ? scaled(b, form.constant())
        : scaled(a, constant(b));
  }

  private Object scaled(Object value, Rational factor) {
    if (value instanceof RationalVector vector) {
      return vector.times(factor);
    } else if (value instanceof GramForm form) {
      return form.times(factor);
    } else if (value instanceof Entrywise products) {
      return new Entrywise(products.sum.times(factor));
    } else if (value instanceof Root root && factor.signum() >= 0) {
      return new Root(root.square.times(factor.times(factor)));
    }
    throw notLinear();
  }

  /** A form with the sign of the difference. Lengths are compared by their squares. */
  private GramForm excess(Object a, Object b) {
    return a instanceof GramForm left && b instanceof GramForm right
        ? left.minus(right)
        : squared(a).minus(squared(b));
  }

  private GramForm squared(Object length) {
    if (length instanceof Root root) {
      return root.square;
    }
    Rational number = constant(length);
    return require(number.signum() >= 0, GramForm.of(number.times(number)));
  }

  private Rational constant(Object value) {
    if (value instanceof GramForm form && form.isConstant()) {
      return form.constant();
    }
    throw notLinear();
  }

  private Rational inverse(Object value) {
    Rational divisor = constant(value);
    if (divisor.signum() == 0) {
      throw Refusal.ofArgument(argument, "`" + argument + "` divides by 0");
    }
    return Rational.ONE.over(divisor);
  }

  private <T> T require(boolean linear, T value) {
    if (!linear) {
      throw notLinear();
    }
    return value;
  }

  private Refusal notLinear() {
    return Refusal.ofArgument(
        argument,
        "`" + argument + "` must be linear in function values and in dot products of vectors",
        "it may add `dot(u, v)`, `norm(u)^2` and values of f, each times a number");
  }
}
