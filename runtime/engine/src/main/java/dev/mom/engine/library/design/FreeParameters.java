package dev.mom.engine.library.design;

import dev.mom.analysis.GmmForm;
import dev.mom.design.Family;
import dev.mom.design.GmmFamily;
import dev.mom.design.GmmParameterMap;
import dev.mom.design.Outcome;
import dev.mom.design.ParameterBox;
import dev.mom.design.Range;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A method with the parameters that a search may choose: those with a range or with no default and,
 * within GMM, each further one that moves alpha, beta or nu in a way of its own.
 */
final class FreeParameters {
  private final FunctionValue method;
  private final Context context;
  private final @Nullable Range[] ranges;
  private final @Nullable Object[] fixed;
  private int[] open = {};
  private Optional<GmmParameterMap> spelling = Optional.empty();

  /** The ranges that a search within GMM must keep to, by their place among the open parameters. */
  private final int[] bounded;

  FreeParameters(Object value, Map<String, Range> given, Context context) {
    if (!(value instanceof FunctionValue function && function.category().equals("method"))) {
      throw Refusal.ofArgument(
          "method",
          "a search needs a method, but this is " + Values.describe(value),
          "name the method without its parameters, as in `heavy_ball`");
    }
    method = function;
    this.context = context;
    List<Parameter> parameters = method.signature().parameters();
    ranges = new Range[parameters.size()];
    fixed = new Object[parameters.size()];
    given.forEach((name, range) -> ranges[place(name)] = range);
    for (int i = 0; i < ranges.length; i++) {
      Range range = ranges[i];
      if (range != null && range.low() == range.high()) {
        fixed[i] = range.low();
      } else if (range != null || parameters.get(i).mode() == Parameter.Mode.REQUIRED) {
        open = with(open, i);
      }
    }
    matchToGmm();
    int searched = spelling.isEmpty() ? 0 : open.length;
    bounded = IntStream.range(0, searched).filter(i -> ranges[open[i]] != null).toArray();
  }

  private int place(String name) {
    int place = method.signature().indexOf(name);
    if (place < 0) {
      throw Refusal.ofArgument(
          "vary",
          method.name() + " has no parameter `" + name + "`",
          "it is " + method.signature());
    }
    return place;
  }

  private static int[] with(int[] places, int place) {
    int[] more = Arrays.copyOf(places, places.length + 1);
    more[places.length] = place;
    Arrays.sort(more);
    return more;
  }

  /** Finds whether the method is within GMM, and if so opens each parameter that adds a freedom. */
  private void matchToGmm() {
    spelling = mappingOf(open);
    Optional<TuningValue> sample = Attempt.of(() -> tuning(open, probe(open)));
    if (sample.isEmpty() || (open.length > 0 && spelling.isEmpty())) {
      return;
    }
    RecordValue arguments = sample.get().arguments();
    for (int i = 0; i < ranges.length; i++) {
      if (fixed[i] == null
          && Arrays.binarySearch(open, i) < 0
          && arguments.get(i) instanceof Double) {
        Optional<GmmParameterMap> wider = mappingOf(with(open, i));
        if (wider.isPresent()) {
          open = with(open, i);
          spelling = wider;
        }
      }
    }
  }

  private Optional<GmmParameterMap> mappingOf(int[] places) {
    return GmmParameterMap.of(
        numbers ->
            Attempt.of(() -> GmmForm.of(tuning(places, numbers).tuning(), context))
                .flatMap(form -> form),
        probe(places));
  }

  /**
   * Generic values near 0.3, or inside their ranges, which suit a step size and a momentum alike.
   */
  private double[] probe(int[] places) {
    double[] probe = new double[places.length];
    for (int i = 0; i < probe.length; i++) {
      Range range = ranges[places[i]];
      double share = 1 / Math.log(7 * Math.PI + 5 * places[i]);
      probe[i] = range == null ? share : range.at(share);
    }
    return probe;
  }

  private TuningValue tuning(int[] places, double[] numbers) {
    @Nullable Object[] arguments = fixed.clone();
    for (int i = 0; i < places.length; i++) {
      arguments[places[i]] = numbers[i];
    }
    return (TuningValue) method.invoke(arguments, context);
  }

  /** Refuses numbers that the method does. */
  TuningValue tuning(double[] numbers) {
    return tuning(open, snapped(numbers));
  }

  /** Moves each number that misses its range by no more than a constraint may onto the range. */
  double[] snapped(double[] numbers) {
    double[] snapped = bounded.length == 0 ? numbers : numbers.clone();
    for (int i : bounded) {
      snapped[i] = range(i).snapped(numbers[i]);
    }
    return snapped;
  }

  boolean isInRange(double[] numbers) {
    return Arrays.stream(bounded).allMatch(i -> range(i).holds(numbers[i]));
  }

  private Range range(int amongOpen) {
    return Objects.requireNonNull(ranges[open[amongOpen]]);
  }

  String name() {
    return method.name();
  }

  List<String> openNames() {
    return Arrays.stream(open)
        .mapToObj(i -> method.signature().parameters().get(i).name())
        .toList();
  }

  /**
   * Refuses a method outside GMM that lacks a range.
   *
   * @param howToVary an example of a range, with %s for the parameter
   */
  Family family(TuningEvaluator evaluator, String howToVary) {
    if (spelling.isPresent() && evaluator.curvatures.mu() > 0) {
      return new GmmFamily(
          spelling.get(), evaluator.curvatures.mu(), evaluator.curvatures.smoothness());
    }
    List<Range> box = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (int i = 0; i < open.length; i++) {
      Range range = ranges[open[i]];
      if (range == null) {
        missing.add(openNames().get(i));
      } else {
        box.add(range);
      }
    }
    if (missing.isEmpty() && !box.isEmpty()) {
      return new ParameterBox(box);
    }
    // If the method cannot be analyzed at all, that is the more useful error.
    Attempt.of(() -> tuning(open, probe(open))).ifPresent(evaluator::evaluate);
    if (missing.isEmpty()) {
      throw Refusal.ofArgument("method", name() + " has no parameter left to choose");
    }
    throw Refusal.ofArgument(
        "method",
        (evaluator.curvatures.mu() > 0 ? "" : "without smoothness and a mu above 0, ")
            + (name() + " needs a range for " + Wording.and(missing)),
        "only a spelling of `gmm` with no parameter to spare can do without, on smooth functions with mu above 0",
        "add " + howToVary.replace("%s", missing.get(0)));
  }

  /** How many constraints {@link #inRange} puts first. */
  int rangeConstraints() {
    return 2 * bounded.length;
  }

  String rangedName(int constraint) {
    return openNames().get(bounded[constraint / 2]);
  }

  Outcome inRange(Outcome outcome, double[] numbers) {
    int count = rangeConstraints();
    if (count == 0 || outcome.hasFailed()) {
      return outcome;
    }
    double[] values = new double[count + outcome.values().length];
    double[] limits = new double[values.length];
    for (int i = 0; i < bounded.length; i++) {
      Range range = range(bounded[i]);
      values[2 * i] = -numbers[bounded[i]];
      limits[2 * i] = -range.low();
      values[2 * i + 1] = numbers[bounded[i]];
      limits[2 * i + 1] = range.high();
    }
    System.arraycopy(outcome.values(), 0, values, count, outcome.values().length);
    System.arraycopy(outcome.limits(), 0, limits, count, outcome.values().length);
    return new Outcome(outcome.objective(), values, limits, outcome.efold(), outcome.distress());
  }
}
