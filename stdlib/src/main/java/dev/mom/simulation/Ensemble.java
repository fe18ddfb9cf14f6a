package dev.mom.simulation;

import dev.mom.problem.ErrorMeasure;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * Many paths of an experiment, summarized. If any path diverged, the means are infinite.
 *
 * @param measure what takes the place of f - f* here
 * @param meanGap the mean of f - f* over the paths and the steps after the burn-in, if f* is known
 * @param meanF the same mean of f, or NaN under another measure
 * @param stderr the standard error of those means, if there is more than one path
 * @param trace gives the mean and the quantiles over the paths, step by step, of f - f* or else of
 *     f. It runs the paths again, unless they call foreign code
 */
public record Ensemble(
    ErrorMeasure measure,
    OptionalDouble meanGap,
    double meanF,
    OptionalDouble stderr,
    int diverged,
    Function<Budget, Trace> trace) {

  /** How much to simulate. The means are over x[burnIn + 1] to x[steps]. */
  public record Options(long steps, int paths, long burnIn, ErrorMeasure measure) {
    public Options(long steps, int paths, long burnIn) {
      this(steps, paths, burnIn, ErrorMeasure.GAP);
    }

    public Options {
      if (paths < 1) {
        throw Refusal.ofArgument("paths", "`paths` must be at least 1");
      }
      if (steps < 1) {
        throw Refusal.ofArgument("steps", "`steps` must be at least 1");
      }
      if (burnIn < 0 || burnIn >= steps) {
        throw Refusal.ofArgument(
            "burn_in",
            "a burn-in of " + burnIn + " leaves none of the " + steps + " steps to average");
      }
    }
  }

  /** Simulates the paths. The result is the same on any number of threads. */
  public static Ensemble of(Experiment experiment, Options options, Budget budget) {
    return new Simulator(experiment, options, budget).summarize(budget);
  }
}
