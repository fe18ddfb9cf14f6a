package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.design.DesignBuiltins;
import dev.mom.engine.library.design.FrontierTable;
import dev.mom.engine.library.plot.Plots.Named;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The figures of whole families of tunings: frontiers, and maps of two parameters. */
final class DesignPlots {
  private static final int COLUMNS = 200;
  private static final int ROWS = 125;

  /** Measures grow without bound at the edge of stability, so the colours end at this quantile. */
  private static final double COLOR_QUANTILE = 0.97;

  private static final String MEASURE = "The name of an analysis' field, or a function of one.";
  private static final String MARKED = "Tunings to mark. A record gives them other names.";

  static final Builtin FRONTIER =
      Plots.declare(
          Builtin.named("plot_frontier")
              .doc("The least value of a measure at each speed, for one or more methods.")
              .param("problem", Kind.ANY, "A quadratic. Or, alone, a frontier or a record of them.")
              .optional("methods", Kind.ANY, "A method or a list of them, such as [gd, gmm].")
              .optional("measure", Kind.ANY, "hinf_squared", MEASURE)
              .optional("tunings", Kind.ANY, MARKED)
              .optional("noise", Kind.NOISE, "The gradient's error, as for `analyze`.")
              .example(
                  "plot_frontier([{efold: 6, value: 2}, {efold: 9, value: 1}]).y_label", "value"),
          DesignPlots::frontier);

  static final Builtin STABILITY =
      Plots.declare(
          Builtin.named("plot_stability")
              .doc("A map of a method's step size and momentum: where it is stable, and how fast.")
              .param("problem", Kind.PROBLEM, "A quadratic with mu above 0.")
              .param(
                  "method",
                  Kind.FUNCTION,
                  "A method, or a function that gives a tuning. Its first two parameters vary.")
              .optional("measure", Kind.ANY, "efold", MEASURE)
              .optional("tunings", Kind.ANY, MARKED)
              .optional("noise", Kind.NOISE, "The gradient's error, as for `analyze`.")
              .example("plot_stability(quadratic(mu: 1, L: 100), heavy_ball).y_label", "beta"),
          DesignPlots::stability);

  private DesignPlots() {}

  private static String measureName(Call call) {
    return call.value("measure") instanceof String name ? name : "value";
  }

  private static double measured(Call call, FunctionValue measure, Object analysis) {
    Object value = call.apply(measure, analysis);
    if (!(value instanceof Double) && value != None.NONE) {
      throw Refusal.ofArgument(
          "measure", "the measure must give a number, but gives " + Values.describe(value));
    }
    return value instanceof Double number ? number : Double.NaN;
  }

  private static Figure frontier(Call call) {
    boolean computed = Kind.PROBLEM.accepts(call.value("problem"));
    if (!computed && (call.has("methods") || call.has("tunings"))) {
      throw Refusal.ofArgument(
          "problem",
          "methods and tunings need a problem as the first argument",
          "to draw several frontiers that you have, give one record of them");
    }
    List<Named<Object>> frontiers = computed ? frontiers(call) : Plots.namedItems(call, "problem");
    if (frontiers.isEmpty()) {
      throw Refusal.ofArgument(
          "methods", "there is no frontier to draw", "give methods, such as [heavy_ball, gmm]");
    }
    List<Mark> marks = new ArrayList<>();
    frontiers.forEach(frontier -> marks.add(curve(frontier, marks.size(), frontiers.size())));
    FunctionValue measure = FrontierTable.measure(call);
    for (Named<TuningValue> tuning : Plots.tunings(call)) {
      Object analysis = Plots.analyze(call, tuning.value());
      double efold = (Double) Plots.field(analysis, "efold", call);
      marks.add(
          new Mark.Pin(tuning.name(), Mark.NEUTRAL, efold, measured(call, measure, analysis)));
    }
    return new Figure(
        Plots.title("Frontier", frontiers),
        Axis.log("iterations per e-fold"),
        Axis.log(computed ? measureName(call) : "value"),
        false,
        marks);
  }

  private static List<Named<Object>> frontiers(Call call) {
    Map<String, Object> options = Map.of("measure", FrontierTable.measure(call), "points", 200.0);
    List<Named<Object>> frontiers = new ArrayList<>();
    for (Named<Object> method : Plots.namedItems(call, "methods")) {
      Object table = Plots.forward(call, DesignBuiltins.FRONTIER, method.value(), options, "noise");
      boolean renamed = call.value("methods") instanceof RecordValue;
      String name =
          !renamed && method.value() instanceof FunctionValue it ? it.name() : method.name();
      frontiers.add(new Named<>(name, table));
    }
    return frontiers;
  }

