package dev.mom.design.advice;

import dev.mom.design.advice.Advice.Outlook;
import dev.mom.design.advice.MomentumFamily.Form;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Model;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Searches each momentum family, compares their best tunings afresh, and checks the winner. */
public final class Adviser {
  /**
   * A run of 2,000 batches of 32 rows by 30 columns costs this, and is made so many times. With a
   * third fewer runs, the advice sometimes loses to the benchmark's grid.
   */
  private static final double USUAL_COST = 1.2e7;

  private static final double USUAL_RUNS = 240;

  /** Constant tunings end in more noise, and so take more runs to tell apart. */
  private static final double USUAL_CONSTANT_RUNS = 560;

  private static final double FEWEST_RUNS = 160;
  private static final double MOST_RUNS = 20_000;

  /** Where nothing is random, more trials than these gain nothing. */
  private static final double MOST_EXACT_RUNS = 1200;

  /** The shares of the runs that compare the finalists, and that measure the winner. */
  private static final double FINAL_SHARE = 0.15;

  private static final double FRESH_SHARE = 0.08;
  private static final int FEWEST_FRESH_RUNS = 24;

  /** A less simple tuning must end lower by this share, and one that cannot be exported by more. */
  private static final double GAIN_OVER_SIMPLER = 0.01;

  private static final double GAIN_OVER_EXPORTABLE = 0.05;

  /** At this loop gain a tuning stays stable with twice the noise's variance. */
  private static final double SAFE_LOOP_GAIN = 0.5;

  /** An unsafe tuning's step size shrinks by this factor, up to so many times. */
  private static final double RETREAT = 0.8;

  private static final int MOST_RETREATS = 60;

  /** Operations that take some tenths of a second. */
  private static final double QUICK = 5e8;

  /** Above this many unknowns times steps, the exact analysis takes the place of runs if it can. */
  private static final double LONG_RUN = 2e7;

  /**
   * What is asked for.
   *
   * @param exportable whether to consider only what torch.optim.SGD can run
   * @param certified for a quadratic that stands for a class of functions, the test that a tuning
   *     converges on all of them
   */
  public record Request(
      Problem problem,
      Noise noise,
      long steps,
      boolean exportable,
      Optional<Predicate<Tuning>> certified) {}

  private record Finalist(Form form, LibraryCall call) {}

  private final Request request;
  private final Function<LibraryCall, Tuning> library;
  private final UnaryOperator<LibraryCall> shortened;
  private final Budget budget;
  private final MomentumFamilies families;
  private final GapEstimator estimator;

  /** The analysis of constant tunings, where there is one and it is quick. */
  private final Optional<ExactEstimator> analysis;

  /** What scores constant tunings. The analysis does, where it is cheaper than enough runs. */
  private final GapEstimator forConstants;

  private final double runs;
  private final List<Finalist> finalists = new ArrayList<>();

  /** Constant families that get a full search only if a constant tuning wins without one. */
  private List<MomentumFamily> skimped = List.of();

  private int trials;
  private double runsMade;

  /** The library's methods are written in Mom, so the caller makes their tunings. */
  public Adviser(Request request, Function<LibraryCall, Tuning> library, Budget budget) {
    Problem problem = request.problem();
    if (request.steps() < 1) {
      throw Refusal.ofArgument("steps", "`steps` must be at least 1");
    }
    if (problem.penalty().isPresent()) {
      throw Refusal.ofArgument(
          "problem",
          "momentum is recommended for smooth problems, and this one has a penalty",
          "`tune` chooses the setting of a method that calls `prox`, such as fista");
    }
    problem.declarations().ifPresent(declared -> declared.requireClass(budget));
    this.request = request;
    // Noise hides the last digits, so what is tried is what a user would type.
    shortened = request.noise().terms().isEmpty() ? UnaryOperator.identity() : LibraryCall::rounded;
    this.library = library.compose(shortened);
    this.budget = budget;
    families = new MomentumFamilies(problem, request.noise(), request.steps(), budget);
    Optional<ExactEstimator> exact =
        problem instanceof Quadratic quadratic
            ? Optional.of(new ExactEstimator(quadratic, request.noise(), request.steps(), budget))
            : Optional.empty();
    Tuning example = library.apply(LibraryCall.of("heavy_ball", "alpha", 0.5).with("beta", 0.5));
    estimator =
        exact.filter(this::replacesRuns).isPresent()
            ? exact.get().testedWith(example)
            : new RunEstimator(request, example, budget);
    analysis = exact.filter(it -> it == estimator || it.cost() <= QUICK);
    // Only runs show how a model fares from random starts.
    boolean analysed =
        estimator.isNoisy()
            && !(problem instanceof Model)
            && analysis.filter(it -> it.cost() * MOST_EXACT_RUNS <= QUICK).isPresent();
    forConstants = analysed ? analysis.get() : estimator;
    // Cheaper runs are made more often, though not in full proportion.
    double cheapness = USUAL_COST / estimator.cost();
    double wanted =
        request.exportable()
            ? USUAL_CONSTANT_RUNS * Math.sqrt(cheapness)
            : USUAL_RUNS * Math.pow(cheapness, 0.8);
    double most = estimator.isNoisy() ? MOST_RUNS : MOST_EXACT_RUNS;
    runs = Math.max(FEWEST_RUNS, Math.min(wanted, most));
  }

