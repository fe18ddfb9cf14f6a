package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.NotLinear;
import dev.mom.design.CurvatureRange;
import dev.mom.design.SearchEffort;
import dev.mom.engine.library.measure.CertificateBuiltins;
import dev.mom.engine.library.measure.IntervalFields;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.problem.ClassSum;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemClass;
import dev.mom.problem.Quadratic;
import java.util.Optional;

/** Evaluates tunings on a class of functions: the problem, or the one with its mu and L. */
abstract sealed class ClassEvaluator extends TuningEvaluator {
  /** On {@code quadratics}, whose worst case is known exactly. */
  static final class ByAnalysis extends ClassEvaluator {
    ByAnalysis(Problem problem, Noise noise, Context context) {
      super(problem, noise, context);
    }

    @Override
    ObjectValue<?> report(TuningValue tuning, Analysis atEnds) {
      return IntervalFields.ofClass(atEnds, noise, context);
    }
  }

  /** On any other class. */
  static final class ByCertificate extends ClassEvaluator {
    private final Problem problem;

    ByCertificate(Problem problem, Noise noise, Context context) {
      super(problem, noise, context);
      this.problem = problem;
    }

    @Override
    ObjectValue<?> report(TuningValue tuning, Analysis atEnds) {
      return CertificateBuiltins.certify(problem, tuning, noise, 1, ErrorMeasure.GAP, context);
    }

    @Override
    String convergence() {
      return "certified";
    }

    @Override
    SearchEffort effort(SearchEffort ifQuick) {
      return ifQuick.sparing();
    }
  }

  /** The quadratic whose eigenvalues are mu and L. */
  private final Quadratic ends;

  private ClassEvaluator(Problem problem, Noise noise, Context context) {
    super(curvaturesOf(problem, context), noise, context);
    ends = curvatures.quadratic(2, context);
  }

  private static CurvatureRange curvaturesOf(Problem problem, Context context) {
    boolean lacksMu =
        problem instanceof ClassSum
            || (problem instanceof ProblemClass
                && !(problem.strongConvexity(context).orElse(0) > 0));
    return lacksMu ? withoutMu(problem, context) : CurvatureRange.of(problem, context);
  }

  abstract ObjectValue<?> report(TuningValue tuning, Analysis atEnds);

  @Override
  final EvaluatedTuning evaluateLinear(TuningValue tuning) {
    Optional<Analysis> longRun = longRun(tuning);
    if (longRun.isPresent()) {
      return new EvaluatedTuning(tuning, report(tuning, longRun.get()), longRun::get);
    }
    LinearForm.requireLinear(tuning.tuning(), context);
    return EvaluatedTuning.withoutLongRun(tuning);
  }

  /** Empty where the class has no mu above 0, or the tuning is not linear or never settles. */
  private Optional<Analysis> longRun(TuningValue tuning) {
    try {
      return curvatures.mu() > 0
          ? Optional.of(Analysis.of(ends, tuning.tuning(), context))
          : Optional.empty();
    } catch (NotLinear noLongRun) {
      return Optional.empty();
    }
  }
}
