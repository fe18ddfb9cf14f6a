package dev.mom.design.advice;

import dev.mom.analysis.Analysis;
import dev.mom.design.advice.Prospect.Basis;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.RowProblem;
import dev.mom.problem.SmoothClass;
import dev.mom.simulation.Ensemble;
import dev.mom.simulation.Experiment;
import dev.mom.simulation.Run;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Finds what a chosen tuning really gives, where that is quick. The forecast ranks tunings well,
 * but on badly scaled data its figure can be a third too low.
 */
record Appraiser(Problem problem, Noise noise, Forecast forecast, Budget budget) {
  /** Operations that take some tenths of a second. */
  private static final double MOST_WORK = 5e8;

  /** What one squaring of a mode's step costs in 32 digits, and one step of a pair's moments. */
  private static final double WORK_PER_SQUARING = 3000;

  private static final double WORK_PER_PAIR = 200;

  private static final int MOST_RUNS = 64;

  /** Runs that were made already will do if their mean has this relative error. */
  private static final double CLOSE_ENOUGH = 0.15;

  /** A quadratic given by counts may be far too large to run, or even to plan a run on. */
  private static final int MOST_UNKNOWNS = 100_000;

  /** A difference of two values of f is no finer than this share of them. */
  private static final double ROUNDING = 1e-14;

  /** Not one of the seeds of the runs by which the tuning was chosen. */
  private static final int SEED = Rehearsal.RUNS;

  Prospect of(Option option, Tuning tuning, Optional<Rehearsal> rehearsal) {
    Basis surveyed = problem instanceof Quadratic ? Basis.MODES : Basis.LOCAL_MODEL;
    return exact(tuning)
        .or(() -> measured(tuning, rehearsal))
        .orElse(
            new Prospect(
                option.gap(), forecast.terrain().isSurveyed ? surveyed : Basis.CURVATURES));
  }

  private Optional<Prospect> exact(Tuning tuning) {
    if (!(problem instanceof Quadratic quadratic
        && forecast.terrain().isSurveyed
        && exactWork(quadratic) <= MOST_WORK)) {
      return Optional.empty();
    }
    try {
      double gap =
          Analysis.of(problem, tuning, budget).under(noise).expectedGap(forecast.steps(), budget);
      return Optional.of(new Prospect(gap, Basis.EXACT));
    } catch (Refusal noFormula) {
      return Optional.empty();
    }
  }

  private double exactWork(Quadratic quadratic) {
    double steps = (double) forecast.steps();
    if (!forecast.terrain().feedsBack()) {
      return WORK_PER_SQUARING * quadratic.spectrum(budget).size() * Math.log(2 * steps) * 2;
    }
    double unknowns = (double) quadratic.unknowns();
    if (!forecast.terrain().hasMinibatches()) {
      return WORK_PER_PAIR * unknowns * steps;
    }
    // A step passes over the rows unless its moments are a combination of those seen before.
    double pairs = unknowns * (unknowns + 1) / 2;
    double passes = Math.min(steps, pairs);
    return pairs * (passes * (((RowProblem) problem).rows() + steps) + WORK_PER_PAIR * steps);
  }

  private Optional<Prospect> measured(Tuning tuning, Optional<Rehearsal> rehearsal) {
    boolean runnable =
        problem instanceof Quadratic own
            ? own.unknowns() <= MOST_UNKNOWNS
            : !(problem instanceof SmoothClass);
    OptionalDouble minimum = runnable ? problem.minimum(budget) : OptionalDouble.empty();
    if (minimum.isEmpty()) {
      return Optional.empty();
    }
    double least = minimum.getAsDouble();
    long steps = forecast.steps();
    Optional<Prospect> rehearsed =
        rehearsal
            .filter(runs -> runs.steps() == steps)
            .map(runs -> simulated(runs.last() - least, least, Rehearsal.RUNS, runs.stderr()));
    if (rehearsed.filter(it -> it.stderr() <= CLOSE_ENOUGH * it.gap()).isPresent()) {
      return rehearsed;
    }
    Experiment experiment = new Experiment(problem, tuning, noise, SEED);
    int needed = noise.terms().isEmpty() ? 1 : Rehearsal.RUNS;
    double affordable = MOST_WORK / (Run.stepCost(experiment, budget) * steps);
    if (affordable < needed) {
      return rehearsed;
    }
    int runs = needed == 1 ? 1 : (int) Math.min(affordable, MOST_RUNS);
    Ensemble ensemble =
        Ensemble.of(experiment, new Ensemble.Options(steps, runs, steps - 1), budget);
    return Optional.of(
        simulated(ensemble.meanGap().orElseThrow(), least, runs, ensemble.stderr().orElse(0)));
  }

  private static Prospect simulated(double gap, double minimum, int runs, double stderr) {
    return new Prospect(
        gap > ROUNDING * Math.abs(minimum) ? gap : 0, Basis.SIMULATION, runs, stderr);
  }
}
