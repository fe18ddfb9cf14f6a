package dev.mom.analysis;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.NotLinear;
import dev.mom.analysis.linear.PeriodicForm;
import dev.mom.analysis.moment.AdditiveMoments;
import dev.mom.analysis.moment.MeanSquare;
import dev.mom.analysis.moment.ModalNoise;
import dev.mom.analysis.moment.ModalProblem;
import dev.mom.analysis.moment.MultiplicativeMoments;
import dev.mom.analysis.moment.StationaryLaw;
import dev.mom.method.Tuning;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The exact measures of a tuning under one noise, each computed when it is first asked for. A
 * measure with no exact answer under that noise is refused. Safe to share among threads.
 */
public final class NoisyAnalysis {
  private static final double INFINITE = Double.POSITIVE_INFINITY;

  /** More steps than any run takes. A tuning that comes to rest has arrived by then. */
  private static final long AT_REST = 1L << 40;

  /** After so many e-folds, what is left of any start is below the smallest double. */
  private static final double EFOLDS_TO_FORGET = 2000;

  /** The most steps that can be counted. It still covers 400 e-folds of a rate of 1 - 1e-16. */
  private static final double LONGEST_WAIT = 0x1p62;

  /** Under minibatches, the second moments of this many unknowns take minutes. */
  private static final int MOST_BATCH_UNKNOWNS = 1000;

  private final Quadratic problem;

  /** The tuning's steps, which are all that {@link #expectedGap} needs. */
  private final Function<Budget, LinearForm> steps;

  /** Refuses a method whose gradients share their errors, or have none. */
  private final Runnable requireOwnErrors;

  /** Finds the long run, or refuses. */
  private final Function<Budget, Analysis> longRun;

  private final Noise noise;
  private final ErrorMeasure measure;

  /** Whether the noise grows with the error, so that stability is that of the second moments. */
  private final boolean multiplies;

  private volatile @Nullable Analysis exact;
  private volatile @Nullable Refusal noLongRun;
  private @Nullable ModalProblem setting;
  private @Nullable AdditiveMoments additiveRun;
  private @Nullable MultiplicativeMoments momentRun;
  private @Nullable StationaryLaw stationary;
  private @Nullable MeanSquare meanSquare;
  private @Nullable Boolean stableInMeanSquare;

  /** Null unless the noise multiplies. */
  private final @Nullable Lazy<OptionalDouble> meanSquareRate;

  private double meanGap = Double.NaN;
  private double wall = Double.NaN;

  /**
   * The measures of any linear tuning on a quadratic. If it has no long run, because its schedule
   * never settles or mu is 0, then the measures that need one refuse when they are read.
   *
   * @param name what messages call the tuning
   */
  public static NoisyAnalysis of(
      Problem problem, Tuning tuning, Supplier<String> name, Noise noise, Budget budget) {
    Quadratic quadratic = Analysis.quadratic(problem);
    if (GmmShortcut.of(tuning, budget) != null && quadratic.strongConvexity(budget).orElse(0) > 0) {
      return Analysis.of(quadratic, tuning, budget).under(noise);
    }
    LinearForm form = named(name, () -> LinearForm.withAnyBatches(tuning, budget)).withoutPenalty();
    return new NoisyAnalysis(
        quadratic,
        noise,
        ErrorMeasure.GAP,
        later -> form,
        form::requireOwnErrors,
        later -> named(name, () -> Analysis.of(quadratic, tuning, form, later)));
  }

  /** A measure asks this before it finds the eigenvalues, which takes seconds at such a size. */
  private void requireFewUnknowns() {
    if (problem.unknowns() > MOST_BATCH_UNKNOWNS
        && noise.terms().stream().anyMatch(term -> term.rowVariance() > 0)) {
      throw new Refusal(
          "exact analysis of minibatches takes at most "
              + MOST_BATCH_UNKNOWNS
              + " unknowns, but this problem has "
              + problem.unknowns(),
          "`simulate` takes any size");
    }
  }

