package dev.mom.analysis.tail;

import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;

/**
 * P(S >= level), measured on paths that are tilted until the level is their mean, and reweighted.
 *
 * @param bound Chernoff's, which is certain
 */
public record TailEstimate(double probability, double stderr, double bound) {
  /** The paths that share a random stream and a thread. */
  private static final int BLOCK = 256;

  /** The result is the same on any number of threads. */
  public static TailEstimate of(
      FiniteHorizon horizon, double level, int paths, long seed, Budget budget) {
    double t = Chernoff.tilt(tilt -> horizon.cumulant(tilt, budget), level);
    double bound = t == 0 ? 1 : Math.exp(horizon.cumulant(t, budget) - t * level);
    List<TiltedChain> chains =
        horizon.chains.stream()
            .map(chain -> new TiltedChain(chain, horizon.steps, t, budget))
            .toList();
    long firstStream = new SplittableRandom(seed).nextLong();
    int blocks = (paths - 1) / BLOCK + 1;
    // The sums of the weights and of their squares, in units of the bound.
    double[] totals = new double[2];
    ParallelTasks.runInOrder(
        budget.threads(),
        blocks,
        () ->
            block -> {
              ContinuousSampler normal =
                  ZigguratSampler.NormalizedGaussian.of(
                      RandomSource.XO_SHI_RO_256_PP.create(firstStream + block));
              double[] sums = new double[Math.min(BLOCK, paths - block * BLOCK)];
              chains.forEach(chain -> chain.addTo(sums, normal, budget));
              return () -> {
                for (double sum : sums) {
                  double weight = sum < level ? 0 : t == 0 ? 1 : Math.exp(t * (level - sum));
                  totals[0] += weight;
                  totals[1] += weight * weight;
                }
                budget.progress("tail_probability", (block + 1.0) / blocks);
              };
            });
    double mean = totals[0] / paths;
    double variance = Math.max(0, totals[1] / paths - mean * mean) / (paths - 1);
    return new TailEstimate(bound * mean, bound * Math.sqrt(variance), bound);
  }
}
