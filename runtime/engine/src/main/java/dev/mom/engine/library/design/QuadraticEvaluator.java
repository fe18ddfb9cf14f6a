package dev.mom.engine.library.design;

import dev.mom.analysis.IntervalAnalysis;
import dev.mom.analysis.NoisyAnalysis;
import dev.mom.design.CurvatureRange;
import dev.mom.engine.library.measure.AnalysisFields;
import dev.mom.engine.library.measure.IntervalFields;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.problem.Quadratic;

/** Analyses tunings on one quadratic, and between its eigenvalues if only mu and L were given. */
final class QuadraticEvaluator extends TuningEvaluator {
  private final Quadratic problem;

  QuadraticEvaluator(Quadratic problem, Noise noise, Context context) {
    super(
        problem.strongConvexity(context).orElse(1) == 0
            ? withoutMu(problem, context)
            : CurvatureRange.of(problem, context),
        noise,
        context);
    this.problem = problem;
  }

  @Override
  EvaluatedTuning evaluateLinear(TuningValue tuning) {
    NoisyAnalysis analysis =
        NoisyAnalysis.of(problem, tuning.tuning(), tuning::methodName, noise, context);
    EvaluatedTuning atEigenvalues =
        new EvaluatedTuning(
            tuning, AnalysisFields.TYPE.of(analysis), () -> analysis.exact(context));
    if (!problem.standsForInterval()
        || atEigenvalues.exactIfAny().map(IntervalAnalysis::isWorstAtAnEnd).orElse(true)) {
      return atEigenvalues;
    }
    return new EvaluatedTuning(
        tuning,
        IntervalFields.OF_QUADRATIC.of(new IntervalAnalysis(analysis, context)),
        atEigenvalues.longRun());
  }
}
