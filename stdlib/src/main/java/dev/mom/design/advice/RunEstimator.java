package dev.mom.design.advice;

import dev.mom.design.advice.Advice.Outlook;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.linalg.Vectors;
import dev.mom.method.Tuning;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.problem.Model;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.simulation.TrialRuns;
import dev.mom.simulation.TrialScore;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Scores tunings by runs, from the problem's start and, for a model on data, from random ones. */
final class RunEstimator implements GapEstimator {
  /** Far from the seeds that users choose, so that their runs are independent of these. */
  private static final long SEED = 0x5eed_ad71_ce00L;

  /** A difference of two values of f, or of two iterates, is no finer than this share of them. */
  private static final double ROUNDING = 1e-15;

  /** A gap below this has lost its digits to underflow. */
  private static final double UNDERFLOW = 1e-290;

  /** From a random start a run may end higher by this share of the starting gap. */
  private static final double RANDOM_START_SLACK = 0.1;

  /** With exact gradients, a tuning that needs its start is preferred if it is this much better. */
  private static final double MOST_EXACT_PENALTY = 1.15;

  private static final int RANDOM_STARTS = 8;

  /** Over this last share of a run, the expected gap of a constant tuning changes little. */
  private static final double LATE_SHARE = 0.1;

  private static final int MOST_LATE_STEPS = 12;

  private final Problem problem;
  private final Budget budget;
  private final TrialRuns runs;
  private final boolean isGap;
  private final double startingValue;
  private final double floor;
  private final double cost;
  private final boolean noisy;
  private final List<Long> lateSteps;
  private long pathsUsed;

  /** Where plain gradient descent ends from random starts. No tuning needs to do better. */
  private double plainFromRandomStarts = Double.POSITIVE_INFINITY;

  /** Takes any tuning of the kind to be tried, to find what a run costs. */
  RunEstimator(Adviser.Request request, Tuning example, Budget budget) {
    problem = request.problem();
    this.budget = budget;
    isGap = problem.gap(Node.input(problem.dim()), budget).isPresent();
    runs =
        new TrialRuns(
            problem,
            request.noise(),
            request.steps(),
            SEED,
            x -> problem.gap(x, budget).orElseGet(() -> problem.objective(x)),
            Optional.empty(),
            budget);
    startingValue = runs.startingValue();
    if (!Double.isFinite(startingValue)) {
      throw Refusal.ofArgument("problem", "f is not finite at the problem's start");
    }
    floor = isGap ? roundingOfGap() + UNDERFLOW : Double.NEGATIVE_INFINITY;
    cost = runs.runCost(example);
    noisy = runs.isRandom(example);
    lateSteps = noisy && request.exportable() ? lateSteps(request.noise()) : List.of();
  }

  /**
   * Under noise a constant tuning's last value varies widely from run to run, so the search
   * averages it with some earlier ones. They lie at the same place in their epochs, where those are
   * short.
   */
  private List<Long> lateSteps(Noise noise) {
    long steps = runs.steps();
    double window = LATE_SHARE * steps;
    long epoch =
        Minibatch.in(noise).filter(Minibatch::shuffle).map(it -> it.batches(problem)).orElse(1);
    long count = (long) Math.min(MOST_LATE_STEPS, cost / runs.valueCost() / 2);
    long spacing = (long) (window / 2 / MOST_LATE_STEPS);
    long stride = 2 * epoch <= window ? Math.max(1, spacing / epoch) * epoch : spacing;
    return LongStream.iterate(count, back -> back > 0, back -> back - 1)
        .map(back -> steps - back * stride)
        .filter(step -> step < steps && step >= steps - window)
        .boxed()
        .toList();
  }

  private double roundingOfGap() {
    if (problem instanceof Quadratic) {
      double error = ROUNDING * problem.minimizer(budget).map(Vectors::norm).orElse(0.0);
      return problem.smoothness(budget).orElseThrow() * error * error;
    }
    return ROUNDING * Math.abs(problem.minimum(budget).orElseThrow());
  }

  @Override
  public double cost() {
    return cost;
  }

  @Override
  public boolean isNoisy() {
    return noisy;
  }

