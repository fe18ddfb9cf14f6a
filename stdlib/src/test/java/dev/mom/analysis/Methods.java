package dev.mom.analysis;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.method.Method;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Methods as hand-built graphs. */
final class Methods {
  static final Sequence X = new Sequence("x", Shape.OPEN_VECTOR);
  static final Sequence V = new Sequence("v", Shape.OPEN_VECTOR);
  static final Node P0 = Node.parameter(0);
  static final Node P1 = Node.parameter(1);
  static final Node P2 = Node.parameter(2);
  static final Node MOVE = X.now().minus(X.past(1));

  private static final Method GMM = method(3, List.of(iterate(gmmStep(P0, P1, P2))));

  private Methods() {}

  static Node gmmStep(Node alpha, Node beta, Node nu) {
    Node gradient = Node.grad(X.now().plus(nu.times(MOVE)));
    return X.now().plus(beta.times(MOVE)).minus(alpha.times(gradient));
  }

  static Update iterate(Node next) {
    return new Update(X, Node.start(Shape.OPEN_VECTOR), next);
  }

  static Tuning gmm(double alpha, double beta, double nu) {
    return new Tuning(GMM, alpha, beta, nu);
  }

  static Tuning tuning(Node next, double... parameters) {
    return tuning(List.of(iterate(next)), parameters);
  }

  static Tuning tuning(List<Update> updates, double... parameters) {
    return new Tuning(method(parameters.length, updates), parameters);
  }

  /** PyTorch's SGD. */
  static Tuning torch(
      double lr, double momentum, double dampening, double decay, boolean nesterov) {
    Node g = Node.grad(X.now()).plus(Node.parameter(3).times(X.now()));
    Node buffer =
        Node.apply(Op.EQUAL, Node.STEP, Node.ZERO)
            .select(g, P1.times(V.now()).plus(Node.ONE.minus(P2).times(g)));
    Node direction = nesterov ? g.plus(P1.times(buffer)) : buffer;
    return tuning(
        List.of(iterate(X.now().minus(P0.times(direction))), new Update(V, Node.ZERO, buffer)),
        lr,
        momentum,
        dampening,
        decay);
  }

  /** Gradient descent on a gradient that is some steps old. */
  static Tuning delayed(double alpha, int lag) {
    return tuning(X.now().minus(P0.times(Node.grad(X.past(lag)))), alpha);
  }

  static Tuning extragradient(double alpha) {
    Node ahead = X.now().minus(P0.times(Node.grad(X.now())));
    return tuning(X.now().minus(P0.times(Node.grad(ahead))), alpha);
  }

  static Tuning threeStep(double alpha, double beta, double gamma) {
    return tuning(
        gmmStep(P0, P1, Node.ZERO).plus(P2.times(X.past(1).minus(X.past(2)))), alpha, beta, gamma);
  }

  private static Method method(int parameters, List<Update> updates) {
    Rule rule = new Rule(updates, List.of());
    return new Method() {
      @Override
      public String name() {
        return "sample";
      }

      @Override
      public List<String> parameters() {
        return IntStream.range(0, parameters).mapToObj(i -> "p" + i).toList();
      }

      @Override
      public Rule rule(int dim, Budget budget) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Optional<Rule> ruleForAnyDimension() {
        return Optional.of(rule);
      }
    };
  }
}
