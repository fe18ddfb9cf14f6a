package dev.mom.design.tune;

import dev.mom.graph.Node;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.TrialRuns;
import dev.mom.simulation.TrialRuns.Checkpoint;
import dev.mom.simulation.TrialScore;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Measures how many steps a method needs to bring the mean of f, or of its gap, down to a target,
 * at the step size that does so soonest.
 */
public final class StepsToTarget {
  /**
   * How one step size fared.
   *
   * @param steps where the mean passed the target, or infinity if it did not
   * @param last the mean at the last step, which ranks those that did not
   */
  public record Arrival(double stepSize, double steps, double last) {}

  private static final Comparator<Arrival> SOONEST =
      Comparator.comparingDouble(Arrival::steps).thenComparingDouble(Arrival::last);

  /** The search takes few paths. Its winner is measured on fresh ones, which luck did not pick. */
  private static final int SEARCH_PATHS = 4;

  private static final int FRESH_PATHS = 32;

  /** The first runs are this long, and each later round is four times as long. */
  private static final int FIRST_STEPS = 32;

  /** The mean is read at steps that are this factor apart, and interpolated between them. */
  private static final double CHECKPOINT_SPACING = 1.25;

  /** A winner that misses the target on fresh paths is tried with this many smaller step sizes. */
  private static final int RETRIES = 3;

  private final Problem problem;
  private final DoubleFunction<Optional<Tuning>> method;
  private final UnaryOperator<Node> value;
  private final double target;
  private final long mostSteps;
  private final long seed;
  private final Budget budget;

  /**
   * Prepares the measurements.
   *
   * @param method gives the tuning of a step size, or none if it refuses that size
   * @param value f or its gap at a point
   */
  public StepsToTarget(
      Problem problem,
      DoubleFunction<Optional<Tuning>> method,
      UnaryOperator<Node> value,
      double target,
      long mostSteps,
      long seed,
      Budget budget) {
    this.problem = problem;
    this.method = method;
    this.value = value;
    this.target = target;
    this.mostSteps = mostSteps;
    this.seed = seed;
    this.budget = budget;
    if (!(runs(Noise.none(), mostSteps).startingValue() > target)) {
      throw new Refusal("the start already meets the target", "give a lower one");
    }
  }

  /** The best step size and its steps, or none if no step size reaches the target in time. */
  public Optional<Arrival> under(Noise noise) {
    double usual = LargestStep.usualStep(problem, budget);
    for (long steps = Math.min(FIRST_STEPS, mostSteps); ; steps = Math.min(4 * steps, mostSteps)) {
      TrialRuns runs = runs(noise, steps);
      Arrival rough = roughly(runs, usual);
      Arrival best = best(runs, ladder(rough.stepSize(), Math.sqrt(2), -4, 4), 0, SEARCH_PATHS);
      if (Double.isFinite(best.steps())) {
        return confirmed(best, noise);
      } else if (steps == mostSteps) {
        return Optional.empty();
      }
    }
  }

  /**
   * The best of step sizes from about 1e-6 to 1e3 times the usual one. The ladder goes on while its
   * top is best, since the step of a method such as Adam has nothing to do with 1 / L.
   */
  private Arrival roughly(TrialRuns runs, double usual) {
    double[] sizes = ladder(usual, 4, -10, 6);
    Arrival best = best(runs, sizes, 0, SEARCH_PATHS);
    while (best.stepSize() == sizes[sizes.length - 1]) {
      sizes = ladder(best.stepSize(), 4, 0, 8);
      best = best(runs, sizes, 0, SEARCH_PATHS);
    }
    return best;
  }

  private Optional<Arrival> confirmed(Arrival best, Noise noise) {
    for (int i = 0; i <= RETRIES; i++) {
      long steps = Math.min(mostSteps, (long) best.steps() << (i + 1));
      double[] size = {best.stepSize() / Math.pow(2, i / 2.0)};
      Arrival fresh = best(runs(noise, steps), size, SEARCH_PATHS, FRESH_PATHS);
      if (Double.isFinite(fresh.steps())) {
        return Optional.of(fresh);
      }
    }
    return Optional.empty();
  }

  private TrialRuns runs(Noise noise, long steps) {
    return new TrialRuns(problem, noise, steps, seed, value, Optional.empty(), budget);
  }

  private static double[] ladder(double middle, double factor, int from, int to) {
    return IntStream.range(from, to).mapToDouble(i -> middle * Math.pow(factor, i)).toArray();
  }

  private Arrival best(TrialRuns runs, double[] wanted, int firstPath, int paths) {
    double[] sizes = Arrays.stream(wanted).filter(it -> method.apply(it).isPresent()).toArray();
    List<Tuning> tunings =
        Arrays.stream(sizes).mapToObj(method).map(Optional::orElseThrow).toList();
    List<Checkpoint> stops = checkpoints(runs.steps());
    double[][] means = new double[sizes.length][stops.size()];
    for (TrialRuns.Path path : runs.paths(firstPath, paths)) {
      List<TrialScore> scores = runs.score(tunings, List.of(path), stops);
      for (int i = 0; i < sizes.length; i++) {
        TrialScore score = scores.get(i);
        for (int at = 0; at < stops.size(); at++) {
          means[i][at] +=
              score.finished() ? score.progress().get(at) / paths : Double.POSITIVE_INFINITY;
        }
      }
    }
    return IntStream.range(0, sizes.length)
        .mapToObj(i -> new Arrival(sizes[i], arrival(stops, means[i]), means[i][stops.size() - 1]))
        .min(SOONEST)
        .orElse(new Arrival(wanted[0], Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY));
  }

  private static List<Checkpoint> checkpoints(long steps) {
    return IntStream.iterate(0, i -> Math.pow(CHECKPOINT_SPACING, i - 1) < steps, i -> i + 1)
        .mapToLong(i -> Math.min(steps, Math.round(Math.pow(CHECKPOINT_SPACING, i))))
        .distinct()
        .mapToObj(step -> new Checkpoint(step, Double.POSITIVE_INFINITY))
        .toList();
  }

  /** The step from which on the mean stays at the target or below. A passing dip does not count. */
  private double arrival(List<Checkpoint> stops, double[] means) {
    int first = means.length;
    while (first > 0 && means[first - 1] <= target) {
      first--;
    }
    if (first == 0 || first == means.length) {
      return first == 0 ? stops.get(0).step() : Double.POSITIVE_INFINITY;
    }
    double before = means[first - 1];
    double after = means[first];
    // A positive mean falls about geometrically.
    double share =
        after > 0
            ? Math.log(before / target) / Math.log(before / after)
            : (before - target) / (before - after);
    long from = stops.get(first - 1).step();
    return from + Math.ceil(share * (stops.get(first).step() - from));
  }
}
