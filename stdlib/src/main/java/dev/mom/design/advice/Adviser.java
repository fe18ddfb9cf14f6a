package dev.mom.design.advice;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.GmmForm;
import dev.mom.design.CurvatureRange;
import dev.mom.design.GmmSubfamily;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.RowProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses by forecast the tuning with the least expected gap, and then checks that it is safe. */
public final class Adviser {
  /** A tuning that the frameworks can run is chosen if its gap is at most this times the best. */
  private static final double PRICE_OF_EXPORT = 1.1;

  private static final double PRICE_OF_SIMPLICITY = 1.01;

  /** At this loop gain a tuning stays stable with twice the noise's variance. */
  private static final double SAFE_LOOP_GAIN = 0.5;

  /** An error in the loop gain is about the same relative error in the gap. */
  private static final double CLOSE_ENOUGH = 0.05;

  private static final int MOST_SEARCHES = 3;
  private static final int MOST_RETREATS = 30;

  /** Where a certificate is not found, the search allows for this much more curvature. */
  private static final double[] CAUTIONS = {1.05, 1.5, 4};

  /** Up to this many rows times squared unknowns, the exact loop gain takes no noticeable time. */
  private static final double QUICK_WORK = 3e6;

  private final Problem problem;
  private final Noise noise;
  private final List<GmmSubfamily> shapes;
  private final Workshop workshop;
  private final Budget budget;
  private final CurvatureRange curvatures;
  private final Terrain terrain;
  private Forecast forecast;
  private Optional<Option> rival = Optional.empty();
  private OptionalDouble loopGain = OptionalDouble.empty();
  private Optional<Rehearsal> rehearsal = Optional.empty();

  /** With {@code exportable}, only what the frameworks can run is considered. */
  public Adviser(
      Problem problem,
      Noise noise,
      long steps,
      boolean exportable,
      Workshop workshop,
      Budget budget) {
    if (steps < 1) {
      throw Refusal.ofArgument("steps", "`steps` must be at least 1");
    }
    this.problem = problem;
    this.noise = noise;
    this.workshop = workshop;
    this.budget = budget;
    shapes =
        Stream.of(GmmSubfamily.values())
            .filter(it -> it != GmmSubfamily.GMM || !exportable)
            .toList();
    curvatures = CurvatureRange.of(problem, budget);
    terrain = new Terrain(problem, noise, curvatures, budget);
    forecast = new Forecast(terrain, steps, 1);
  }

  public Advice advise() {
    boolean exact = problem instanceof Quadratic && (terrain.isSurveyed || !terrain.feedsBack());
    Option choice;
    if (exact) {
      choice = terrain.feedsBack() ? stableInMeanSquare() : choose(shapes, form -> true);
    } else {
      choice = terrain.hasMinibatches() ? rehearsed(certified()) : certified();
    }
    Prospect prospect =
        new Appraiser(problem, noise, forecast, budget)
            .of(choice, workshop.tuning(choice), rehearsal);
    return new Advice(choice, rival, forecast.startingGap(), prospect, loopGain, !exact, rehearsal);
  }

  /** The shapes come simplest first, and a later one must earn its place. */
  private Option choose(List<GmmSubfamily> among, Predicate<GmmForm> allowed) {
    Option best = null;
    rival = Optional.empty();
    for (Option option : new Shortlist(forecast, curvatures, allowed).of(among, budget)) {
      double price = option.exports() ? PRICE_OF_SIMPLICITY : PRICE_OF_EXPORT;
      boolean wins = best == null || option.gap() * price < best.gap();
      if (!option.exports()) {
        rival = Optional.ofNullable(wins ? best : option);
      }
      best = wins ? option : best;
    }
    if (best == null) {
      throw tooNoisy();
    }
    return best;
  }

  private static Refusal tooNoisy() {
    return Refusal.ofArgument("noise", "no tuning was found safe under this noise");
  }

  /** The forecast's loop gain is corrected by the exact one, until the two agree. */
  private Option stableInMeanSquare() {
    Option choice;
    double gain;
    boolean agreed;
    int searches = 0;
    do {
      choice = choose(shapes, form -> true);
      double guess = forecast.loopGain(choice.form());
      double bound = terrain.loopGainBound(choice.form());
      if (bound <= Math.min(SAFE_LOOP_GAIN, 2 * guess + CLOSE_ENOUGH) && isExactGainSlow()) {
        loopGain = OptionalDouble.of(bound);
        return choice;
      }
      gain = exactLoopGain(choice);
      agreed = Math.abs(gain - guess) < CLOSE_ENOUGH && gain <= SAFE_LOOP_GAIN;
      if (guess > 0 && Double.isFinite(gain)) {
        forecast = new Forecast(terrain, forecast.steps(), forecast.strength() * gain / guess);
      }
    } while (!agreed && ++searches < MOST_SEARCHES);
    for (int i = 0; !(gain <= SAFE_LOOP_GAIN); i++) {
      if (i == MOST_RETREATS) {
        throw tooNoisy();
      }
      choice = forecast.slowed(choice, Math.max(0.5, 0.98 * SAFE_LOOP_GAIN / gain));
      gain = exactLoopGain(choice);
    }
    loopGain = OptionalDouble.of(gain);
    return choice;
  }

  private double exactLoopGain(Option option) {
    return Analysis.of(problem, option.form(), budget).under(noise).loopGain(budget);
  }

  private boolean isExactGainSlow() {
    return problem instanceof RowProblem data && data.rows() * Math.pow(data.dim(), 2) > QUICK_WORK;
  }

  private Option certified() {
    for (double caution : CAUTIONS) {
      PhaseTest test = new PhaseTest(curvatures.mu() / caution, curvatures.smoothness() * caution);
      Option choice = choose(shapes, test::passes);
      if (workshop.isCertified(choice)) {
        return choice;
      }
    }
    Option plain =
        choose(List.of(GmmSubfamily.GD), form -> form.alpha() * curvatures.smoothness() <= 1);
    if (workshop.isCertified(plain)) {
      return plain;
    }
    throw new Refusal(
        "no tuning could be certified",
        "a certificate needs a kappa below about 1e12, and a relative error below 1");
  }

  /** Where the runs belie the forecast, the rival gets its turn too. */
  private Option rehearsed(Option first) {
    Audition audition = new Audition(problem, noise, forecast, workshop, budget);
    Optional<Audition.Passed> own = audition.of(first);
    if (own.isEmpty() || !own.get().asForecast()) {
      Optional<Audition.Passed> other = rival.filter(workshop::isCertified).flatMap(audition::of);
      boolean overtaken = other.isPresent() && (own.isEmpty() || overtakes(other.get(), own.get()));
      rival = (overtaken ? own : other).map(Audition.Passed::option);
      own = overtaken ? other : own;
    }
    Audition.Passed passed = own.orElseThrow(Adviser::tooNoisy);
    rehearsal = Optional.of(passed.rehearsal());
    return passed.option();
  }

  /** What the frameworks can run wins unless it is clearly worse. */
  private static boolean overtakes(Audition.Passed rival, Audition.Passed own) {
    return rival.option().exports()
        ? !own.rehearsal().clearlyBeats(rival.rehearsal())
        : rival.rehearsal().clearlyBeats(own.rehearsal());
  }
}
