package dev.mom.certificate.check;

import dev.mom.certificate.exact.Rational;
import java.util.Arrays;
import java.util.List;

/** A vector of the problem's space, as a combination of a proof's free vectors. */
final class LinearCombination {
  final Rational[] weights;

  private LinearCombination(Rational[] weights) {
    this.weights = weights;
  }

  static LinearCombination zero(int variables) {
    Rational[] weights = new Rational[variables];
    Arrays.fill(weights, Rational.ZERO);
    return new LinearCombination(weights);
  }

  static LinearCombination variable(int variables, int which) {
    LinearCombination variable = zero(variables);
    variable.weights[which] = Rational.ONE;
    return variable;
  }

  /** The sum of the terms, each times its factor. Further factors are ignored. */
  static LinearCombination sum(Rational[] factors, List<LinearCombination> terms) {
    LinearCombination sum = terms.get(0).times(factors[0]);
    for (int i = 1; i < terms.size(); i++) {
      sum = sum.plus(terms.get(i).times(factors[i]));
    }
    return sum;
  }

  LinearCombination plus(LinearCombination other) {
    Rational[] sum = new Rational[weights.length];
    Arrays.setAll(sum, i -> weights[i].plus(other.weights[i]));
    return new LinearCombination(sum);
  }

  LinearCombination minus(LinearCombination other) {
    return plus(other.times(Rational.ONE.negated()));
  }

  LinearCombination times(Rational factor) {
    Rational[] product = new Rational[weights.length];
    Arrays.setAll(product, i -> weights[i].times(factor));
    return new LinearCombination(product);
  }
}
