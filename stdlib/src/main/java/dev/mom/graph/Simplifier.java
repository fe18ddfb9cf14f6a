package dev.mom.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds nodes, and leaves out work whose result is already known. */
final class Simplifier {
  /** Beyond this, repeated multiplication is neither faster nor as accurate as a power. */
  private static final int LARGEST_EXPANDED_POWER = 8;

  private Simplifier() {}

  static Node elementwise(Op op, List<Node> arguments) {
    Shape shape = Shape.NUMBER;
    List<Node> bare = new ArrayList<>();
    for (Node argument : arguments) {
      shape = shape.broadcast(argument.shape());
      bare.add(argument.op() == Op.FILL ? argument.argument(0) : argument);
    }
    Node known = op.isBitwise() || op == Op.MULTIPLY_ADD ? null : known(op, bare);
    if (known != null) {
      return known.filled(shape);
    }
    Shape bareShape = bare.stream().allMatch(Node::isScalar) ? Shape.NUMBER : shape;
    return new Node(op, bareShape, 0, null, List.copyOf(bare)).filled(shape);
  }

  private static @Nullable Node known(Op op, List<Node> arguments) {
    Node a = arguments.get(0);
    if (op == Op.SELECT) {
      if (a.op() == Op.CONSTANT) {
        return arguments.get(a.isConstant(0) ? 2 : 1);
      }
      return arguments.get(1) == arguments.get(2) ? arguments.get(1) : null;
    }
    if (op.arity() == 1) {
      if (a.op() == Op.CONSTANT) {
        return Node.constant(op.apply(a.number()));
      }
      return op == Op.NEGATE && a.op() == Op.NEGATE ? a.argument(0) : null;
    }
    Node b = arguments.get(1);
    if (a.op() == Op.CONSTANT && b.op() == Op.CONSTANT) {
      return Node.constant(op.apply(a.number(), b.number()));
    }
    return switch (op) {
      case ADD -> sum(a, b);
      case SUBTRACT -> b.isConstant(0) ? a : a.isConstant(0) ? b.map(Op.NEGATE) : null;
      case MULTIPLY -> a.op() == Op.CONSTANT ? scaled(b, a) : scaled(a, b);
      case DIVIDE -> b.isConstant(1) ? a : null;
      case POWER -> b.op() == Op.CONSTANT ? power(a, b.number()) : null;
      default -> null;
    };
  }

  private static @Nullable Node sum(Node a, Node b) {
    if (a.isConstant(0) || b.isConstant(0)) {
      return a.isConstant(0) ? b : a;
    }
    if (b.op() == Op.NEGATE) {
      return a.minus(b.argument(0));
    }
    return a.op() == Op.NEGATE ? b.minus(a.argument(0)) : null;
  }

  /** A zero factor removes its term, as it does on paper, even if the term is not finite. */
  private static @Nullable Node scaled(Node node, Node factor) {
    if (factor.isConstant(0)) {
      return Node.ZERO;
    }
    if (factor.op() == Op.CONSTANT && node.op() == Op.NEGATE) {
      return node.argument(0).times(-factor.number());
    }
    return factor.isConstant(1) ? node : factor.isConstant(-1) ? node.map(Op.NEGATE) : null;
  }

  private static @Nullable Node power(Node base, double exponent) {
    if (exponent == 0.5) {
      return base.map(Op.SQRT);
    }
    if (exponent != Math.rint(exponent) || Math.abs(exponent) > LARGEST_EXPANDED_POWER) {
      return null;
    }
    Node product = wholePower(base, (int) Math.abs(exponent));
    return exponent < 0 ? Node.ONE.over(product) : product;
  }

  private static Node wholePower(Node base, int exponent) {
    if (exponent == 0) {
      return Node.ONE;
    }
    Node root = wholePower(base, exponent / 2);
    return exponent % 2 == 0 ? root.times(root) : root.times(root).times(base);
  }

  static Node slice(Node vector, int from, Shape shape) {
    if (shape.equals(vector.shape())) {
      return vector;
    }
    if (vector.op() == Op.CONCAT && from == 0 && vector.argument(0).shape().equals(shape)) {
      return vector.argument(0);
    }
    return switch (vector.op()) {
      case SLICE -> slice(vector.argument(0), vector.index() + from, shape);
      case FILL -> vector.argument(0).filled(shape);
      default -> new Node(Op.SLICE, shape, from, null, List.of(vector));
    };
  }

  static Node element(Node vector, int at) {
    if (vector.isScalar()) {
      return vector;
    }
    if (vector.op() == Op.CONCAT
        && vector.arguments().size() == vector.size()
        && vector.argument(at).size() == 1) {
      // No part is empty, so as many parts as entries means one entry in each.
      return element(vector.argument(at), 0);
    }
    return switch (vector.op()) {
      case DATA -> Node.constant(vector.values()[at]);
      case SLICE -> element(vector.argument(0), vector.index() + at);
      case FILL -> vector.argument(0);
      default -> new Node(Op.ELEMENT, Shape.NUMBER, at, null, List.of(vector));
    };
  }

  static Node concat(List<Node> parts) {
    List<Node> filled = parts.stream().filter(part -> part.size() > 0).toList();
    if (filled.size() == 1 && !filled.get(0).isScalar()) {
      return filled.get(0).slice(0, filled.get(0).size());
    }
    if (filled.stream().allMatch(part -> part.op() == Op.CONSTANT)) {
      return Node.data(filled.stream().mapToDouble(Node::number).toArray());
    }
    int length = filled.stream().mapToInt(Node::size).reduce(0, Math::addExact);
    return new Node(Op.CONCAT, Shape.vector(length), 0, null, filled);
  }
}
