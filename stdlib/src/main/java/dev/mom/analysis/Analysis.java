package dev.mom.analysis;

import dev.mom.analysis.gain.GainCurve;
import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.gain.Peak;
import dev.mom.analysis.gain.StabilityRadius;
import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.PeriodicForm;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.moment.Overshoot;
import dev.mom.analysis.periodic.PeriodicResponse;
import dev.mom.analysis.wide.Root;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The exact long-run measures of a linear tuning on a quadratic, each computed when it is asked
 * for. Those here belong to the tuning with exact gradients, and {@link #under} gives those of a
 * noise. An unstable tuning has infinite norms.
 */
public final class Analysis {
  /** How far rounding can move a root at 1, which a tuning at rest has. */
  private static final double ROOT_ROUNDING = 1e-12;

  /** What a tuning's schedule does to its long run. */
  private enum Course {
    /** The final coefficients decide, or the period that they repeat. */
    SETTLES,
    /** The step size ends at 0, and x stops where it has got to. */
    RESTS,
    /** A run diverges before the final coefficients can act, or within their period. */
    DIVERGES
  }

  private final Quadratic problem;
  private final @Nullable Tuning tuning;
  private final ModeResponse dynamics;
  private final double mu;
  private final double smoothness;
  private final Root slowest;
  private final Course course;
  private final ErrorMeasure measure;

  // These are immutable, so threads that race merely compute one twice.
  private volatile @Nullable SettledForm linear;
  private @Nullable Peak peak;

  /**
   * Refuses a problem that is not a strongly convex quadratic, and a tuning that is not linear or
   * never becomes constant or periodic.
   */
  public static Analysis of(Problem problem, Tuning tuning, Budget budget) {
    Quadratic quadratic = quadratic(problem);
    GmmForm form = GmmShortcut.of(tuning, budget);
    return form != null
        ? new Analysis(quadratic, tuning, closedForms(form), null, budget)
        : of(quadratic, tuning, LinearForm.of(tuning, budget), budget);
  }

  static Analysis of(Quadratic problem, Tuning tuning, LinearForm form, Budget budget) {
    PeriodicForm periodic = PeriodicForm.of(form, budget).orElse(null);
    if (periodic != null) {
      ModeResponse response = new PeriodicResponse(periodic, periodic.leaks(budget));
      return new Analysis(problem, tuning, response, null, budget);
    }
    SettledForm linear = new SettledForm(form, budget);
    Optional<GmmForm> found = GmmForm.of(linear);
    ModeResponse dynamics = found.isPresent() ? closedForms(found.get()) : ModeResponse.of(linear);
    return new Analysis(problem, tuning, dynamics, linear, budget);
  }

  /** The analysis of GMM from its parameters alone. Measures of the first steps need a tuning. */
  public static Analysis of(Problem problem, GmmForm form, Budget budget) {
    return new Analysis(quadratic(problem), null, closedForms(form), null, budget);
  }

  Analysis(
      Quadratic problem,
      @Nullable Tuning tuning,
      ModeResponse dynamics,
      @Nullable SettledForm linear,
      Budget budget) {
    this.problem = problem;
    this.tuning = tuning;
    this.dynamics = dynamics;
    this.linear = linear;
    mu = problem.strongConvexity(budget).orElseThrow();
    smoothness = problem.smoothness(budget).orElseThrow();
    if (mu < 0) {
      throw Refusal.ofArgument(
          "problem",
          "this quadratic has a negative eigenvalue, so it has no minimum and no exact measures",
          "`run` and `simulate` follow a tuning on it");
    } else if (!(mu > 0)) {
      throw Refusal.ofArgument(
          "problem",
          "long-run measures need mu above 0, but this problem has mu = 0",
          "add a ridge, or use an analysis's `expected_gap(step)`, `run` or `simulate`");
    }
    Root found = dynamics.slowest(mu);
    for (double eigenvalue : laterCandidates(dynamics instanceof ModeResponse.Gmm, budget)) {
      budget.poll();
      found = dynamics.slowest(eigenvalue, found);
    }
    slowest = found;
    measure = ErrorMeasure.GAP;
    course = course(linear, budget);
  }

  private Analysis(Analysis other, ErrorMeasure measure) {
    problem = other.problem;
    tuning = other.tuning;
    dynamics = other.dynamics;
    linear = other.linear;
    mu = other.mu;
    smoothness = other.smoothness;
    slowest = other.slowest;
    course = other.course;
    this.measure = measure;
  }

  /** The same analysis, with another measure wherever this class speaks of f - f*. */
  public Analysis measuring(ErrorMeasure other) {
    return other == measure ? this : new Analysis(this, other);
  }

  public ErrorMeasure measure() {
    return measure;
  }

  /** The steps of a tuning whose schedule repeats. */
  public Optional<PeriodicForm> periodic() {
    return dynamics instanceof PeriodicResponse response
        ? Optional.of(response.form())
        : Optional.empty();
  }

  /** Null where the tuning is known to be constant from its first step. */
  private @Nullable LinearForm knownSteps() {
    SettledForm known = linear;
    return known != null ? known.form() : periodic().map(PeriodicForm::form).orElse(null);
  }

  /** Every step of the tuning. */
  LinearForm steps(Budget budget) {
    LinearForm known = knownSteps();
    return known != null ? known : linear(budget).form();
  }

  private Course course(@Nullable SettledForm linear, Budget budget) {
    LinearForm steps = knownSteps();
    boolean rests = linear != null && linear.comesToRest() && stopsMoving(linear, budget);
    if (steps != null
        && (rests || slowest.margin() > 0)
        && Divergence.onTheWay(steps, problem, budget)) {
      return Course.DIVERGES;
    }
    return rests ? Course.RESTS : Course.SETTLES;
  }

  /** With no gradient to move x, one root of 1 holds it in place and all else must die out. */
  private boolean stopsMoving(SettledForm linear, Budget budget) {
    Step last = linear.form().step(linear.warmUp(), budget);
    List<Root> lasting =
        dynamics.roots(0).stream().filter(root -> root.margin() < ROOT_ROUNDING).toList();
    return lasting.size() <= 1
        && lasting.stream().allMatch(root -> Math.abs(root.re() - 1) < ROOT_ROUNDING)
        && Root.allOf(last.a().characteristic()).stream()
            .allMatch(root -> root.margin() > -ROOT_ROUNDING);
  }

  private static ModeResponse closedForms(GmmForm form) {
    return new ModeResponse.Gmm(form.alpha(), form.beta(), form.nu(), form.lookAhead());
  }

  static Quadratic quadratic(Problem problem) {
    if (problem instanceof Quadratic quadratic) {
      return quadratic;
    }
    String message = "exact analysis needs a quadratic problem";
    if (problem.obstacleToLocalModel().isPresent()) {
      String penalty = problem.penalty().isPresent() ? " with no penalty" : "";
      throw Refusal.ofArgument("problem", message + penalty, Problem.RUN_IT);
    }
    throw Refusal.ofArgument(
        "problem",
        message,
        "`local_model(problem)` is the quadratic at its minimizer",
        "`simulate` measures any problem, and `certify` proves bounds for a smooth class");
  }

  /**
   * The eigenvalues after mu that can be the worst. L alone needs no spectrum. They go from coarse
   * to fine, so that few are worse than all before them, and a quick test rules out the rest.
   */
  private double[] laterCandidates(boolean worstAtAnEnd, Budget budget) {
    if (worstAtAnEnd) {
      return new double[] {smoothness};
    }
    Spectrum spectrum = problem.spectrum(budget);
    double[] later = new double[spectrum.size() - 1];
    int count = 0;
    if (later.length > 0) {
      later[count++] = spectrum.eigenvalue(later.length);
    }
    for (int stride = Integer.highestOneBit(later.length); stride > 0; stride /= 2) {
      for (long mode = stride; mode < later.length; mode += 2L * stride) {
        later[count++] = spectrum.eigenvalue((int) mode);
      }
    }
    return later;
  }

  /** The measures under a noise. Refuses one that does not fit the problem. */
  public NoisyAnalysis under(Noise noise) {
    return new NoisyAnalysis(this, noise);
  }

  public Quadratic problem() {
    return problem;
  }

  /** How the final coefficients respond to errors. Refuses a tuning that comes to rest. */
  public ModeResponse dynamics() {
    if (comesToRest()) {
      throw new Refusal(
          "the schedule brings the step size to 0, so this long-run measure has no value",
          "`mean_gap` is the gap at which it comes to rest, and `expected_gap(step)` that on the way");
    }
    return dynamics;
  }

  void requireOwnErrors() {
    LinearForm known = knownSteps();
    if (known != null) {
      known.requireOwnErrors();
    }
  }

  /** {@link #dynamics}, for a measure of the gradients' errors. */
  private ModeResponse responseToErrors() {
    requireOwnErrors();
    return dynamics();
  }

  /** Whether a schedule brings the step size to 0, and x to a stop, without diverging. */
  public boolean comesToRest() {
    return course == Course.RESTS;
  }

  /** Whether the final coefficients are stable, but a run diverges before they can act. */
  public boolean divergesOnTheWay() {
    return course == Course.DIVERGES;
  }

  /** A curvature from mu to L at which a run diverges on the way, if one is found. */
  OptionalDouble divergentCurvature(Budget budget) {
    LinearForm known = knownSteps();
    return known == null || !isStable()
        ? OptionalDouble.empty()
        : Divergence.between(known, mu, smoothness, budget);
  }

  /** The tuning's real steps, the first ones included. */
  public SettledForm linear(Budget budget) {
    SettledForm found = linear;
    if (found == null) {
      if (tuning == null) {
        throw new Refusal("this measure needs a tuning's equations, not only its parameters");
      }
      found = new SettledForm(tuning, budget);
      linear = found;
    }
    return found;
  }

  public boolean isStable() {
    return course == Course.SETTLES ? slowest.margin() > 0 : comesToRest();
  }

  public double rate() {
    return divergesOnTheWay() ? Double.POSITIVE_INFINITY : slowest.modulus();
  }

  /** The rate of the final coefficients or of their period, even if no run survives to show it. */
  public double rateInExactArithmetic() {
    return slowest.modulus();
  }

  public double efold() {
    return isStable() && slowest.margin() > (comesToRest() ? ROOT_ROUNDING : 0)
        ? 1 / slowest.margin()
        : Double.POSITIVE_INFINITY;
  }

  /** A mode's characteristic roots, the slowest first. */
  public List<Root> roots(double eigenvalue) {
    return dynamics.roots(eigenvalue);
  }

  /** The sum of the modes' mean gains. */
  public double h2Squared(Budget budget) {
    if (!isStable()) {
      return Double.POSITIVE_INFINITY;
    }
    if (periodic().isPresent()) {
      return problem.unknowns() * under(Noise.white(1)).meanOverPeriod(true, budget);
    }
    Spectrum spectrum = problem.spectrum(budget);
    double sum = 0;
    for (int mode = 0; mode < spectrum.size(); mode++) {
      budget.poll();
      sum +=
          spectrum.count(mode) * responseToErrors().gain(spectrum.eigenvalue(mode), measure).mean();
    }
    return sum;
  }

  /** The highest gain, which an unstable tuning does not have. Ties go to omega = 0 and mu. */
  public Optional<Peak> peak(Budget budget) {
    Peak found = peak;
    if (found == null && isStable()) {
      found = responseToErrors().gain(mu, measure).peak();
      for (double eigenvalue : laterCandidates(peaksAtAnEnd(), budget)) {
        budget.poll();
        GainCurve curve = dynamics.gain(eigenvalue, measure);
        found = curve.staysBelow(found.height()) ? found : found.orHigher(curve.peak());
      }
      peak = found;
    }
    return Optional.ofNullable(found);
  }

  /** Whether the gain is known to be highest at mu or L, as that of f - f* at GMM's x is. */
  boolean peaksAtAnEnd() {
    return measure == ErrorMeasure.GAP
        && dynamics instanceof ModeResponse.Gmm gmm
        && !gmm.lookAhead();
  }

  public double hinfSquared(Budget budget) {
    Optional<Peak> found = peak(budget);
    return found.isPresent() ? found.get().height() : Double.POSITIVE_INFINITY;
  }

  /** The gain of a constant error on the flattest mode. */
  public double hinfFloor() {
    return measure.perGap(mu) / (2 * mu);
  }

  /** The gain on any positive eigenvalue. It is infinite where that mode is unstable. */
  public double gain(double eigenvalue, double omega) {
    if (!(eigenvalue > 0 && Double.isFinite(eigenvalue))) {
      throw Refusal.ofArgument("eigenvalue", "the eigenvalue must be finite and above 0");
    }
    if (!Double.isFinite(omega)) {
      throw Refusal.ofArgument("omega", "the frequency must be finite");
    }
    return !divergesOnTheWay() && responseToErrors().slowest(eigenvalue).margin() > 0
        ? dynamics.gain(eigenvalue, measure).at(omega)
        : Double.POSITIVE_INFINITY;
  }

  /** Whether the tuning rests at the minimizer wherever that is. Weight decay does not. */
  public boolean findsEveryMinimizer() {
    return dynamics().findsEveryMinimizer(mu, smoothness);
  }

  /** The largest (f(x[k]) - f*) / (f(x[0]) - f*) over all steps and starts, which is at least 1. */
  public double overshoot(Budget budget) {
    if (!isStable()) {
      return Double.POSITIVE_INFINITY;
    }
    if (under(Noise.none()).fixedPointGap(budget) > 0) {
      throw new Refusal(
          "the overshoot is unbounded: the tuning's fixed point is not the minimizer");
    }
    return Overshoot.of(linear(budget), problem.spectrum(budget), budget);
  }

  /** The relative gradient error that the tuning survives on all curvatures from mu to L. */
  public double stabilityRadius() {
    return isStable() ? StabilityRadius.of(responseToErrors(), mu, smoothness) : 0;
  }
}
