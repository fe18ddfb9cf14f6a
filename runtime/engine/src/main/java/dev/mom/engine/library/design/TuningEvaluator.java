package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.IntervalAnalysis;
import dev.mom.analysis.NoisyAnalysis;
import dev.mom.analysis.OperatorAnalysis;
import dev.mom.analysis.gain.WorstCurvature.Slowest;
import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.NotLinear;
import dev.mom.design.CurvatureRange;
import dev.mom.design.Goal;
import dev.mom.design.Outcome;
import dev.mom.design.SearchEffort;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.library.measure.AnalysisFields;
import dev.mom.engine.library.measure.CertificateBuiltins;
import dev.mom.engine.library.measure.IntervalFields;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.ClassSum;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemClass;
import dev.mom.problem.Quadratic;
import dev.mom.problem.SmoothClass;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Refusal;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges the tunings of one search: by analysis on a quadratic, and otherwise by certificate. */
final class TuningEvaluator {
  /** Every unstable tuning is in more distress than every stable one. */
  private static final double UNSTABLE = 1000;

  final double mu;
  final double smoothness;
  private final Problem problem;
  private final Quadratic quadratic;
  private final Noise noise;
  private final Context context;

  private @Nullable RuntimeException firstFailure;
  private boolean failedInJudging;
  private boolean anyJudged;

  TuningEvaluator(Problem problem, Noise noise, Context context) {
    this.problem = problem;
    this.noise = noise;
    this.context = context;
    if (problem instanceof OperatorProblem operator) {
      operator.requireMatrix();
    }
    CurvatureRange curvatures =
        lacksCurvatures(problem, context)
            ? new CurvatureRange(0, problem.smoothness(context).orElse(1))
            : CurvatureRange.of(problem, context);
    mu = curvatures.mu();
    smoothness = curvatures.smoothness();
    quadratic = problem instanceof Quadratic own ? own : curvatures.quadratic(2, context);
  }

  /** Whether no quadratic with a mu above 0 tells how a tuning fares on the problem. */
  private static boolean lacksCurvatures(Problem problem, Context context) {
    if (problem instanceof ClassSum || problem instanceof OperatorProblem) {
      return true;
    }
    return problem instanceof ProblemClass
        ? !(problem.strongConvexity(context).orElse(0) > 0)
        : problem instanceof Quadratic && problem.strongConvexity(context).orElse(1) == 0;
  }

  private boolean isExact() {
    return problem instanceof Quadratic
        || problem instanceof OperatorProblem
        || (problem instanceof SmoothClass all && all.onlyQuadratics());
  }

  SearchEffort effort(SearchEffort ifQuick) {
    boolean slow = noise.terms().stream().anyMatch(NoiseTerm::isMultiplicative);
    return isExact() && !slow ? ifQuick : ifQuick.sparing();
  }

  EvaluatedTuning examine(TuningValue tuning) {
    try {
      if (problem instanceof Quadratic) {
        NoisyAnalysis analysis =
            NoisyAnalysis.of(problem, tuning.tuning(), tuning::methodName, noise, context);
        EvaluatedTuning atEigenvalues =
            new EvaluatedTuning(
                tuning, AnalysisFields.TYPE.of(analysis), () -> analysis.exact(context));
        return quadratic.standsForInterval()
                && !atEigenvalues.exactIfAny().map(IntervalAnalysis::isWorstAtAnEnd).orElse(true)
            ? new EvaluatedTuning(
                tuning,
                IntervalFields.OF_QUADRATIC.of(new IntervalAnalysis(analysis, context)),
                atEigenvalues.longRun())
            : atEigenvalues;
      }
      if (problem instanceof OperatorProblem operator) {
        return EvaluatedTuning.onOperator(
            tuning, OperatorAnalysis.of(operator, tuning.tuning(), context));
      }
      Optional<Analysis> longRun = longRunOnClass(tuning);
      if (longRun.isEmpty()) {
        return EvaluatedTuning.withoutLongRun(tuning);
      }
      Analysis exact = longRun.get();
      ObjectValue<?> report =
          isExact()
              ? IntervalFields.ofClass(exact, noise, context)
              : CertificateBuiltins.certify(problem, tuning, noise, 1, ErrorMeasure.GAP, context);
      return new EvaluatedTuning(tuning, report, () -> exact);
    } catch (NotLinear refusal) {
      throw refusal.about(tuning.methodName());
    }
  }

