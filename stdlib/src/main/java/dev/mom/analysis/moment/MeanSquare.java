package dev.mom.analysis.moment;

import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.gain.RationalGain;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.Root;
import dev.mom.analysis.wide.Routh;
import dev.mom.noise.Noise;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.solvers.BrentSolver;

/** Stability, rate and mean gap in mean square, under noise that grows with the point's error. */
public final class MeanSquare {
  private static final int POINT = 1;
  private static final double RATE_ACCURACY = 1e-13;

  /** Stands in for a rate of 0, by which sums cannot be discounted. */
  private static final double LEAST_RATE = 1e-9;

  private static final int MOST_EVALUATIONS = 200;

  private final ModalProblem setting;
  private final ModeResponse dynamics;
  private final MultiplicativeNoise feedback;
  private final TransferFunctions[] transfers;
  private final Map<Double, Double> gains = new ConcurrentHashMap<>();

  public MeanSquare(ModalProblem setting, ModeResponse dynamics, Noise noise, Budget budget) {
    requireOneGradient(dynamics.transfer(0).inputs());
    this.setting = setting;
    this.dynamics = dynamics;
    feedback = new MultiplicativeNoise(setting, noise, !setting.noise().isIsotropic(), budget);
    double[] eigenvalues = feedback.eigenvalues;
    transfers = new TransferFunctions[eigenvalues.length];
    for (int i = 0; i < transfers.length; i++) {
      budget.poll();
      boolean repeated = i > 0 && eigenvalues[i] == eigenvalues[i - 1];
      transfers[i] = repeated ? transfers[i - 1] : dynamics.transfer(eigenvalues[i]);
    }
  }

  static void requireOneGradient(int calls) {
    if (calls > 1) {
      throw new Refusal(
          "exact analysis under minibatch or relative noise takes methods with one `grad` a step",
          "`simulate` works for any method");
    }
  }

  /** For each pair, the sum over k of the two impulse responses' product, over rate^(2 k). */
  private double[] responses(double rate, Budget budget) {
    int order = transfers[0].denominator().degree();
    Polynomial[] zeros = new Polynomial[transfers.length];
    Polynomial[] poles = new Polynomial[transfers.length];
    TwoPoles[] simple = new TwoPoles[transfers.length];
    for (int i = 0; i < transfers.length; i++) {
      budget.poll();
      Polynomial toPoint = transfers[i].numerator(POINT, 0).times(feedback.eigenvalues[i]);
      zeros[i] = toPoint.stretched(rate).bilinear(order);
      poles[i] = transfers[i].denominator().stretched(rate).bilinear(order);
      simple[i] = TwoPoles.of(zeros[i], poles[i]);
    }
    double[] sums = new double[feedback.first.length];
    for (int pair = 0; pair < sums.length; pair++) {
      int i = feedback.first[pair];
      int j = feedback.second[pair];
      if (order == 2) {
        sums[pair] = simple[i].dot(simple[j]);
        continue;
      }
      budget.poll();
      if (i == j) {
        sums[pair] = new Routh(poles[i]).mean(zeros[i].squaredOnAxis());
      } else {
        Polynomial product = zeros[i].times(poles[j]).timesConjugate(zeros[j].times(poles[i]));
        sums[pair] = new Routh(poles[i].times(poles[j])).mean(product.realOnAxis());
      }
    }
    return sums;
  }

  private UnaryOperator<double[]> loop(double[] responses, Budget budget) {
    return moments -> times(responses, feedback.covariance(moments, null, budget));
  }

  private static double[] times(double[] a, double[] b) {
    double[] product = new double[a.length];
    Arrays.setAll(product, i -> a[i] * b[i]);
    return product;
  }

  /** How much a round from the point to the noise and back multiplies discounted moments. */
  private double loopGain(double rate, Budget budget) {
    double[] identity = new double[feedback.first.length];
    Arrays.fill(identity, 0, transfers.length, 1);
    Double known = gains.get(rate);
    if (known == null) {
      known = new Arnoldi(loop(responses(rate, budget), budget), identity).spectralRadius();
      gains.put(rate, known);
    }
    return known;
  }

  /** The gain with no discount, for a tuning that is stable with exact gradients. */
  public double loopGain(Budget budget) {
    return loopGain(1, budget);
  }