  private static <T> T named(Supplier<String> name, Supplier<T> work) {
    try {
      return work.get();
    } catch (NotLinear refusal) {
      throw refusal.about(name.get());
    }
  }

  NoisyAnalysis(Analysis exact, Noise noise) {
    this(
        exact.problem(),
        noise,
        exact.measure(),
        exact::steps,
        exact::requireOwnErrors,
        budget -> exact);
    this.exact = exact;
  }

  private NoisyAnalysis(
      Quadratic problem,
      Noise noise,
      ErrorMeasure measure,
      Function<Budget, LinearForm> steps,
      Runnable requireOwnErrors,
      Function<Budget, Analysis> longRun) {
    this.problem = problem;
    this.noise = noise;
    this.measure = measure;
    this.steps = steps;
    this.requireOwnErrors = requireOwnErrors;
    this.longRun = longRun;
    boolean found = false;
    for (NoiseTerm term : noise.terms()) {
      term.requireDimension(problem.unknowns());
      if (term instanceof Minibatch batches && batches.shuffle()) {
        throw Refusal.ofArgument(
            "noise",
            "there is no exact analysis under " + term.description(),
            "`simulate` measures them, and batches drawn with replacement can be analysed");
      }
      if (term.rowVariance() > 0 && !(problem instanceof LeastSquares)) {
        throw Refusal.ofArgument(
            "noise",
            "exact analysis of minibatches needs a least-squares problem",
            "`simulate` draws minibatches for any problem on data");
      }
      found |= term.rowVariance() > 0 || term.relativeVariance() > 0;
    }
    multiplies = found;
    meanSquareRate = found ? new Lazy<>(this::findMeanSquareRate) : null;
  }

  /** The long-run measures that belong to the tuning, whatever the noise. It may have none. */
  public Analysis exact(Budget budget) {
    Analysis found = exact;
    if (found == null) {
      Refusal known = noLongRun;
      if (known != null) {
        throw known;
      }
      try {
        found = longRun.apply(budget);
      } catch (Refusal refusal) {
        noLongRun = refusal;
        throw refusal;
      }
      exact = found;
    }
    return found;
  }

  /** The same analysis, with another measure wherever this class speaks of f - f*. */
  public NoisyAnalysis measuring(ErrorMeasure other, Budget budget) {
    if (other == measure) {
      return this;
    }
    other.requireMeaningOn(problem, budget);
    return new NoisyAnalysis(
        problem, noise, other, steps, requireOwnErrors, later -> exact(later).measuring(other));
  }

  public ErrorMeasure measure() {
    return measure;
  }

  public Quadratic problem() {
    return problem;
  }

  /** The noise that the measures are under. */
  Noise noise() {
    return noise;
  }

  synchronized ModalProblem setting(Budget budget) {
    if (setting == null) {
      if (!noise.terms().isEmpty()) {
        requireOwnErrors.run();
      }
      setting =
          new ModalProblem(
              problem, problem.spectrum(budget), new ModalNoise(noise, problem, budget), measure);
    }
    return setting;
  }

  synchronized StationaryLaw stationary(Budget budget) {
    if (stationary == null) {
      stationary = new StationaryLaw(setting(budget), exact(budget).dynamics(), budget);
    }
    return stationary;
  }

  private synchronized MeanSquare meanSquare(Budget budget) {
    requireFewUnknowns();
    if (exact(budget).periodic().isPresent()) {
      throw new Refusal(
          "a periodic tuning's long run has no exact formula under minibatch or relative noise",
          "`expected_gap` is exact under it, and `simulate` measures the long run");
    }
    if (meanSquare == null) {
      meanSquare = new MeanSquare(setting(budget), exact(budget).dynamics(), noise, budget);
    }
    return meanSquare;
  }

