package dev.mom.engine.library.design;

import dev.mom.design.Frontier;
import dev.mom.design.Outcome;
import dev.mom.design.Range;
import dev.mom.design.SearchEffort;
import dev.mom.design.Trial;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.noise.Noise;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of {@code frontier}. */
public final class FrontierTable {
  static final int POINTS = 50;
  private static final int MOST_POINTS = 100_000;

  private final Call call;
  private final FreeParameters method;
  private final TuningEvaluator evaluator;
  private final Optional<FunctionValue> measure;

  FrontierTable(Call call) {
    this.call = call;
    Noise noise = call.has("noise") ? call.noise("noise").noise() : Noise.white(1);
    evaluator = TuningEvaluator.of(call.problem("problem").problem(), noise, call.context());
    method = new FreeParameters(call.value("method"), ranges(call), call.context());
    measure = call.has("measure") ? Optional.of(measure(call)) : Optional.empty();
  }

  /** The argument `measure`, which is a function or the name of a field. */
  public static FunctionValue measure(Call call) {
    if (!(call.value("measure") instanceof String name)) {
      return call.function("measure");
    }
    return Builtin.named(name)
        .param("analysis", Kind.ANY, "")
        .body(
            inner -> {
              Object value = ((HasFields) inner.value(0)).field(name, inner.context());
              if (value == null) {
                throw Refusal.ofArgument("measure", "an analysis has no field `" + name + "`");
              }
              return value;
            });
  }

  /** The argument `vary`, which may have been left out. */
  static Map<String, Range> ranges(Call call) {
    Map<String, Range> ranges = new LinkedHashMap<>();
    if (call.has("vary")) {
      RecordValue given = call.record("vary");
      for (String name : given.fieldNames()) {
        if (!(given.get(name) instanceof Vector ends && ends.size() == 2)) {
          throw Refusal.ofArgument("vary", "the range of `" + name + "` must be [low, high]");
        }
        ranges.put(name, new Range(ends.at(0), ends.at(1)));
      }
    }
    return ranges;
  }

  Object compute() {
    SearchGoals goals = new SearchGoals(method, evaluator);
    Frontier frontier =
        new Frontier(
            method.family(evaluator, "`vary: {%s: [1e-4, 1]}`"),
            goals.of(it -> Outcome.of(evaluator.efold(it), it.exact().efold())),
            evaluator.effort(SearchEffort.QUICK),
            call.budget());
    goals.requireSomeJudged();
    double[] efolds = call.has("efolds") ? givenSpeeds() : spreadSpeeds(frontier.fastest());
    double[] rising = efolds.clone();
    Arrays.sort(rising);
    List<Optional<Trial>> points = frontier.at(rising, efold -> goals.of(it -> outcome(it, efold)));
    if (frontier.reaches(rising[rising.length - 1])) {
      goals.requireSomeJudged();
    }
    List<Object> rows = new ArrayList<>();
    for (double efold : efolds) {
      rows.add(row(efold, frontier.reaches(efold), points.get(Arrays.binarySearch(rising, efold))));
    }
    return Values.list(rows, call.budget());
  }

  private double[] givenSpeeds() {
    if (call.has("points")) {
      throw Refusal.ofArgument("points", "give `efolds` or `points`, not both");
    }
    double[] efolds = call.vector("efolds");
    requireCount("efolds", efolds.length);
    for (double efold : efolds) {
      if (!(efold > 0 && Double.isFinite(efold))) {
        throw Refusal.ofArgument(
            "efolds", "an efold must be finite and above 0, not " + Values.brief(efold));
      }
    }
    return efolds;
  }

  /** Up to twice the efold of gradient descent with a step of 1 / L. */
  private double[] spreadSpeeds(double fastest) {
    int count = call.has("points") ? call.count("points") : POINTS;
    requireCount("points", count);
    if (Double.isInfinite(fastest)) {
      throw new Refusal("no tuning of " + method.name() + " converges within the ranges");
    }
    double span =
        2 * Math.max(evaluator.curvatures.smoothness() / evaluator.curvatures.mu() / fastest, 1);
    double[] efolds = new double[count];
    Arrays.setAll(efolds, i -> fastest * Math.pow(span, i / Math.max(1.0, count - 1)));
    return efolds;
  }

  private static void requireCount(String argument, int count) {
    if (count < 1 || count > MOST_POINTS) {
      throw Refusal.ofArgument(argument, "a frontier has from 1 to " + MOST_POINTS + " points");
    }
  }

  private Outcome outcome(EvaluatedTuning candidate, double efold) {
    Object value =
        measure.isPresent()
            ? call.apply(measure.get(), candidate.report())
            : evaluator.field(candidate, "hinf_squared");
    return new Outcome(
        Designer.score(value, 1, "the measure"),
        new double[] {evaluator.efold(candidate)},
        new double[] {efold},
        candidate.exact().efold(),
        0);
  }

  private RecordValue row(double efold, boolean reachable, Optional<Trial> best) {
    Map<String, Object> cells = new LinkedHashMap<>();
    cells.put("efold", efold);
    cells.put(
        "value", best.isEmpty() ? Double.POSITIVE_INFINITY : best.get().outcome().objective());
    List<String> names = method.openNames();
    for (int i = 0; i < names.size(); i++) {
      cells.putIfAbsent(
          names.get(i), best.isEmpty() ? None.NONE : method.snapped(best.get().parameters())[i]);
    }
    cells.put("reachable", reachable);
    return RecordValue.of(cells);
  }
}