  /** For a tuning that is stable with exact gradients. */
  public boolean isStable(Budget budget) {
    return loopGain(budget) < 1 - RATE_ACCURACY;
  }

  /**
   * The root of the second moments' spectral radius: the discount at which the loop's gain is 1. It
   * is empty where the noise leaves the rate of exact gradients unchanged.
   */
  public OptionalDouble rate(boolean stable, Budget budget) {
    double exact = 0;
    for (TransferFunctions transfer : transfers) {
      budget.poll();
      for (Root root : Root.allOf(transfer.denominator())) {
        exact = Math.max(exact, root.modulus());
      }
    }
    double low = Math.max(stable ? LEAST_RATE : 1, exact * (1 + RATE_ACCURACY));
    double atLow = loopGain(low, budget);
    if (!stable && Double.isNaN(atLow)) {
      // The second moments overflow within a step.
      return OptionalDouble.of(Double.POSITIVE_INFINITY);
    }
    if (!(atLow > 1)) {
      return stable || exact >= 1 ? OptionalDouble.empty() : OptionalDouble.of(1);
    }
    double high = stable ? 1 : 2 * low;
    while (!stable && loopGain(high, budget) > 1) {
      low = high;
      high *= 2;
    }
    return OptionalDouble.of(
        new BrentSolver(RATE_ACCURACY, 0, 0)
            .solve(MOST_EVALUATIONS, rate -> 1 / loopGain(rate, budget) - 1, low, high));
  }

  /** What this noise adds to the mean gap under the additive terms, for a stable tuning. */
  public double addedGap(Budget budget) {
    ModalNoise additive = setting.noise();
    if (feedback.first.length > transfers.length && additive.couplesOverTime()) {
      throw new Refusal(
          "the gap has no exact formula under minibatches plus a covariance with a correlation",
          "`simulate` measures it");
    }
    double[] eigenvalues = feedback.eigenvalues;
    double[] mean = restingPoint(budget);
    double[] responses = responses(1, budget);
    double[] source =
        times(responses, feedback.covariance(new double[responses.length], mean, budget));
    for (int pair = 0; pair < source.length; pair++) {
      source[pair] += mean[feedback.first[pair]] * mean[feedback.second[pair]];
    }
    for (int pair = mean.length; pair < source.length; pair++) {
      source[pair] += responses[pair] * feedback.additive(additive, pair);
    }
    for (int i = 0; i < mean.length && additive.variance() > 0; i++) {
      RationalGain gain = RationalGain.of(transfers[i], POINT, eigenvalues[i]);
      source[i] +=
          2.0
              * feedback.counts[i]
              * gain.colored(additive.variances(i), additive.correlations()).mean();
    }
    double[] moments = new Arnoldi(loop(responses, budget), source).fixedPoint();
    double[] covariance = feedback.covariance(moments, mean, budget);
    double gap = 0;
    for (int i = 0; i < mean.length; i++) {
      gap +=
          eigenvalues[i] * dynamics.gain(eigenvalues[i], setting.measure()).mean() * covariance[i];
    }
    return gap;
  }

  /**
   * The point's mean error. For a counted eigenvalue it is the length of its coordinates' errors.
   */
  private double[] restingPoint(Budget budget) {
    double[] mean = new double[transfers.length];
    if (!setting.noise().isBiased()
        && IntStream.range(0, mean.length)
            .allMatch(i -> transfers[i].restingError(POINT, feedback.eigenvalues[i], 1, 0) == 0)) {
      return mean;
    }
    double[] minimizer = setting.minimizer(budget);
    for (int i = 0, at = 0; i < mean.length; i++) {
      budget.poll();
      double eigenvalue = feedback.eigenvalues[i];
      double perMinimizer = transfers[i].restingError(POINT, eigenvalue, 1, 0);
      double perBias = transfers[i].restingError(POINT, eigenvalue, 0, 1);
      for (long copy = 0; copy < feedback.counts[i]; copy++, at++) {
        double error =
            Math.sqrt(eigenvalue)
                * (perMinimizer * minimizer[at] + perBias * setting.noise().bias(at));
        mean[i] = copy == 0 ? error : Math.hypot(mean[i], error);
      }
    }
    return mean;
  }
}