  /** An error that is computed from the iterate is a part of the dynamics, and can upset them. */
  private void requireKnownFeedback(Budget budget) {
    requireFewUnknowns();
    for (NoiseTerm term : noise.terms()) {
      if (term.hasUnknownFeedback(problem, budget)) {
        throw new Refusal(
            "stability has no exact formula under " + term.description() + " that reads x",
            "`simulate` measures it, and `relative(delta)` has exact measures");
      }
    }
  }

  public boolean isStable(Budget budget) {
    requireKnownFeedback(budget);
    Analysis tuning = exact(budget);
    return tuning.isStable()
        && (!multiplies || tuning.comesToRest() || isStableInMeanSquare(budget));
  }

  private synchronized boolean isStableInMeanSquare(Budget budget) {
    if (stableInMeanSquare == null) {
      stableInMeanSquare = meanSquare(budget).isStable(budget);
    }
    return stableInMeanSquare;
  }

  /** The tuning is stable in mean square up to 1 over this, times the noise's variance. */
  public double loopGain(Budget budget) {
    return exact(budget).isStable() ? meanSquare(budget).loopGain(budget) : INFINITE;
  }

  public double rate(Budget budget) {
    requireKnownFeedback(budget);
    return meanSquareRate != null
        ? meanSquareRate.get(budget).orElse(exact(budget).rate())
        : exact(budget).rate();
  }

  private OptionalDouble findMeanSquareRate(Budget budget) {
    if (exact(budget).comesToRest() || exact(budget).divergesOnTheWay()) {
      return OptionalDouble.empty();
    }
    return meanSquare(budget).rate(isStable(budget), budget);
  }

  public double efold(Budget budget) {
    if (!isStable(budget)) {
      return INFINITE;
    }
    // The closed form keeps the digits that 1 - rate loses.
    return meanSquareRate != null && meanSquareRate.get(budget).isPresent()
        ? 1 / (1 - rate(budget))
        : exact(budget).efold();
  }

  /**
   * The long-run mean of f - f*, with the share of a bias, a shifted fixed point or an early stop.
   */
  public synchronized double meanGap(Budget budget) {
    requireFewUnknowns();
    if (Double.isNaN(meanGap) && exact(budget).comesToRest()) {
      meanGap = expectedGap(AT_REST, budget);
    } else if (Double.isNaN(meanGap) && exact(budget).periodic().isPresent()) {
      meanGap = isStable(budget) ? meanOverPeriod(false, budget) : INFINITE;
    } else if (Double.isNaN(meanGap)) {
      meanGap =
          isStable(budget)
              ? stationary(budget).mean(budget)
                  + (multiplies ? meanSquare(budget).addedGap(budget) : 0)
              : INFINITE;
    }
    return meanGap;
  }

  /**
   * The mean of f - f* over a late period of a stable periodic tuning, under additive noise.
   *
   * @param spreadOnly whether to leave out the share of the mean iterate
   */
  double meanOverPeriod(boolean spreadOnly, Budget budget) {
    PeriodicForm periodic = exact(budget).periodic().orElseThrow();
    AdditiveMoments run = new AdditiveMoments(setting(budget), periodic.form());
    double wait = EFOLDS_TO_FORGET * (exact(budget).efold() + periodic.period());
    long late = periodic.repetition().from() + (long) Math.min(wait, LONGEST_WAIT);
    double sum = 0;
    for (long k = late; k < late + periodic.period(); k++) {
      sum += spreadOnly ? run.spread(k, budget) : run.expectedGap(k, budget);
    }
    return sum / periodic.period();
  }

  /** f - f* at the stationary mean of x. */
  public double fixedPointGap(Budget budget) {
    return exact(budget).isStable() ? stationary(budget).offset() : INFINITE;
  }