  private static Mark curve(Named<Object> frontier, int color, int count) {
    if (!(frontier.value() instanceof Table table)
        || !(table.column("efold") instanceof Vector efold)
        || !(table.column("value") instanceof Vector value)) {
      throw Refusal.ofArgument(
          "problem",
          "expected a problem or a frontier, but got " + Values.describe(frontier.value()),
          "a frontier is a table with numbers under `efold` and `value`");
    }
    List<Integer> rows =
        IntStream.range(0, table.size())
            .boxed()
            .sorted(Comparator.comparingDouble(efold::at))
            .toList();
    return Plots.curve(
        frontier.name(),
        color,
        // Frontiers often coincide, and dashes on top let the one underneath show.
        rows.size() < 20
            ? Style.LINE_AND_POINTS
            : color > 0 && color == count - 1 ? Style.DASHED : Style.LINE,
        rows.stream().mapToDouble(efold::at).toArray(),
        rows.stream().mapToDouble(value::at).toArray());
  }

  private static Figure stability(Call call) {
    FunctionValue method = call.function("method");
    List<Parameter> parameters =
        method.hidesParameters()
            ? List.of(Parameter.required("first parameter"), Parameter.required("second parameter"))
            : method.declaration().parameters();
    if (parameters.size() < 2 || method.category().equals("tuning")) {
      throw Refusal.ofArgument(
          "method",
          "a map needs a method with two parameters, and `" + method.name() + "` is not one",
          "give one such as heavy_ball, or (alpha, beta) -> gmm(alpha, beta, 0.5)");
    }
    // Heavy ball is stable up to a step of 4 / L. Any L will do where `analyze` is about to refuse.
    double widest = 4 / call.problem("problem").problem().smoothness(call.budget()).orElse(1);
    List<Mark.Pin> pins = new ArrayList<>();
    for (Named<TuningValue> tuning : Plots.tunings(call)) {
      double first = parameter(tuning.value(), parameters.get(0), call);
      double second = parameter(tuning.value(), parameters.get(1), call);
      pins.add(new Mark.Pin(tuning.name(), Mark.NEUTRAL, first, second));
    }
    Axis across = Plots.adjusted(covering(parameters.get(0), widest, pins, Mark.Pin::x), "x", call);
    Axis up = Plots.adjusted(covering(parameters.get(1), 1, pins, Mark.Pin::y), "y", call);
    double[] x = centres(across, COLUMNS);
    double[] y = centres(up, ROWS);
    FunctionValue measure = FrontierTable.measure(call);
    double[] values = new double[COLUMNS * ROWS];
    for (int i = 0; i < values.length; i++) {
      call.budget().poll();
      Object analysis = Plots.analyze(call, call.apply(method, x[i % COLUMNS], y[i / COLUMNS]));
      boolean stable = (Boolean) Plots.field(analysis, "stable", call);
      values[i] = stable ? measured(call, measure, analysis) : Double.POSITIVE_INFINITY;
      call.budget().progress("plot_stability", (i + 1.0) / values.length);
    }
    Mark.Grid grid = new Mark.Grid(Plots.view(x), Plots.view(y), Plots.view(values));
    String infinite = call.value("measure") instanceof String ? "unstable" : "unstable or infinite";
    List<Mark> marks = new ArrayList<>();
    marks.add(new Mark.Heat(colors(measureName(call), values), grid, infinite));
    marks.addAll(pins);
    String title = "Stability" + (method.category().equals("method") ? " of " + method.name() : "");
    return new Figure(title, across, up, false, marks);
  }

  /** A parameter's axis from 0 to its usual end, and further where a marked tuning lies outside. */
  private static Axis covering(
      Parameter parameter, double end, List<Mark.Pin> pins, ToDoubleFunction<Mark.Pin> at) {
    DoubleSummaryStatistics marked =
        pins.stream().mapToDouble(at).filter(Double::isFinite).summaryStatistics();
    double margin = (Math.max(end, marked.getMax()) - Math.min(0, marked.getMin())) / 20;
    return Axis.linear(parameter.name())
        .between(
            marked.getMin() < 0 ? marked.getMin() - margin : 0,
            marked.getMax() > end ? marked.getMax() + margin : end);
  }

  private static double parameter(TuningValue tuning, Parameter parameter, Call call) {
    if (tuning.field(parameter.name(), call.context()) instanceof Double value) {
      return value;
    }
    throw Refusal.ofArgument(
        "tunings", tuning.name() + " has no number `" + parameter.name() + "` to mark it at");
  }

  /** The colour scale, which is logarithmic if the values span more than a factor of 5. */
  private static Axis colors(String name, double[] values) {
    double[] finite = Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
    if (finite.length == 0) {
      return Axis.linear(name);
    }
    double high = finite[(int) (COLOR_QUANTILE * finite.length)];
    return finite[0] > 0 && high > 5 * finite[0]
        ? Axis.log(name).between(Double.NaN, high)
        : Axis.linear(name);
  }

  private static double[] centres(Axis axis, int count) {
    double high = axis.high();
    double low = Double.isNaN(axis.low()) ? high / 1000 : axis.low();
    return IntStream.range(0, count)
        .mapToDouble(i -> (i + 0.5) / count)
        .map(
            share ->
                axis.scale() == Axis.Scale.LOG
                    ? low * StrictMath.pow(high / low, share)
                    : low + share * (high - low))
        .toArray();
  }
}
