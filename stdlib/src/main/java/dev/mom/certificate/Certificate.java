package dev.mom.certificate;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.PeriodicForm;
import dev.mom.analysis.linear.Repetition;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.BoundedMeasure;
import dev.mom.certificate.check.CertificateFile;
import dev.mom.certificate.check.Claim;
import dev.mom.certificate.check.ClassAssumptions;
import dev.mom.certificate.check.Proof;
import dev.mom.certificate.check.ProofAssumptions;
import dev.mom.certificate.cycle.Cycle;
import dev.mom.certificate.cycle.CycleSearch;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Proved upper bounds for a tuning on all functions with a problem's mu and L. Each is found on
 * first need and has passed an exact check. An empty bound means only that no proof was found.
 * Thread-safe.
 */
public final class Certificate implements CertifiedRate {
  private final Problem problem;
  private final String name;
  private final Noise noise;
  private final LinearForm form;

  /** Null where the schedule repeats. */
  private final @Nullable SettledForm linear;

  private final ExactMethod method;
  private final int memory;
  private final ProofAssumptions setting;
  private final Optional<Prover> prover;
  private final Map<Claim, Optional<Bound>> bounds = new EnumMap<>(Claim.class);
  private Optional<Cycle> cycle = Optional.empty();
  private boolean cycleSought;

  /** A certificate whose mean and gain are of f - f*. */
  public Certificate(Problem problem, Tuning tuning, Noise noise, int memory, Budget budget) {
    this(problem, tuning, noise, memory, ErrorMeasure.GAP, budget);
  }

  /**
   * Refuses a problem, a method or a noise that no certificate can be about.
   *
   * @param noise its relative part enters the rate, and the rest {@link #gapBound}
   * @param memory how many past steps a proof reads; 1 is fastest, and 2 is sometimes tighter
   * @param measure what the mean, the gain and {@link #gapBound} are of
   */
  public Certificate(
      Problem problem,
      Tuning tuning,
      Noise noise,
      int memory,
      ErrorMeasure measure,
      Budget budget) {
    if (problem.penalty().isPresent()) {
      throw Refusal.ofArgument(
          "problem", "bounds under noise are for smooth problems, and this one has a penalty");
    } else if (problem instanceof OperatorProblem) {
      throw Refusal.ofArgument(
          "problem",
          "an operator stands for no class",
          "certify on a class that holds it, such as `monotone(mu:, L:)`");
    }
    double mu = problem.strongConvexity(budget).orElse(0);
    OptionalDouble smoothness = problem.smoothness(budget);
    if (mu <= 0 || smoothness.isEmpty()) {
      throw Refusal.ofArgument(
          "problem",
          "a certificate needs a problem with a known L and a known mu above 0",
          "give `mu` and `L` if the problem is strongly convex, or certify on `smooth(mu:, L:)`");
    }
    problem.declarations().ifPresent(declared -> declared.requireClass(budget));
    this.problem = problem;
    this.noise = noise;
    name = tuning.method().name();
    form = LinearForm.withAnyBatches(tuning, budget).withoutPenalty();
    if (relativeError(noise) > 0) {
      form.requireOwnErrors();
    }
    PeriodicForm periodic = PeriodicForm.of(form, budget).orElse(null);
    if (periodic == null) {
      linear = new SettledForm(form, budget);
      Repetition constant = new Repetition(linear.warmUp(), 1);
      method = new ExactMethod(name, form, constant, linear.leaks(), budget);
    } else {
      requireShortPeriod(name, periodic.period(), form.oracles().size());
      linear = null;
      method = new ExactMethod(name, form, periodic.repetition(), periodic.leaks(budget), budget);
    }
    this.memory = method.usableMemory(memory);
    setting =
        new ProofAssumptions(
            method.recurrence(),
            mu,
            smoothness.getAsDouble(),
            relativeError(noise),
            BoundedMeasure.valueOf(measure.name()));
    prover = Prover.of(method, setting, this.memory);
  }

  static void requireShortPeriod(String name, int period, int calls) {
    if (period > 1 && period * calls > Proof.MOST_GRADIENTS_IN_A_PERIOD) {
      throw Refusal.ofArgument(
          "tuning",
          "`%s` takes %d gradients in a period, too many to certify"
              .formatted(name, period * calls),
          "the limit is " + Proof.MOST_GRADIENTS_IN_A_PERIOD,
          "`analyze` on `quadratics(mu:, L:)` gives its rate on every quadratic");
    }
  }

  static double relativeError(Noise noise) {
    double sum = 0;
    for (NoiseTerm term : noise.terms()) {
      OptionalDouble bound = term.relativeBound();
      if (bound.isEmpty()) {
        throw Refusal.ofArgument(
            "noise",
            "a certificate cannot cover this noise, whose size may depend on the iterate",
            "certify without it and use `simulate`, or bound it by `relative(delta)`");
      }
      double delta = bound.getAsDouble();
      if (delta > 0) {
        sum = sum == 0 ? delta : Math.nextUp(sum + delta);
      }
    }
    return sum;
  }

