package dev.mom.engine.library.design;

import dev.mom.analysis.Analysis;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A tuning that a search is trying.
 *
 * @param report its analysis or its certificate
 * @param longRun gives its analysis on the problem, or on a quadratic with the problem's mu and L,
 *     or refuses if the tuning has no long run there
 */
public record EvaluatedTuning(
    TuningValue tuning, ObjectValue<?> report, Supplier<Analysis> longRun) {
  public Analysis exact() {
    return longRun.get();
  }

  /** Empty where mu is 0, or a schedule never settles. */
  public Optional<Analysis> exactIfAny() {
    try {
      return Optional.of(exact());
    } catch (Refusal noLongRun) {
      return Optional.empty();
    }
  }
}
