package dev.mom.design.tune;

import dev.mom.analysis.NoisyAnalysis;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.TrialRuns;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;

/**
 * The step size at which a method stops working, coming from below.
 *
 * @param exact true if this is the edge of mean-square stability, and false if it is the largest
 *     step size at which every one of some runs ended below f at the start
 */
public record LargestStep(double stepSize, boolean exact) {
  private static final int PATHS = 8;

  /** The relative width to which the edge is narrowed. Runs differ by more than a per cent. */
  private static final double EXACT_WIDTH = 1e-7;

  private static final double MEASURED_WIDTH = 0.01;

  /** The search looks this many factors of 2 to either side of its first guess. */
  private static final int MOST_DOUBLINGS = 50;

  /**
   * Finds the edge by analysis where there is one, and else by runs of some steps.
   *
   * @param method gives the tuning of a step size, or none if it refuses that size
   */
  public static LargestStep of(
      Problem problem,
      DoubleFunction<Optional<Tuning>> method,
      Noise noise,
      long steps,
      long seed,
      Budget budget) {
    TrialRuns runs =
        new TrialRuns(problem, noise, steps, seed, problem::objective, Optional.empty(), budget);
    double guess = usualStep(problem, budget);
    try {
      Predicate<Tuning> stable =
          tuning ->
              NoisyAnalysis.of(problem, tuning, () -> "the method", noise, budget).isStable(budget);
      return new LargestStep(edge(method, stable, guess, EXACT_WIDTH), true);
    } catch (Refusal noExactAnswer) {
      double start = runs.startingValue();
      Predicate<Tuning> descends =
          tuning ->
              runs.paths(0, runs.isRandom(tuning) ? PATHS : 1).stream()
                  .allMatch(
                      path -> runs.score(List.of(tuning), List.of(path)).get(0).mean() < start);
      return new LargestStep(edge(method, descends, guess, MEASURED_WIDTH), false);
    }
  }

  /** A step size of the right order: 1 / L, or what suits a network of standardized inputs. */
  static double usualStep(Problem problem, Budget budget) {
    double smoothness = problem.smoothness(budget).orElse(0);
    return smoothness > 0 ? 1 / smoothness : 0.1;
  }

  private static double edge(
      DoubleFunction<Optional<Tuning>> method,
      Predicate<Tuning> works,
      double guess,
      double width) {
    double low = guess;
    for (int i = 0; method.apply(low).filter(works).isEmpty(); i++, low /= 2) {
      if (i == MOST_DOUBLINGS) {
        throw Refusal.ofArgument(
            "method",
            "the method ends below f at the start for no step size",
            "its first parameter must be the step size, and the start must not be a minimizer");
      }
    }
    for (int i = 0; method.apply(2 * low).filter(works).isPresent(); i++, low *= 2) {
      if (i == MOST_DOUBLINGS) {
        return Double.POSITIVE_INFINITY;
      }
    }
    double high = 2 * low;
    while (high > low * (1 + width)) {
      double middle = low * Math.sqrt(high / low);
      if (method.apply(middle).filter(works).isPresent()) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
