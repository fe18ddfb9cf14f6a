package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.IntervalAnalysis;
import dev.mom.analysis.linear.NotLinear;
import dev.mom.design.CurvatureRange;
import dev.mom.design.SearchEffort;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.SmoothClass;
import dev.mom.problem.objective.OperatorProblem;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** Evaluates the tunings of one search. There is a subclass for each kind of problem. */
abstract sealed class TuningEvaluator
    permits QuadraticEvaluator, OperatorEvaluator, ClassEvaluator {
  /** Every unstable tuning is in more distress than every stable one. */
  private static final double UNSTABLE = 1000;

  /** Its mu is 0 where no quadratic tells how a tuning fares on the problem in the long run. */
  final CurvatureRange curvatures;

  final Noise noise;
  final Context context;

  TuningEvaluator(CurvatureRange curvatures, Noise noise, Context context) {
    this.curvatures = curvatures;
    this.noise = noise;
    this.context = context;
  }

  static TuningEvaluator of(Problem problem, Noise noise, Context context) {
    if (problem instanceof Quadratic quadratic) {
      return new QuadraticEvaluator(quadratic, noise, context);
    } else if (problem instanceof OperatorProblem operator) {
      return new OperatorEvaluator(operator, noise, context);
    }
    return problem instanceof SmoothClass all && all.onlyQuadratics()
        ? new ClassEvaluator.ByAnalysis(problem, noise, context)
        : new ClassEvaluator.ByCertificate(problem, noise, context);
  }

  static CurvatureRange withoutMu(Problem problem, Context context) {
    return new CurvatureRange(0, problem.smoothness(context).orElse(1));
  }

  /** Refuses a tuning that cannot be evaluated. */
  final EvaluatedTuning evaluate(TuningValue tuning) {
    try {
      return evaluateLinear(tuning);
    } catch (NotLinear refusal) {
      throw refusal.about(tuning.methodLabel());
    }
  }

  abstract EvaluatedTuning evaluateLinear(TuningValue tuning);

  /** The field of a report that says whether its tuning converges. */
  String convergence() {
    return "stable";
  }

  SearchEffort effort(SearchEffort ifQuick) {
    return noise.terms().stream().anyMatch(NoiseTerm::isMultiplicative)
        ? ifQuick.sparing()
        : ifQuick;
  }

  final Object field(EvaluatedTuning candidate, String name) {
    return Objects.requireNonNull(candidate.report().field(name, context));
  }

  /** That of a tuning that converges. */
  final double efold(EvaluatedTuning candidate) {
    return (Double) field(candidate, "efold");
  }

  /** The distress of a tuning that has a long run and does not converge. Empty for any other. */
  OptionalDouble divergence(EvaluatedTuning candidate) {
    Optional<Analysis> exact = candidate.exactIfAny();
    if (exact.isEmpty()
        || (exact.get().isStable() && field(candidate, convergence()).equals(true))) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        candidate.report().content() instanceof IntervalAnalysis interval
            ? interval
                .unstableCurvature(context)
                .map(between -> distressOfRate(between.root().modulus()))
                .orElseGet(() -> distress(candidate))
            : distress(candidate));
  }

  /** Risks are finite, and proofs exist, where the worst case at the eigenvalues is small. */
  final double distress(EvaluatedTuning candidate) {
    return candidate.exactIfAny().map(this::distress).orElse(UNSTABLE);
  }

  private double distress(Analysis exact) {
    if (exact.isStable() && exact.periodic().isPresent()) {
      return Math.log(exact.efold());
    }
    return exact.isStable() && !exact.comesToRest()
        ? Math.log1p(exact.hinfSquared(context) / exact.hinfFloor())
        : distressOfRate(exact.rate());
  }

  static double distressOfRate(double unstableRate) {
    return UNSTABLE + Math.log(Math.min(unstableRate, Double.MAX_VALUE));
  }
}