  /** Empty where the class has no mu above 0, or a linear tuning never settles. */
  private Optional<Analysis> longRunOnClass(TuningValue tuning) {
    LinearForm unused = LinearForm.onSum(tuning.tuning(), false, context);
    try {
      return mu > 0
          ? Optional.of(Analysis.of(quadratic, tuning.tuning(), context))
          : Optional.empty();
    } catch (NotLinear neverSettles) {
      return Optional.empty();
    }
  }

  Object field(EvaluatedTuning candidate, String name) {
    return Objects.requireNonNull(candidate.report().field(name, context));
  }

  /** That of a tuning that converges. */
  double efold(EvaluatedTuning candidate) {
    return (Double) field(candidate, "efold");
  }

  /** A goal that passes over tunings that do not converge, or that the script's code refuses. */
  Goal goal(FreeParameters method, Function<EvaluatedTuning, Outcome> judge) {
    return numbers -> {
      EvaluatedTuning candidate = null;
      try {
        candidate = examine(method.tuning(numbers));
        if (candidate.exactIfAny().isPresent() && !converges(candidate)) {
          return Outcome.failed(distress(candidate));
        }
        if (candidate.report().content() instanceof OperatorAnalysis found && !found.isStable()) {
          return Outcome.failed(UNSTABLE + Math.log(Math.min(found.rate(), Double.MAX_VALUE)));
        }
        Outcome outcome = method.inRange(judge.apply(candidate), numbers);
        anyJudged = true;
        return outcome.isFinite()
            ? outcome
            : outcome.withDistress(distressAtEigenvalues(candidate));
      } catch (Refusal | Fault failure) {
        passOnStop(failure);
        boolean tellsMore = firstFailure == null || (candidate != null && !failedInJudging);
        if (tellsMore && (candidate != null || method.isInRange(numbers))) {
          firstFailure = failure;
          failedInJudging = candidate != null;
        }
        return candidate == null
            ? Outcome.REFUSED
            : Outcome.failed(distressAtEigenvalues(candidate));
      }
    };
  }

  private boolean converges(EvaluatedTuning candidate) {
    return candidate.exact().isStable()
        && field(candidate, isExact() ? "stable" : "certified").equals(true);
  }

  /** Risks are finite, and proofs exist, where the worst case is small. */
  private double distress(EvaluatedTuning candidate) {
    if (candidate.report().content() instanceof IntervalAnalysis interval) {
      Optional<Slowest> between = interval.unstableCurvature(context);
      if (between.isPresent()) {
        return UNSTABLE + Math.log(Math.min(between.get().root().modulus(), Double.MAX_VALUE));
      }
    }
    return distressAtEigenvalues(candidate);
  }

  private double distressAtEigenvalues(EvaluatedTuning candidate) {
    return candidate.exactIfAny().map(this::distress).orElse(UNSTABLE);
  }

  private double distress(Analysis exact) {
    if (exact.isStable() && exact.periodic().isPresent()) {
      return Math.log(exact.efold());
    }
    return exact.isStable() && !exact.comesToRest()
        ? Math.log1p(exact.hinfSquared(context) / exact.hinfFloor())
        : UNSTABLE + Math.log(Math.min(exact.rate(), Double.MAX_VALUE));
  }

  static void passOnStop(RuntimeException failure) {
    if (failure instanceof Fault fault && fault.isStop()) {
      throw fault;
    }
  }

  /** What fails for every tuning since the last call is an error in the script. */
  void requireSomeJudged(FreeParameters method) {
    if (anyJudged) {
      anyJudged = false;
      return;
    }
    throw firstFailure != null
        ? firstFailure
        : new Refusal(
            "no tuning of " + method.name() + " was found " + (isExact() ? "stable" : "certified"),
            "check the ranges, and that the method converges at a small step size");
  }
}
