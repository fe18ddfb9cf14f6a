package dev.mom.engine.library.measure;

import dev.mom.engine.builtin.Call;
import dev.mom.problem.ErrorMeasure;

/** The option {@code of}, which puts another measure in the place of f - f*. */
final class MeasureOption {
  static final String PARAMETER =
      "What is measured wherever a field speaks of the gap f - f*: \"gap\", \"distance_squared\""
          + " or \"gradient_squared\".";

  static final String FIELD =
      "What the other fields measure in the place of f - f*. It is printed unless it is \"gap\".";

  private MeasureOption() {}

  static ErrorMeasure of(Call call) {
    return ErrorMeasure.named(call.string("of"));
  }
}
