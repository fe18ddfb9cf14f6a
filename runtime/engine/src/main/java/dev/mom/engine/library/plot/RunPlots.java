package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.library.plot.Plots.Named;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.ProblemValue;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.problem.ErrorMeasure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** {@code plot_convergence}, and what it shares with {@link PathPlot}. */
final class RunPlots {
  /**
   * The axis ends at this share of the first gap. Anything lower is rounding, and would squeeze the
   * other curves.
   */
  private static final double DEEPEST = 1e-16;

  /** How far above the rest a diverging run is followed. */
  private static final double HEADROOM = 1e4;

  private static final int STEPS = 500;

  static final Builtin CONVERGENCE =
      Plots.declare(
          withRunOptions(
                  Builtin.named("plot_convergence")
                      .doc("The gap f - f* against the step, or f where the minimum is unknown.")
                      .param(
                          "problem",
                          Kind.ANY,
                          "A problem. Or, alone, a run, a simulation or a record of them."),
                  STEPS)
              .optional(
                  "paths",
                  Kind.POSITIVE_COUNT,
                  "Simulates so many paths, for their mean and spread.")
              .optional("epochs", Kind.COUNT, SimulationBuiltins.EPOCHS)
              .example(
                  "plot_convergence(quadratic(mu: 1, L: 100), [tmm, polyak]).x_label", "step k"),
          RunPlots::convergence);

  private RunPlots() {}

  static Builtin.Builder withRunOptions(Builtin.Builder builder, int steps) {
    return builder
        .optional("tunings", Kind.ANY, Plots.TUNINGS + " Runs may stand in their place.")
        .optional(
            "steps", Kind.COUNT, "How many steps each tuning takes: " + steps + " unless given.")
        .optional("noise", Kind.NOISE, "The gradient's error.")
        .optional("seed", Kind.INTEGER, 0, "Fixes the random numbers.");
  }

  /** The runs or simulations that the call gives, or else those that a built-in makes. */
  static List<Named<ObjectValue<?>>> runs(
      Call call, Builtin builtin, int usualSteps, Map<String, Object> arguments) {
    Map<String, Object> fixed = new HashMap<>(arguments);
    if (!call.has("steps") && !call.has("epochs")) {
      fixed.put("steps", (double) usualSteps);
    }
    List<String> types = List.of("run", "simulation");
    List<Named<ObjectValue<?>>> given = new ArrayList<>();
    List<Named<Object>> items = Plots.namedItems(call, "tunings");
    for (Named<Object> item : items) {
      if (item.value() instanceof ObjectValue<?> result && types.contains(result.type().name())) {
        given.add(new Named<>(item.name(), result));
      }
    }
    return !given.isEmpty() && given.size() == items.size()
        ? given
        : Plots.results(
            call,
            types,
            tuning ->
                Plots.forward(call, builtin, tuning, fixed, "steps", "epochs", "noise", "seed"));
  }

  static boolean diverged(ObjectValue<?> result, Call call) {
    return isRun(result)
        ? Plots.field(result, "status", call).equals("diverged")
        : (Double) Plots.field(result, "diverged", call) > 0;
  }

  static boolean isRun(ObjectValue<?> result) {
    return result.type().name().equals("run");
  }

  static String legend(Named<ObjectValue<?>> result, Call call) {
    return diverged(result.value(), call) ? (result.name() + " (diverged)").strip() : result.name();
  }

  private static Figure convergence(Call call) {
    List<Named<ObjectValue<?>>> all =
        call.has("paths")
            ? runs(call, SimulationBuiltins.SIMULATE, STEPS, Map.of("paths", call.value("paths")))
            : runs(call, SimulationBuiltins.RUN, STEPS, Map.of());
    OptionalDouble minimum =
        call.value("problem") instanceof ProblemValue problem
            ? problem.problem().minimum(call.budget())
            : OptionalDouble.empty();
    ErrorMeasure measure = MeasureLabels.shared(all, call);
    boolean gaps = true;
    List<Mark> marks = new ArrayList<>();
    DoubleSummaryStatistics shown = new DoubleSummaryStatistics();
    DoubleSummaryStatistics starts = new DoubleSummaryStatistics();
    boolean anyDiverged = false;
    for (int i = 0; i < all.size(); i++) {
      ObjectValue<?> result = all.get(i).value();
      Object trace = Plots.field(result, "trace", call);
      double[] steps = Plots.column(trace, "k", call);
      double[] values;
      if (isRun(result)) {
        gaps &= minimum.isPresent();
        values =
            Arrays.stream(Plots.column(trace, "f", call)).map(f -> f - minimum.orElse(0)).toArray();
      } else {
        gaps &= Plots.field(result, "mean_gap", call) instanceof Double;
        values = Plots.column(trace, "mean", call);
        marks.add(
            0,
            new Mark.Band(
                i,
                Plots.view(steps),
                Plots.view(Plots.column(trace, "q05", call)),
                Plots.view(Plots.column(trace, "q95", call))));
      }
      marks.add(Plots.curve(legend(all.get(i), call), i, Style.LINE, steps, values));
      boolean diverged = diverged(result, call);
      anyDiverged |= diverged;
      Arrays.stream(values).limit(diverged ? 1 : values.length).forEach(shown);
      starts.accept(values[0]);
    }
    Axis y = Axis.linear(gaps ? MeasureLabels.symbol(measure) : "f");
    if (gaps || (shown.getMin() >= 0 && shown.getMax() > 0)) {
      double floor = DEEPEST * starts.getMin();
      double ceiling = HEADROOM * shown.getMax();
      y =
          y.scaled(Axis.Scale.LOG)
              .between(
                  floor > 0 && shown.getMin() < floor ? floor : Double.NaN,
                  anyDiverged && ceiling > 0 && Double.isFinite(ceiling) ? ceiling : Double.NaN);
    }
    return new Figure(Plots.title("Convergence", all), Axis.linear("step k"), y, false, marks);
  }
}