  /** The variance per step of the sum of f - f*. */
  public double longRunVariance(Budget budget) {
    if (multiplies) {
      throw new Refusal(
          "the long-run variance has no exact formula under minibatch or relative noise",
          "`stable`, `rate`, `mean_gap` and `expected_gap` are exact under it");
    }
    return exact(budget).isStable() ? stationary(budget).longRunVariance(budget) : INFINITE;
  }

  /** The largest theta with a finite risk. */
  public synchronized double wall(Budget budget) {
    if (Double.isNaN(wall)) {
      boolean white = true;
      for (Noise.Gaussian gaussian : gaussianTerms()) {
        white &= gaussian.correlation() == 0 && gaussian.covariance().isEmpty();
      }
      wall =
          white || !exact(budget).isStable()
              ? problem.unknowns() / exact(budget).hinfSquared(budget)
              : stationary(budget).wall(budget);
    }
    return wall;
  }

  private List<Noise.Gaussian> gaussianTerms() {
    return noise
        .gaussianTerms()
        .orElseThrow(
            () ->
                new Refusal(
                    "the risk and its wall have an exact formula only under Gaussian noise",
                    "`simulate` shows the spread of the gap under any noise"));
  }

  /** R(theta), which is the mean gap at 0 and infinite beyond the wall. */
  public double risk(double theta, Budget budget) {
    requireTheta(theta);
    double limit = wall(budget);
    return exact(budget).isStable() ? stationary(budget).risk(theta, limit, budget) : INFINITE;
  }

  /** R(theta) - R(0). */
  public double riskPremium(double theta, Budget budget) {
    requireTheta(theta);
    double limit = wall(budget);
    return exact(budget).isStable() ? stationary(budget).premium(theta, limit, budget) : INFINITE;
  }

  /** The curve whose mean over omega, times the variance per coordinate, is a mode's risk. */
  public double tiltedGain(double eigenvalue, double omega, double theta, Budget budget) {
    requireTheta(theta);
    double variance = 0;
    double power = 0;
    for (Noise.Gaussian gaussian : gaussianTerms()) {
      if (gaussian.covariance().isPresent()) {
        throw new Refusal("the tilted gain needs noise of the same variance in every direction");
      }
      double phi = gaussian.correlation();
      double sine = Math.sin(omega / 2);
      variance += gaussian.variance();
      power +=
          gaussian.variance() * (1 - phi * phi) / ((1 - phi) * (1 - phi) + 4 * phi * sine * sine);
    }
    double gain = exact(budget).gain(eigenvalue, omega) * (variance == 0 ? 1 : power / variance);
    double tilted = theta / problem.unknowns() * gain;
    return tilted == 0 ? gain : tilted < 1 ? -gain * (Math.log1p(-tilted) / tilted) : INFINITE;
  }

  /** Refuses a level of risk aversion that is negative or NaN. */
  public static void requireTheta(double theta) {
    if (!(theta >= 0)) {
      throw Refusal.ofArgument("theta", "theta must be 0 or more");
    }
  }

  /** E f(x[step]) - f*, from the problem's start and with the tuning's real first steps. */
  public synchronized double expectedGap(long step, Budget budget) {
    if (!multiplies) {
      if (additiveRun == null) {
        additiveRun = new AdditiveMoments(setting(budget), steps.apply(budget));
      }
      return additiveRun.expectedGap(step, budget);
    }
    requireFewUnknowns();
    MultiplicativeMoments run = momentRun;
    // A run that is stopped halfway through a step must not be used again.
    momentRun = null;
    if (run == null || run.step() > step) {
      run = new MultiplicativeMoments(setting(budget), noise, steps.apply(budget), budget);
    }
    double gap = run.gapAt(step, () -> limitOrNaN(budget), budget);
    momentRun = run;
    return gap;
  }

  private double limitOrNaN(Budget budget) {
    try {
      return exact(budget).comesToRest() ? Double.NaN : meanGap(budget);
    } catch (Refusal noLimit) {
      return Double.NaN;
    }
  }
}
