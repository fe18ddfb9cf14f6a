package dev.mom.design.tune;

import static dev.mom.design.tune.CubeSearch.GENERATION;

import dev.mom.linalg.Vectors;
import dev.mom.method.Tuning;
import dev.mom.simulation.TrialRuns;
import dev.mom.simulation.TrialScore;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** Searches the unit cube for the point whose tuning's runs end best. */
public final class Tuner {
  /** The spread trials find the right region, and CMA-ES starts with steps of its size. */
  private static final double FIRST_SPREAD = 0.15;

  /** How many of the best trials are run again, as the very best may only have been lucky. */
  private static final int FINALISTS = 3;

  /**
   * One tuning that was tried.
   *
   * @param tuning empty if the method refused the point
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record TriedPoint(double[] point, Optional<Tuning> tuning, TrialScore score) {}

  /**
   * What a search found.
   *
   * @param fresh the winner's score on paths that played no part in the search
   */
  public record Tuned(
      TriedPoint winner, TrialScore fresh, List<TriedPoint> trials, TuningEffort effort) {}

  private static final Comparator<TriedPoint> BEST_FIRST =
      Comparator.comparing(TriedPoint::score, TrialScore.BEST_FIRST);

  private final int dimension;
  private final Function<double[], Tuning> maker;
  private final TrialRuns runs;
  private final long seed;
  private final Budget budget;
  private final TuningEffort effort;
  private final EarlyStopping stopping;
  private final List<TriedPoint> trials = new ArrayList<>();

  /** A maker throws this for a point that the method refuses, which is then passed over. */
  public static final class RefusedPoint extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final RuntimeException reason;

    public RefusedPoint(RuntimeException reason) {
      super(null, reason, false, false);
      this.reason = reason;
    }
  }

  /**
   * Prepares a search.
   *
   * @param maker gives the tuning at a point, or throws {@link RefusedPoint}
   * @param count how many trials to make, unless their cost is to decide
   */
  public Tuner(
      int dimension,
      Function<double[], Tuning> maker,
      TrialRuns runs,
      OptionalInt count,
      long seed,
      Budget budget) {
    this.dimension = dimension;
    this.maker = maker;
    this.runs = runs;
    this.seed = seed;
    this.budget = budget;
    Tuning example = example();
    double cost = runs.runCost(example);
    effort = TuningEffort.of(dimension, cost, runs.isRandom(example), count);
    stopping = new EarlyStopping(runs, cost);
  }

  /** A tuning that the method accepts. If it accepts none, its first reason is the error. */
  private Tuning example() {
    RuntimeException first = null;
    for (double[] point : spread(GENERATION * GENERATION)) {
      try {
        return maker.apply(point);
      } catch (RefusedPoint refused) {
        first = first == null ? refused.reason : first;
      }
    }
    throw Objects.requireNonNull(first);
  }

  /** Points all over the cube, from its centre on. */
  private List<double[]> spread(int count) {
    List<double[]> points =
        new ArrayList<>(CubeSearch.spread(dimension).skip(1).limit(count).toList());
    // The low corner, where a step size is safest, stands in for the last of the first trials.
    points.set(GENERATION - 1, new double[dimension]);
    return points;
  }

  public Tuned search() {
    try {
      explore();
      refine();
      return decide();
    } finally {
      budget.progress("tune", 1);
    }
  }

  /** Tries points all over the cube: a third of the trials, or more until one has finished. */
  private void explore() {
    List<double[]> points = spread(effort.trials());
    while (trials.size() < points.size()
        && (3 * trials.size() < points.size() || finished().isEmpty())) {
      attempt(points.subList(trials.size(), Math.min(trials.size() + GENERATION, points.size())));
    }
    if (finished().isEmpty()) {
      throw noneFinished();
    }
  }

  private RuntimeException noneFinished() {
    List<RuntimeException> failures =
        trials.stream().flatMap(trial -> trial.score().failure().stream()).toList();
    if (!failures.isEmpty()) {
      return failures.get(0);
    }
    return Refusal.ofArgument(
        "vary",
        "all %d trials diverged".formatted(trials.size()),
        "let the step size's range start lower");
  }

  private void refine() {
    double[] steps = Vectors.filled(dimension, FIRST_SPREAD);
    CubeSearch search = new CubeSearch(finished().get(0).point(), steps, trialsLeft(), seed);
    boolean converged = false;
    while (trialsLeft() > 0 && !converged) {
      converged =
          search
              .next(points -> attempt(points.stream().limit(trialsLeft()).toList()), BEST_FIRST)
              .isEmpty();
    }
  }

  private int trialsLeft() {
    return effort.trials() - trials.size();
  }

  private List<TriedPoint> attempt(List<double[]> points) {
    Map<Integer, RuntimeException> refusals = new HashMap<>();
    List<Tuning> tunings = new ArrayList<>();
    for (int i = 0; i < points.size(); i++) {
      try {
        tunings.add(maker.apply(points.get(i)));
      } catch (RefusedPoint refused) {
        refusals.put(i, refused.reason);
      }
    }
    List<TrialScore> ranked = finished().stream().map(TriedPoint::score).toList();
    List<TrialScore> scores =
        runs.score(tunings, runs.paths(0, effort.paths()), stopping.checkpoints(ranked));
    List<TriedPoint> tried = new ArrayList<>();
    for (int i = 0, ran = 0; i < points.size(); i++) {
      RuntimeException refusal = refusals.get(i);
      tried.add(
          refusal != null
              ? new TriedPoint(points.get(i), Optional.empty(), TrialScore.failed(refusal))
              : new TriedPoint(points.get(i), Optional.of(tunings.get(ran)), scores.get(ran++)));
    }
    trials.addAll(tried);
    budget.progress("tune", trials.size() / (effort.trials() + (double) GENERATION));
    return tried;
  }

  /** The trials that finished, best first. */
  private List<TriedPoint> finished() {
    return trials.stream().filter(trial -> trial.score().finished()).sorted(BEST_FIRST).toList();
  }

  /** The winner is the best trial that also gets through fresh runs. */
  private Tuned decide() {
    List<TriedPoint> ranked = new ArrayList<>(finished());
    if (effort.freshPaths() == 1) {
      return new Tuned(ranked.get(0), ranked.get(0).score(), trials, effort);
    }
    List<TriedPoint> finalists = ranked.subList(0, Math.min(FINALISTS, ranked.size()));
    List<TriedPoint> before = List.copyOf(finalists);
    List<TrialScore> again =
        runs.score(tuningsOf(before), runs.paths(effort.paths(), effort.finalPaths()));
    finalists.sort(
        Comparator.comparingDouble(
            trial ->
                effort.paths() * trial.score().mean()
                    + effort.finalPaths() * again.get(before.indexOf(trial)).mean()));
    List<TrialRuns.Path> paths =
        runs.paths((long) effort.paths() + effort.finalPaths(), effort.freshPaths());
    // The best trials are often neighbours, which diverge alike, so this takes ever longer strides.
    for (int rank = 0; rank < ranked.size(); rank = 2 * rank + 1) {
      TrialScore fresh = runs.score(tuningsOf(ranked.subList(rank, rank + 1)), paths).get(0);
      if (fresh.finished()) {
        return new Tuned(ranked.get(rank), fresh, trials, effort);
      }
    }
    throw Refusal.ofArgument(
        "vary",
        "the trials that finished went on to diverge or fail in fresh runs",
        "let the step size's range start lower");
  }

  private static List<Tuning> tuningsOf(List<TriedPoint> trials) {
    return trials.stream().map(trial -> trial.tuning().orElseThrow()).toList();
  }
}