  private boolean replacesRuns(ExactEstimator exact) {
    double run = (double) exact.problem().unknowns() * request.steps();
    return request.certified().isPresent() || (run > LONG_RUN && exact.cost() < run);
  }

  public Advice advise() {
    try {
      searchFamilies();
      Finalist winner = decide();
      if (winner.form().isConstant() && !skimped.isEmpty()) {
        searchBestOf(skimped, 1.5);
        winner = decide();
      }
      return checked(winner);
    } finally {
      budget.progress("recommend", 1);
    }
  }

  /** The numbers are shares of the runs. Most go to the kind of family that usually wins. */
  private void searchFamilies() {
    boolean noisy = !request.noise().terms().isEmpty();
    FamilySearch plain = search(families.gradientDescent(), 0.02, 0.015);
    estimator.compareWith(library.apply(plain.best()));
    double unit = plain.best().stepSize();
    if (!noisy || request.certified().isPresent()) {
      families.nesterov(request.exportable()).ifPresent(family -> search(family, 0.2, 0.05));
    }
    List<MomentumFamily> constant = List.of(families.heavyBall(unit), families.torchNesterov(unit));
    if (request.exportable()) {
      searchBestOf(constant, 0.7);
      return;
    }
    if (forConstants instanceof ExactEstimator) {
      searchBestOf(constant, 0.4);
      search(families.gmm(unit), 0.3, 0.3);
    } else {
      // Under noise a constant tuning seldom wins, so one family of them is enough to compare with.
      searchBestOf(noisy ? constant.subList(1, 2) : constant, noisy ? 0.05 : 0.35);
      skimped = noisy ? constant : List.of();
    }
    if (estimator instanceof RunEstimator) {
      List<MomentumFamily> scheduled = new ArrayList<>(List.of(families.scheduled(unit, false)));
      // A quadratic that is not on data is there to be analysed, which needs a linear method.
      if (request.problem() instanceof Model || !(request.problem() instanceof Quadratic)) {
        double adaptiveUnit = explore(families.adaptiveSteps(), 0.02).best().stepSize();
        scheduled.add(families.scheduled(adaptiveUnit, true));
      }
      searchBestOf(scheduled, noisy ? 0.65 : 0.35);
    }
  }

  /**
   * Searches some families. Under noise, only the most promising gets the second half of the runs.
   */
  private void searchBestOf(List<MomentumFamily> rivals, double share) {
    double each = share / rivals.size();
    if (rivals.size() == 1 || !estimatorOf(rivals.get(0)).isNoisy()) {
      rivals.forEach(family -> search(family, each / 3, each * 2 / 3));
      return;
    }
    List<FamilySearch> searches =
        rivals.stream().map(it -> explore(it, each / 4).refine(runs * each / 4)).toList();
    List<Finalist> leaders =
        searches.stream().map(it -> new Finalist(it.family.form(), it.best())).toList();
    searches.get(race(leaders, estimator, runs * share / 20)).refine(runs * share / 2);
    searches.forEach(this::enter);
  }

  private FamilySearch search(MomentumFamily family, double exploring, double refining) {
    FamilySearch search = explore(family, exploring).refine(refining * runsFor(family));
    enter(search);
    return search;
  }

  private FamilySearch explore(MomentumFamily family, double share) {
    GapEstimator scorer = estimatorOf(family);
    return new FamilySearch(
        family,
        (calls, paths) -> score(scorer, calls, paths),
        scorer.isNoisy(),
        share * runsFor(family));
  }

  private GapEstimator estimatorOf(MomentumFamily family) {
    return family.form().isConstant() ? forConstants : estimator;
  }

  private double runsFor(MomentumFamily family) {
    return estimatorOf(family) == estimator ? runs : MOST_EXACT_RUNS;
  }

  private void enter(FamilySearch search) {
    search.contenders().forEach(call -> finalists.add(new Finalist(search.family.form(), call)));
  }

