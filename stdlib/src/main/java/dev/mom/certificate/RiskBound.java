package dev.mom.certificate;

import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.Proof;
import dev.mom.certificate.check.ProofAssumptions;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Optional;

/**
 * A bound on the risk R(theta), the limit of 2 sigma^2 / (theta K) log E exp(theta S / (2
 * sigma^2)), from a proof of the gain. As in {@link GapBound}, each step's exponential moment is at
 * most a Gaussian integral.
 */
record RiskBound(ProofAssumptions setting, SubGaussian noise) {
  /** The least gain whose proof has room for rounding, relative to the least of all. */
  private static final double LEAST_FACTOR = 1.0001;

  /**
   * A proof of a larger gain can have a smaller response to noise. So many are tried, in equal
   * ratios up to the largest that theta allows.
   */
  private static final int GAINS_TRIED = 6;

  /** The response has all but stopped falling at this multiple of the least gain. */
  private static final double LARGEST_FACTOR = 1e4;

  /** The theta up to which a proof of this gain bounds the risk, rounded down. */
  double wall(double gain) {
    return noise.evenDimensions() / gain / GapBound.ROUNDING;
  }

  /** The best bound from the proof of the least gain, and from proofs made for this purpose. */
  double at(double theta, Bound least, Prover prover, Budget budget) {
    Refusal.requireNotNegative("theta", theta);
    double best = from(theta, least);
    int order = least.proof().matrix().length;
    double[][] prices = new double[order][order];
    prices[order - 1][order - 1] = 1;
    double room = Math.min(LARGEST_FACTOR, wall(least.value()) / theta / LEAST_FACTOR);
    for (int i = 1; i <= GAINS_TRIED && room > LEAST_FACTOR; i++) {
      // With a bias the best gain is near the least, so the trials crowd there.
      double share = (double) i / GAINS_TRIED;
      double gain = least.value() * StrictMath.pow(room, share * share * share);
      Optional<Bound> found = prover.cheapest(gain, prices, 0, budget);
      best = found.isPresent() ? Math.min(best, from(theta, found.get())) : best;
    }
    return best;
  }

  private double from(double theta, Bound gain) {
    if (theta > wall(gain.value())) {
      return Double.POSITIVE_INFINITY;
    }
    Proof proof = gain.proof();
    int last = proof.matrix().length - 1;
    double response = proof.matrix()[last][last] / (proof.weight() * setting.boundUnit());
    // Taking theta a little larger covers the rounding of the differences from 1 below.
    double tilt = theta / noise.evenDimensions() * (1 + 0x1p-48);
    double load = tilt * response;
    double growth = load == 0 ? 1 : -StrictMath.log1p(-load) / load;
    double drift = gain.value() * noise.bias() * noise.bias() / (1 - tilt * gain.value());
    return GapBound.ROUNDING * (noise.dim() * noise.variance() * response * growth + drift);
  }
}
