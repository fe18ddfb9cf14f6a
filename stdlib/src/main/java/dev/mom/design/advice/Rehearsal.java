package dev.mom.design.advice;

import dev.mom.linalg.Vectors;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.Experiment;
import dev.mom.simulation.Run;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;

/** A few simulated runs of a tuning: their mean last f, infinite if one diverged, and its error. */
public record Rehearsal(long steps, double last, double stderr) {
  public static final int RUNS = 12;

  /** Divergence shows early, and longer runs would keep the user waiting. */
  private static final long MOST_STEPS = 10_000;

  static Rehearsal of(Problem problem, Tuning tuning, Noise noise, long steps, Budget budget) {
    Run.Options options =
        new Run.Options(Math.min(steps, MOST_STEPS), OptionalDouble.empty(), false);
    double[] ends = new double[RUNS];
    Budget each = budget.withThreads(1);
    ParallelTasks.run(
        budget.threads(),
        RUNS,
        () ->
            seed -> {
              Run run = Run.of(new Experiment(problem, tuning, noise, seed), options, each);
              ends[seed] = run.status() == Run.Status.DIVERGED ? Double.NaN : run.f();
            });
    double mean = StatUtils.mean(ends);
    if (Double.isNaN(mean)) {
      return new Rehearsal(options.steps(), Double.POSITIVE_INFINITY, 0);
    }
    double spread = Vectors.norm(Arrays.stream(ends).map(end -> end - mean).toArray());
    return new Rehearsal(options.steps(), mean, spread / Math.sqrt(RUNS * (RUNS - 1.0)));
  }

  boolean clearlyBeats(Rehearsal other) {
    return last + 2 * Math.hypot(stderr, other.stderr) < other.last;
  }
}
