package dev.mom.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random expressions over some leaves, with values that stay moderate. */
public final class RandomGraphs {
  private static final Op[] SAFE = {
    Op.NEGATE, Op.ABS, Op.SIN, Op.COS, Op.ATAN, Op.TANH, Op.SIGN, Op.FLOOR
  };
  private static final Op[] OF_POSITIVE = {Op.SQRT, Op.LOG, Op.LOG1P, Op.LOG2, Op.LOG10};
  private static final Op[] OF_SMALL = {
    Op.EXP, Op.EXPM1, Op.TAN, Op.ASIN, Op.ACOS, Op.SINH, Op.COSH
  };
  private static final Op[] PAIRWISE = {
    Op.ADD, Op.ADD, Op.SUBTRACT, Op.SUBTRACT, Op.MIN, Op.MAX, Op.LESS, Op.LESS_OR_EQUAL
  };

  private final Random random;
  private final List<Node> pool;

  public RandomGraphs(Random random, List<Node> leaves, int operations) {
    this.random = random;
    this.pool = new ArrayList<>(leaves);
    for (int i = 0; i < operations; i++) {
      pool.add(next());
    }
  }

  /** A number or a vector that mixes several of the expressions. */
  public Node mixture(Shape shape) {
    Node sum = Node.ZERO.filled(shape);
    for (int i = 0; i < 4; i++) {
      sum = sum.plus(fitted(any(), shape).times(random.nextDouble() - 0.5));
    }
    return sum;
  }

  private Node next() {
    Node a = any();
    Node b = fitted(any(), random.nextInt(4) == 0 ? Shape.NUMBER : a.shape());
    return switch (random.nextInt(14)) {
      case 0 -> a.plus(random.nextGaussian()).map(pick(SAFE));
      case 1 -> positive(a).map(pick(OF_POSITIVE));
      case 2 -> small(a).map(pick(OF_SMALL));
      case 3, 4 -> Node.apply(pick(PAIRWISE), a, b.plus(random.nextGaussian()));
      case 5, 6 -> small(a).times(b);
      case 7 -> a.over(positive(b));
      case 8 -> Node.apply(random.nextBoolean() ? Op.POWER : Op.ATAN2, small(a).plus(1), small(b));
      case 9 -> Node.apply(Op.LESS, a, Node.constant(random.nextGaussian())).select(b, a);
      case 10 -> a.isScalar() ? a.times(a) : a.sum().times(1.0 / a.size());
      case 11 -> a.size() > 100 ? a.extreme(Op.MAX) : Node.concat(List.of(b, Node.ONE, a));
      case 12 -> a.times(Node.data(random.doubles(a.size()).toArray()));
      default -> a.isScalar() ? a : fitted(a, Shape.vector(1 + random.nextInt(a.size())));
    };
  }

  private Node fitted(Node node, Shape shape) {
    if (node.isScalar()) {
      return node;
    }
    if (shape.isNumber()) {
      return node.element(random.nextInt(node.size()));
    }
    int length = shape.size();
    if (node.size() < length) {
      return random.nextBoolean()
          ? node.gather(random.ints(length, 0, node.size()).toArray())
          : Node.concat(List.of(Node.ONE.filled(length - node.size()), node));
    }
    int from = random.nextInt(node.size() - length + 1);
    return node.slice(from, from + length);
  }

  private Node any() {
    return pool.get(Math.max(random.nextInt(pool.size()), random.nextInt(pool.size())));
  }

  private Op pick(Op[] ops) {
    return ops[random.nextInt(ops.length)];
  }

  private static Node positive(Node a) {
    return a.times(a).plus(0.5);
  }

  private static Node small(Node a) {
    return a.over(a.times(a).plus(1));
  }
}
