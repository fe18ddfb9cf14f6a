package dev.mom.certificate;

import dev.mom.certificate.check.ClassSteps;
import dev.mom.certificate.check.ClassSteps.Origin;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.solver.StateBasis;
import java.util.Arrays;
import java.util.Optional;

/**
 * Units for the states and answers of a proof on a class, in which the solver meets numbers of one
 * size. They affect only how well it works, so they may rest on the class's stated mu and L.
 */
final class ProofUnits {
  private final ExactMethod method;
  private final double[] answers;
  private final double[][] basis;
  private final double[][] inverse;

  ProofUnits(ExactMethod method, FunctionClass first, Origin origin) {
    this.method = method;
    double stated = first.parameters().getOrDefault("L", 0.0);
    double smoothness = stated > 0 && Double.isFinite(stated) ? stated : 0;
    answers = new double[method.calls];
    Arrays.setAll(answers, call -> answer(call, smoothness));
    double mu = Math.min(smoothness, first.parameters().getOrDefault("mu", 0.0));
    Optional<double[][]> whitening =
        mu > 0
            ? StateBasis.whitening(method.plant(method.differences(), mu, smoothness))
            : Optional.empty();
    RationalMatrix whole = whitening.map(RationalMatrix::of).orElseGet(this::byResponse);
    int from = origin == Origin.ANY_MINIMIZER ? 1 : 0;
    int size = method.states() - from;
    basis = whole.block(from, from, size, size).rounded();
    inverse = whole.block(from, from, size, size).inverse().rounded();
  }

  /** Measures each state by how far an answer moves it, as a stored gradient has other units. */
  private RationalMatrix byResponse() {
    double[][] step = method.plant(method.differences(), 1, 1).step();
    int states = method.states();
    double[][] diagonal = new double[states][states];
    for (int i = 0; i < states; i++) {
      double response = 0;
      for (int call = 0; states + call < step.length; call++) {
        response = Math.max(response, Math.abs(step[i][states + call]) * answer(call));
      }
      diagonal[i][i] = i > 0 && Double.isFinite(1 / response) ? 1 / response : 1;
    }
    return RationalMatrix.of(diagonal);
  }

  /** The map from the state's offsets to the coordinates that a Lyapunov function reads. */
  double[][] basis() {
    return basis;
  }

  /** The size of a call's answer where x has moved by 1. */
  double answer(int call) {
    return answers[call % answers.length];
  }

  private double answer(int call, double smoothness) {
    double reciprocal = 1 / method.stepSize(call);
    if (smoothness > 0) {
      return method.isProx(call) ? Math.min(smoothness, reciprocal) : smoothness;
    }
    return Double.isFinite(reciprocal) ? reciprocal : 1;
  }

  /** A combination of some steps' free vectors, as one of vectors in these units. */
  double[] rescaled(ClassSteps steps, RationalVector vector) {
    double[] rescaled = new double[steps.vectors()];
    int states = 0;
    while (states < rescaled.length && steps.callOf(states) < 0) {
      states++;
    }
    for (int i = 0; i < vector.length(); i++) {
      double weight = vector.get(i).rounded();
      if (i >= states) {
        rescaled[i] = weight * answer(steps.callOf(i));
      }
      for (int j = 0; i < states && j < states; j++) {
        rescaled[j] += weight * inverse[i][j];
      }
    }
    return rescaled;
  }
}
