package dev.mom.certificate.check;

import java.util.Arrays;
import java.util.List;

/** A vector of the problem's space, as a combination of a proof's free vectors. */
final class Linear {
  final Exact[] weights;

  private Linear(Exact[] weights) {
    this.weights = weights;
  }

  static Linear zero(int variables) {
    Exact[] weights = new Exact[variables];
    Arrays.fill(weights, Exact.ZERO);
    return new Linear(weights);
  }

  static Linear variable(int variables, int which) {
    Linear variable = zero(variables);
    variable.weights[which] = Exact.ONE;
    return variable;
  }

  /** The sum of the terms, each times its factor. Further factors are ignored. */
  static Linear sum(Exact[] factors, List<Linear> terms) {
    Linear sum = terms.get(0).times(factors[0]);
    for (int i = 1; i < terms.size(); i++) {
      sum = sum.plus(terms.get(i).times(factors[i]));
    }
    return sum;
  }

  Linear plus(Linear other) {
    Exact[] sum = new Exact[weights.length];
    Arrays.setAll(sum, i -> weights[i].plus(other.weights[i]));
    return new Linear(sum);
  }

  Linear minus(Linear other) {
    return plus(other.times(Exact.ONE.negated()));
  }

  Linear times(Exact factor) {
    Exact[] product = new Exact[weights.length];
    Arrays.setAll(product, i -> weights[i].times(factor));
    return new Linear(product);
  }
}
