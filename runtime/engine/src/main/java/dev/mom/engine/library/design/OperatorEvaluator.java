package dev.mom.engine.library.design;

import dev.mom.analysis.OperatorAnalysis;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.TuningValue;
import dev.mom.noise.Noise;
import dev.mom.problem.objective.OperatorProblem;
import java.util.OptionalDouble;

/** Analyses tunings on a linear operator. */
final class OperatorEvaluator extends TuningEvaluator {
  private final OperatorProblem problem;

  OperatorEvaluator(OperatorProblem problem, Noise noise, Context context) {
    super(withoutMu(problem, context), noise, context);
    problem.requireMatrix();
    this.problem = problem;
  }

  @Override
  EvaluatedTuning evaluateLinear(TuningValue tuning) {
    return EvaluatedTuning.onOperator(
        tuning, OperatorAnalysis.of(problem, tuning.tuning(), context));
  }

  @Override
  OptionalDouble divergence(EvaluatedTuning candidate) {
    OperatorAnalysis analysis = (OperatorAnalysis) candidate.report().content();
    return analysis.isStable()
        ? OptionalDouble.empty()
        : OptionalDouble.of(distressOfRate(analysis.rate()));
  }
}
