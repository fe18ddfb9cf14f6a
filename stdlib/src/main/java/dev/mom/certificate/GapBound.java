package dev.mom.certificate;

import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.Proof;
import dev.mom.certificate.check.Setting;
import dev.mom.work.Refusal;
import java.util.Arrays;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * Chernoff's bound on the mean of f - f* over x[0]..x[steps], from a proof of the gain. V is
 * quadratic in the latest error, so each step's exponential moment is at most a Gaussian integral.
 */
record GapBound(SubGaussian noise, Start start, long steps, double zeta) {
  /** Covers the rounding in the few sums and logarithms here. */
  private static final double ROUNDING = 1 + 1e-9;

  GapBound {
    if (!(zeta > 0 && zeta < 1)) {
      throw Refusal.ofArgument("zeta", "`zeta` must be above 0 and below 1");
    }
  }

  double from(Bound gain, double[] rest, Setting setting) {
    Proof proof = gain.proof();
    int last = proof.matrix().length - 1;
    double response = proof.matrix()[last][last] / (proof.weight() * setting.smoothness());
    double sum = initial(proof, rest, setting) + fromErrors(gain.value(), response);
    return ROUNDING * sum / (steps + 1.0);
  }

  /** The part of the sum of f - f* that the errors add. Every t that is tried gives a bound. */
  double fromErrors(double gain, double response) {
    double drift = steps * gain * noise.bias() * noise.bias();
    if (noise.variance() == 0 || steps == 0) {
      return drift;
    }
    double largest = 1 / (2 * noise.variance() * gain);
    double logarithm = -StrictMath.log(zeta);
    UnivariateObjectiveFunction bound =
        new UnivariateObjectiveFunction(
            logit -> {
              double share = 1 / (1 + StrictMath.exp(-logit));
              double spread = -noise.dim() / 2 * StrictMath.log1p(-share * response / gain);
              return (steps * spread + logarithm) / (share * largest) + drift / (1 - share);
            });
    return new BrentOptimizer(1e-8, 1e-8)
        .optimize(bound, GoalType.MINIMIZE, new SearchInterval(-30, 18), MaxEval.unlimited())
        .getValue();
  }

  /** V at step 0, as if errors that cancel the gradient had always held the method at x[0]. */
  private double initial(Proof proof, double[] rest, Setting setting) {
    double q = setting.mu() / setting.smoothness();
    int order = proof.matrix().length;
    int firstError = order - proof.memory();
    double[] perDistance = new double[order];
    double[] perSlope = new double[order];
    for (int i = 0; i < rest.length; i++) {
      for (int j = 0; j < rest.length; j++) {
        perDistance[i] += proof.basis()[i][j] * rest[j];
      }
    }
    Arrays.fill(perSlope, rest.length, firstError, 1);
    Arrays.fill(perDistance, firstError, order, -q);
    Arrays.fill(perSlope, firstError, order, q - 1);
    double value =
        start.largest(
            product(proof, perDistance, perDistance),
            2 * product(proof, perDistance, perSlope),
            product(proof, perSlope, perSlope),
            Arrays.stream(proof.values()).sum());
    return value * setting.smoothness() / proof.weight();
  }

  private static double product(Proof proof, double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      for (int j = 0; j < right.length; j++) {
        sum += left[i] * proof.matrix()[i][j] * right[j];
      }
    }
    return sum;
  }
}
