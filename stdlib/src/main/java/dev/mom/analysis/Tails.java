package dev.mom.analysis;

import dev.mom.analysis.moment.SquaredNormals;
import dev.mom.analysis.tail.Chernoff;
import dev.mom.analysis.tail.FiniteHorizon;
import dev.mom.analysis.tail.TailEstimate;
import dev.mom.noise.Noise;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;

/** How unlikely a large f - f* is, for a linear tuning on a quadratic under Gaussian noise. */
public final class Tails {
  private static final double INFINITE = Double.POSITIVE_INFINITY;

  private final NoisyAnalysis analysis;
  private final Noise noise;
  private final double variance;

  /** Refuses noise that is not Gaussian. */
  public Tails(NoisyAnalysis analysis) {
    this.analysis = analysis;
    noise = analysis.noise();
    double sum = 0;
    for (Noise.Gaussian gaussian : noise.gaussianTerms().orElseThrow(Tails::notGaussian)) {
      sum += gaussian.variance();
    }
    variance = sum;
  }

  private static Refusal notGaussian() {
    return Refusal.ofArgument(
        "noise",
        "the tails are known exactly only under Gaussian noise",
        "`simulate` shows the spread of the gap under any noise");
  }

  private static void requireZeta(double zeta) {
    if (!(zeta > 0 && zeta < 1)) {
      throw Refusal.ofArgument(
          "zeta",
          "`zeta` must be above 0 and below 1",
          "it is the probability of failure: 0.05 gives 95% confidence");
    }
  }

  private boolean isStable(Budget budget) {
    return analysis.exact(budget).isStable();
  }

  /** I(level): the mean of f - f* over K steps reaches the level with a chance of exp(-K I). */
  public double rate(double level, Budget budget) {
    Refusal.requireNotNegative("level", level);
    double wall = analysis.wall(budget);
    if (level <= analysis.meanGap(budget)) {
      return 0;
    }
    return variance == 0
        ? INFINITE
        : Chernoff.conjugate(theta -> analysis.risk(theta, budget), wall, level) / (2 * variance);
  }

  /** The entropic risk of one stationary iterate, which is the mean gap at 0. */
  public double entropicRisk(double theta, Budget budget) {
    NoisyAnalysis.requireTheta(theta);
    double each = variance / analysis.problem().unknowns();
    return isStable(budget) ? iterate(budget).risk(each == 0 ? 0 : theta / (2 * each)) : INFINITE;
  }

  /** A level that one stationary iterate's f - f* passes with probability at most zeta. */
  public double valueAtRisk(double zeta, Budget budget) {
    requireZeta(zeta);
    if (!isStable(budget)) {
      return INFINITE;
    }
    SquaredNormals law = iterate(budget);
    return Chernoff.bound(
        t -> {
          budget.poll();
          return t * law.risk(t);
        },
        law.risk(0),
        zeta);
  }

  private SquaredNormals iterate(Budget budget) {
    return analysis.setting(budget).noise().splits()
        ? analysis.stationary(budget).iterate()
        : horizon(Long.MAX_VALUE, budget).lastIterate(budget);
  }

  private FiniteHorizon horizon(long steps, Budget budget) {
    return new FiniteHorizon(
        analysis.setting(budget), noise, analysis.exact(budget).linear(budget), steps, budget);
  }

  /** A bound on the mean of f - f* over x[0]..x[steps] that fails with probability at most zeta. */
  public double gapBound(long steps, double zeta, Budget budget) {
    requireZeta(zeta);
    if (!isStable(budget)) {
      return INFINITE;
    }
    FiniteHorizon horizon = horizon(steps, budget);
    double typical = horizon.startingGap() + steps * analysis.meanGap(budget);
    return Chernoff.bound(t -> horizon.cumulant(t, budget), typical, zeta) / (steps + 1.0);
  }

  /** The probability that the mean of f - f* over x[0]..x[steps] is at least the level. */
  public TailEstimate probability(long steps, double level, int paths, long seed, Budget budget) {
    Refusal.requireNotNegative("level", level);
    if (paths < 2) {
      throw Refusal.ofArgument("paths", "`paths` must be at least 2");
    }
    return TailEstimate.of(horizon(steps, budget), level * (steps + 1.0), paths, seed, budget);
  }
}
