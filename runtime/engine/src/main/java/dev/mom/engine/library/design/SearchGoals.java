package dev.mom.engine.library.design;

import dev.mom.design.Goal;
import dev.mom.design.Outcome;
import dev.mom.work.Refusal;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the goals of one search. They pass over tunings that do not converge, or that the script's
 * code refuses, and keep the most telling failure in case all tunings fail.
 */
final class SearchGoals {
  private final FreeParameters method;
  private final TuningEvaluator evaluator;

  private @Nullable RuntimeException firstFailure;
  private boolean failedInJudging;
  private boolean anyJudged;

  SearchGoals(FreeParameters method, TuningEvaluator evaluator) {
    this.method = method;
    this.evaluator = evaluator;
  }

  Goal of(Function<EvaluatedTuning, Outcome> judge) {
    return numbers ->
        Attempt.orElse(
            () -> outcome(evaluator.evaluate(method.tuning(numbers)), numbers, judge),
            failure -> refused(failure, numbers));
  }

  private Outcome outcome(
      EvaluatedTuning candidate, double[] numbers, Function<EvaluatedTuning, Outcome> judge) {
    return Attempt.orElse(
        () -> judged(candidate, numbers, judge), failure -> failed(failure, candidate));
  }

  private Outcome judged(
      EvaluatedTuning candidate, double[] numbers, Function<EvaluatedTuning, Outcome> judge) {
    OptionalDouble divergence = evaluator.divergence(candidate);
    if (divergence.isPresent()) {
      return Outcome.failed(divergence.getAsDouble());
    }
    Outcome outcome = method.inRange(judge.apply(candidate), numbers);
    anyJudged = true;
    return outcome.isFinite() ? outcome : outcome.withDistress(evaluator.distress(candidate));
  }

  private Outcome refused(RuntimeException failure, double[] numbers) {
    if (firstFailure == null && method.isInRange(numbers)) {
      firstFailure = failure;
    }
    return Outcome.REFUSED;
  }

  /** A failure in judging a tuning tells more than the refusal of one. */
  private Outcome failed(RuntimeException failure, EvaluatedTuning candidate) {
    if (!failedInJudging) {
      firstFailure = failure;
      failedInJudging = true;
    }
    return Outcome.failed(evaluator.distress(candidate));
  }

  /** What fails for every tuning since the last call is an error in the script. */
  void requireSomeJudged() {
    if (anyJudged) {
      anyJudged = false;
      return;
    }
    throw firstFailure != null
        ? firstFailure
        : new Refusal(
            "no tuning of " + method.name() + " was found " + evaluator.convergence(),
            "check the ranges, and that the method converges at a small step size");
  }
}