  private double[] score(GapEstimator scorer, List<LibraryCall> calls, int paths) {
    trials += calls.size();
    runsMade += (double) calls.size() * paths;
    budget.progress("recommend", runsMade / (Math.max(runs, runsMade) + FEWEST_RUNS));
    return scorer.scores(calls.stream().map(library).toList(), paths);
  }

  private Finalist decide() {
    List<Finalist> safe =
        finalists.stream()
            .sorted(Comparator.comparing(Finalist::form))
            .flatMap(it -> provedSafe(it).stream())
            .toList();
    if (safe.isEmpty()) {
      throw noneSafe();
    }
    // A schedule is analysed step by step.
    boolean quick = forConstants.cost() * request.steps() <= QUICK;
    return safe.get(race(safe, quick ? forConstants : estimator, FINAL_SHARE * runs));
  }

  /** The winner's position, after rounds of about so many runs in all, each of which drops half. */
  private int race(List<Finalist> entrants, GapEstimator judge, double allowed) {
    double[] totals = new double[entrants.size()];
    List<Integer> left = new ArrayList<>(IntStream.range(0, totals.length).boxed().toList());
    double rounds = Math.ceil(Math.log(totals.length) / Math.log(2));
    while (left.size() > 1) {
      int paths = (int) Math.max(2, allowed / rounds / left.size());
      List<Tuning> tunings = left.stream().map(i -> library.apply(entrants.get(i).call())).toList();
      double[] scores = judge.scores(tunings, paths);
      for (int i = 0; i < scores.length; i++) {
        totals[left.get(i)] += paths * scores[i] * price(entrants.get(left.get(i)).form());
      }
      // The sort is stable, so a tie goes to the earlier and simpler tuning.
      left.sort(Comparator.comparingDouble(i -> totals[i]));
      left.subList(judge.isNoisy() ? (left.size() + 1) / 2 : 1, left.size()).clear();
    }
    return left.get(0);
  }

  /** The factor by which a score counts as worse, as its tuning is less simple. */
  private double price(Form form) {
    if (estimator instanceof RunEstimator && request.problem().minimum(budget).isEmpty()) {
      return 1; // A share of f itself says nothing of how much is gained.
    }
    return 1
        + (form == Form.GRADIENT_DESCENT ? 0 : GAIN_OVER_SIMPLER)
        + (form.isConstant() ? 0 : GAIN_OVER_SIMPLER)
        + (form.exports() ? 0 : GAIN_OVER_EXPORTABLE);
  }

  /** Lowers a constant tuning's step size until the analysis and any certificate vouch for it. */
  private Optional<Finalist> provedSafe(Finalist finalist) {
    LibraryCall call = finalist.call();
    for (int retreats = 0; retreats < MOST_RETREATS; retreats++) {
      Tuning tuning = library.apply(call);
      double gain = loopGain(finalist.form(), tuning).orElse(0);
      if (gain <= SAFE_LOOP_GAIN && request.certified().map(it -> it.test(tuning)).orElse(true)) {
        return Optional.of(new Finalist(finalist.form(), call));
      }
      // The loop gain is about proportional to the step size.
      call =
          call.slowed(
              gain > SAFE_LOOP_GAIN ? Math.max(RETREAT, 0.99 * SAFE_LOOP_GAIN / gain) : RETREAT);
    }
    return Optional.empty();
  }

  private OptionalDouble loopGain(Form form, Tuning tuning) {
    return !form.isConstant() || analysis.isEmpty()
        ? OptionalDouble.empty()
        : analysis.get().loopGain(tuning);
  }

  /** Lowers the winner's step size until no fresh run diverges. */
  private Advice checked(Finalist winner) {
    int fresh = Math.max(FEWEST_FRESH_RUNS, (int) (FRESH_SHARE * runs));
    LibraryCall call = winner.call();
    for (int retreats = 0; retreats < MOST_RETREATS; retreats++, call = call.slowed(RETREAT)) {
      Tuning tuning = library.apply(call);
      Optional<Outlook> outlook = estimator.outlook(tuning, fresh);
      if (outlook.isPresent()) {
        return new Advice(
            shortened.apply(call),
            winner.form().exports(),
            trials,
            exactIfKnown(outlook.get(), winner.form(), tuning),
            loopGain(winner.form(), tuning));
      }
    }
    throw noneSafe();
  }

  private Outlook exactIfKnown(Outlook measured, Form form, Tuning tuning) {
    if (!form.isConstant() || measured.runs() <= 1 || !measured.isGap()) {
      return measured;
    }
    return analysis
        .flatMap(exact -> exact.outlook(tuning, 0))
        .map(exact -> new Outlook(exact.value(), true, 0, 0, measured.fromRandomStarts()))
        .orElse(measured);
  }

  private static Refusal noneSafe() {
    return new Refusal("no tuning was found safe on this problem, under this noise");
  }
}
