package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.plot.Plots.Named;
import dev.mom.engine.value.ObjectValue;
import dev.mom.problem.ErrorMeasure;
import dev.mom.work.Refusal;
import java.util.List;

/** Says on an axis what the results in a figure measure. */
final class MeasureLabels {
  private MeasureLabels() {}

  /** Refuses results of different measures, which cannot share an axis. */
  static ErrorMeasure shared(List<Named<ObjectValue<?>>> results, Call call) {
    List<ErrorMeasure> measures =
        results.stream()
            .map(result -> result.value().field("of", call.context()))
            .map(key -> key instanceof String name ? ErrorMeasure.named(name) : ErrorMeasure.GAP)
            .distinct()
            .toList();
    if (measures.size() > 1) {
      throw new Refusal(
          "these results measure different things, so they cannot share a figure",
          "give them all the same `of`");
    }
    return measures.get(0);
  }

  static String symbol(ErrorMeasure measure) {
    return switch (measure) {
      case GAP -> "f − f*";
      case DISTANCE_SQUARED -> "|x − x*|²";
      case GRADIENT_SQUARED -> "|grad f|²";
    };
  }

  /** What follows the name of a gain or a risk, which is of the gap unless it says otherwise. */
  static String suffix(List<Named<ObjectValue<?>>> results, Call call) {
    ErrorMeasure measure = shared(results, call);
    return measure == ErrorMeasure.GAP ? "" : " of " + symbol(measure);
  }
}
