package dev.mom.design.advice;

import dev.mom.analysis.NoisyAnalysis;
import dev.mom.design.advice.Advice.Outlook;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Quadratic;
import dev.mom.problem.RowProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Scores constant tunings on a quadratic by their exact expected gap. */
record ExactEstimator(Quadratic problem, Noise noise, long steps, Budget budget)
    implements GapEstimator {
  /** What one squaring of a mode's step costs in 32 digits, and one step of a pair's moments. */
  private static final double WORK_PER_SQUARING = 3000;

  private static final double WORK_PER_PAIR = 200;

  /** Finding the modes of a larger matrix takes seconds. */
  private static final int MOST_DENSE_UNKNOWNS = 1000;

  /** Infinite where the analysis has no answer, or the modes are too costly to find. */
  @Override
  public double cost() {
    boolean known =
        noise.terms().stream()
            .allMatch(term -> term.isMultiplicative() || term.matchingGaussian().isPresent());
    if (!known || (!problem.isDiagonal() && problem.unknowns() > MOST_DENSE_UNKNOWNS)) {
      return Double.POSITIVE_INFINITY;
    }
    double unknowns = (double) problem.unknowns();
    if (problem instanceof RowProblem data
        && noise.terms().stream().anyMatch(term -> term.rowVariance() > 0)) {
      // A step passes over the rows unless its moments are a combination of those seen before.
      double pairs = unknowns * (unknowns + 1) / 2;
      return pairs
          * (Math.min((double) steps, pairs) * (data.rows() + steps) + WORK_PER_PAIR * steps);
    }
    double modes = problem.spectrum(budget).size();
    return noise.terms().stream().anyMatch(NoiseTerm::isMultiplicative)
        ? WORK_PER_PAIR * modes * steps
        : WORK_PER_SQUARING * modes * 2 * Math.log(2.0 * steps);
  }

  @Override
  public boolean isNoisy() {
    return false;
  }

  @Override
  public double[] scores(List<Tuning> tunings, int paths) {
    return tunings.stream().mapToDouble(this::gap).toArray();
  }

  @Override
  public Optional<Outlook> outlook(Tuning tuning, int paths) {
    return Optional.of(gap(tuning))
        .filter(Double::isFinite)
        .map(gap -> new Outlook(gap, true, 0, 0, Optional.empty()));
  }

  /** Refuses a problem or a noise that cannot be analysed even with this plain tuning. */
  ExactEstimator testedWith(Tuning plain) {
    analysis(plain).expectedGap(1, budget);
    return this;
  }

  private double gap(Tuning tuning) {
    budget.poll();
    try {
      double gap = analysis(tuning).expectedGap(steps, budget);
      return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
    } catch (Refusal refusal) {
      // Some tunings are analysed coordinate by coordinate, and there may be too many.
      return Double.POSITIVE_INFINITY;
    }
  }

  /** Infinite for an unstable tuning, and empty where there is no long run, as mu is 0. */
  OptionalDouble loopGain(Tuning tuning) {
    try {
      NoisyAnalysis analysis = analysis(tuning);
      return OptionalDouble.of(
          analysis.exact(budget).isStable() ? analysis.loopGain(budget) : Double.POSITIVE_INFINITY);
    } catch (Refusal noLongRun) {
      return OptionalDouble.empty();
    }
  }

  private NoisyAnalysis analysis(Tuning tuning) {
    return NoisyAnalysis.of(problem, tuning, () -> "the tuning", noise, budget);
  }
}