  @Override
  public double[] scores(List<Tuning> tunings, int paths) {
    double[] scores =
        runs.scoreAveraged(tunings, fresh(paths), lateSteps).stream()
            .mapToDouble(score -> Math.max(floor, failingLoudly(score).mean()))
            .toArray();
    if (Double.isFinite(plainFromRandomStarts)) {
      penalizeFragile(tunings, scores, paths);
    }
    return scores;
  }

  /** Only a noise's own `assert` can fail, as the library's methods accept every trial. */
  private static TrialScore failingLoudly(TrialScore score) {
    if (score.failure().isPresent()) {
      throw score.failure().get();
    }
    return score;
  }

  /**
   * Raises the score of a tuning that ends far higher from a random start. That can only lower its
   * rank, so it is enough to test the best until some of them have held their place.
   */
  private void penalizeFragile(List<Tuning> tunings, double[] scores, int paths) {
    List<Integer> ranked =
        IntStream.range(0, scores.length)
            .filter(i -> Double.isFinite(scores[i]))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> scores[i]))
            .toList();
    List<TrialRuns.Path> starts = randomStarts(1 + paths / RANDOM_STARTS);
    int group = Math.max(2, scores.length / RANDOM_STARTS);
    boolean passed = false;
    for (int from = 0; from < ranked.size() && !passed; from += group) {
      List<Integer> tested = ranked.subList(from, Math.min(from + group, ranked.size()));
      List<TrialScore> ends = runs.score(tested.stream().map(tunings::get).toList(), starts);
      for (int i = 0; i < tested.size(); i++) {
        double own = scores[tested.get(i)];
        double allowed = Math.max(plainFromRandomStarts, own) + RANDOM_START_SLACK * startingValue;
        double excess = ends.get(i).mean() > allowed ? ends.get(i).mean() / allowed : 1;
        scores[tested.get(i)] *=
            noisy || Double.isInfinite(excess) ? excess : Math.min(excess, MOST_EXACT_PENALTY);
        passed |= excess == 1;
      }
    }
  }

  @Override
  public void compareWith(Tuning plain) {
    if (problem instanceof Model && startingValue > 0) {
      plainFromRandomStarts = runs.score(List.of(plain), randomStarts(RANDOM_STARTS)).get(0).mean();
    }
  }

  @Override
  public Optional<Outlook> outlook(Tuning tuning, int paths) {
    if (!(problem instanceof Model)) {
      return measured(tuning, fresh(paths), Optional.empty());
    }
    return measured(tuning, randomStarts(RANDOM_STARTS), Optional.empty())
        .flatMap(random -> measured(tuning, fresh(paths), Optional.of(random)));
  }

  private Optional<Outlook> measured(
      Tuning tuning, List<TrialRuns.Path> paths, Optional<Outlook> fromRandomStarts) {
    TrialScore score = runs.score(List.of(tuning), paths).get(0);
    if (!score.finished()) {
      return Optional.empty();
    }
    problem.declarations().ifPresent(declared -> declared.watch(budget).visit(score.x()));
    double value = score.mean() <= floor ? 0 : score.mean();
    return Optional.of(new Outlook(value, isGap, paths.size(), score.stderr(), fromRandomStarts));
  }

  private List<TrialRuns.Path> fresh(int count) {
    int needed = noisy ? count : 1;
    pathsUsed += needed;
    return runs.paths(pathsUsed - needed, needed);
  }

  private List<TrialRuns.Path> randomStarts(int count) {
    List<TrialRuns.Path> paths = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      // Without noise, scores compare from one call to the next, so the starts must repeat.
      long number = noisy ? pathsUsed++ : i;
      paths.add(new TrialRuns.Path(number, randomStart(new SplittableRandom(number))));
    }
    return paths;
  }

  /** As nn.Linear starts: a layer's weights and biases are uniform within 1 / sqrt(inputs) of 0. */
  private double[] randomStart(SplittableRandom random) {
    DoubleStream.Builder entries = DoubleStream.builder();
    int inputs = problem.dim();
    for (Shape part : problem.parts()) {
      inputs = part.isMatrix() ? part.columns() : inputs;
      double bound = 1 / Math.sqrt(inputs);
      random.doubles(part.size(), -bound, bound).forEach(entries);
    }
    return entries.build().toArray();
  }
}
