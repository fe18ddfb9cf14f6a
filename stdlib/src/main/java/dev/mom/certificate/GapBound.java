package dev.mom.certificate;

import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.Proof;
import dev.mom.certificate.check.ProofAssumptions;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * Chernoff's bound on the mean of the measure over x[0]..x[steps], from a proof of the gain. V is
 * quadratic in the latest error, so each step's exponential moment is at most a Gaussian integral.
 * V at step 0 is taken as if errors that cancel the gradient had always held the method at x[0].
 *
 * @param rest the method's state at rest at x = 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
record GapBound(
    ProofAssumptions setting,
    double[] rest,
    SubGaussian noise,
    StartDistance start,
    long steps,
    double zeta) {
  /**
   * A proof of a larger gain can have a smaller Lyapunov function V and a smaller response to
   * noise. These multiples of the least gain are tried.
   */
  private static final double[] GAIN_FACTORS = {1.001, 1.1, 1.5, 2, 4, 20, 1000};

  /** Covers the rounding in the few sums and logarithms here. */
  static final double ROUNDING = 1 + 1e-9;

  GapBound {
    if (!(zeta > 0 && zeta < 1)) {
      throw Refusal.ofArgument("zeta", "`zeta` must be above 0 and below 1");
    }
  }

  /** The best bound from the proof of the least gain, and from proofs made for this purpose. */
  double best(Bound least, Prover prover, Budget budget) {
    double best = from(least);
    double[][] prices = prices(least.proof());
    double valuePrice = start.typical(0, 0, 0, 1);
    for (double factor : GAIN_FACTORS) {
      Optional<Bound> gain = prover.cheapest(factor * least.value(), prices, valuePrice, budget);
      best = gain.isPresent() ? Math.min(best, from(gain.get())) : best;
    }
    return best;
  }

  /** About what each entry of V's matrix adds to the bound, up to a common factor. */
  private double[][] prices(Proof like) {
    double[] r = perDistance(like);
    double[] u = perSlope(like);
    double[][] prices = new double[r.length][r.length];
    for (int i = 0; i < r.length; i++) {
      for (int j = 0; j < r.length; j++) {
        prices[i][j] = start.typical(r[i] * r[j], r[i] * u[j] + u[i] * r[j], u[i] * u[j], 0);
      }
    }
    double deviation = Math.sqrt(steps * noise.dim() * noise.variance()) / setting.smoothness();
    prices[r.length - 1][r.length - 1] += deviation * deviation;
    return prices;
  }

  private double from(Bound gain) {
    Proof proof = gain.proof();
    double[] r = perDistance(proof);
    double[] u = perSlope(proof);
    double initial =
        start.largest(
            product(proof, r, r),
            2 * product(proof, r, u),
            product(proof, u, u),
            Arrays.stream(proof.values()).sum());
    double response =
        proof.matrix()[r.length - 1][r.length - 1] / (proof.weight() * setting.boundUnit());
    double sum =
        initial * StrictMath.pow(setting.smoothness(), setting.measure().powerOfL) / proof.weight()
            + fromErrors(gain.value(), response);
    // A start or a noise so large that the sum overflows has no finite bound.
    return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : ROUNDING * sum / (steps + 1.0);
  }

  /**
   * The part of the measure's sum that the errors add. It minimizes over Chernoff's parameter, as a
   * share of the largest one allowed. Any share gives a valid bound, so the search need not be
   * exact.
   */
  private double fromErrors(double gain, double response) {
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
        .optimize(bound, GoalType.MINIMIZE, new SearchInterval(-30, 14), MaxEval.unlimited())
        .getValue();
  }

  /** V's arguments at step 0, for each unit of x[0] - x*. */
  private double[] perDistance(Proof proof) {
    double[] arguments = new double[proof.matrix().length];
    for (int i = 0; i < rest.length; i++) {
      for (int j = 0; j < rest.length; j++) {
        arguments[i] += proof.basis()[i][j] * rest[j];
      }
    }
    double q = setting.mu() / setting.smoothness();
    Arrays.fill(arguments, rest.length + proof.memory(), arguments.length, -q);
    return arguments;
  }

  /** V's arguments at step 0, for each unit of the slope there. */
  private double[] perSlope(Proof proof) {
    double[] arguments = new double[proof.matrix().length];
    int firstError = rest.length + proof.memory();
    Arrays.fill(arguments, rest.length, firstError, 1);
    Arrays.fill(arguments, firstError, arguments.length, setting.mu() / setting.smoothness() - 1);
    return arguments;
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