  /** Whether a rate below 1 is proved. */
  public boolean isCertified(Budget budget) {
    return rate(budget).isPresent();
  }

  @Override
  public OptionalDouble rate(Budget budget) {
    return value(Claim.RATE, budget);
  }

  @Override
  public OptionalDouble constant(List<FunctionClass> terms, Budget budget) {
    OptionalDouble rate = rate(budget);
    ClassAssumptions onClass =
        new ClassAssumptions(setting.method(), terms, setting.relativeError());
    return rate.isEmpty()
        ? rate
        : new ClassProver(method, onClass, memory).constant(rate.getAsDouble(), budget);
  }

  /**
   * A bound on the time average of the measure under errors of mean 0 and variance 1, and no
   * relative error. There is none for a method with several gradients a step.
   */
  public OptionalDouble meanGap(Budget budget) {
    return value(Claim.MEAN_GAP, budget);
  }

  /** A bound on the sum of the measure for each unit of the errors' energy. */
  public OptionalDouble hinfSquared(Budget budget) {
    return value(Claim.GAIN, budget);
  }

  private OptionalDouble value(Claim claim, Budget budget) {
    return bound(claim, budget).stream().mapToDouble(Bound::value).findAny();
  }

  private synchronized Optional<Bound> bound(Claim claim, Budget budget) {
    if ((claim == Claim.MEAN_GAP && method.calls > 1)
        || (claim != Claim.RATE && (method.period() > 1 || !form.hasOwnErrors()))) {
      return Optional.empty();
    }
    return bounds.computeIfAbsent(claim, key -> prover.flatMap(found -> found.prove(key, budget)));
  }

  /**
   * A bound on the mean of the measure over x[0]..x[steps] that fails with probability at most
   * zeta.
   *
   * @param distance the most that |x[0] - x*| can be; without it, the problem's start is measured
   * @param dim the dimension, for a class of functions
   */
  public OptionalDouble gapBound(
      long steps, double zeta, OptionalDouble distance, OptionalDouble dim, Budget budget) {
    GapBound bound =
        new GapBound(
            setting,
            method.rest(),
            errorsFor("gap_bound", dim),
            StartDistance.of(problem, setting, distance, budget),
            steps,
            zeta);
    return bound(Claim.GAIN, budget).stream()
        .mapToDouble(gain -> bound.best(gain, prover.orElseThrow(), budget))
        .findAny();
  }

  /** The theta up to which {@link #risk} is finite. */
  public OptionalDouble wall(Budget budget) {
    RiskBound bound = new RiskBound(setting, errorsFor("wall", OptionalDouble.empty()));
    return hinfSquared(budget).stream().map(bound::wall).findAny();
  }

  /**
   * A bound on the risk R(theta) of the measure, which is infinite beyond the wall.
   *
   * @param dim the dimension, for a class of functions
   */
  public OptionalDouble risk(double theta, OptionalDouble dim, Budget budget) {
    RiskBound bound = new RiskBound(setting, errorsFor("risk", dim));
    return bound(Claim.GAIN, budget).stream()
        .mapToDouble(gain -> bound.at(theta, gain, prover.orElseThrow(), budget))
        .findAny();
  }

  /** The noise, for a bound on exponential moments. Refuses a method that has no such bound. */
  private SubGaussian errorsFor(String bound, OptionalDouble dim) {
    form.requireOwnErrors();
    if (method.calls > 1) {
      throw new Refusal(
          "`%s` needs a method that calls `grad` once a step, unlike `%s`".formatted(bound, name));
    }
    if (!method.startsAtRest) {
      throw new Refusal(
          "`%s` needs a method that starts at rest at x[0] and is constant from its first step, unlike `%s`"
              .formatted(bound, name));
    }
    return SubGaussian.of(bound, noise, problem, dim);
  }

  /** Where nothing is certified, a function of the class on which a run is seen to cycle. */
  public synchronized Optional<Cycle> cycle(Budget budget) {
    if (linear != null && !cycleSought && !isCertified(budget)) {
      cycle = CycleSearch.find(linear, setting.mu(), setting.smoothness(), budget);
      cycleSought = true;
    }
    return cycle;
  }

  @Override
  public CertificateFile file(String label, Budget budget) {
    Map<Claim, Bound> proved = new EnumMap<>(Claim.class);
    for (Claim claim : Claim.values()) {
      bound(claim, budget).ifPresent(found -> proved.put(claim, found));
    }
    return new CertificateFile(label, setting, proved);
  }
}
