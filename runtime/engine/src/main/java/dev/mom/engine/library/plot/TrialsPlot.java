package dev.mom.engine.library.plot;

import dev.mom.design.Range;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** {@code plot_trials}: where {@code tune} looked, and what it found there. */
final class TrialsPlot {
  /** A trial near divergence ends far above the rest, so the colours end at this quantile. */
  private static final double COLOR_QUANTILE = 0.9;

  static final Builtin TRIALS =
      Plots.declare(
          Builtin.named("plot_trials")
              .doc(
                  "The trials of `tune`: their values against one parameter, or as colours on two.")
              .param("tuned", Kind.TUNING, "What `tune` gave.")
              .optional("x", Kind.STRING, "The horizontal parameter. The default is the first.")
              .optional(
                  "y", Kind.STRING, "The vertical one, or \"value\". The default is the next.")
              .example(
                  "plot_trials(tune(quadratic(eigenvalues: [4]), gd, vary: {alpha: [0.01, 1]}, steps: 1)).x_label",
                  "alpha"),
          call -> new TrialsPlot(call).figure());

  private final Call call;
  private final TuningValue tuned;
  private final Table trials;
  private final double[] values;

  private TrialsPlot(Call call) {
    this.call = call;
    if (!(call.value("tuned") instanceof TuningValue tuning
        && tuning.field("trials", call.context()) instanceof Table table)) {
      throw Refusal.ofArgument(
          "tuned", "expected what `tune` gives, but got " + Values.describe(call.value("tuned")));
    }
    tuned = tuning;
    trials = table;
    values = Plots.column(trials, "value", call);
  }

  private Figure figure() {
    // The parameters come first, and then the value.
    List<String> names = trials.fieldNames().subList(0, trials.fieldNames().indexOf("value") + 1);
    String across = chosen("x", names, names.get(0));
    String up = chosen("y", names, names.get(across.equals(names.get(0)) ? 1 : 0));
    double[] x = Plots.column(trials, across, call);
    double[] y = Plots.column(trials, up, call);
    double[] finished = where(true, values);
    List<Mark> marks = new ArrayList<>();
    if (up.equals("value")) {
      marks.add(Plots.curve("finished", 0, Mark.Style.POINTS, where(true, x), finished));
      // A trial with no value is drawn level with the worst that has one.
      double worst = Arrays.stream(finished).max().orElseThrow();
      y = Arrays.stream(y).map(value -> Math.min(value, worst)).toArray();
    } else {
      marks.add(
          new Mark.Shades(
              colors(finished),
              Plots.view(where(true, x)),
              Plots.view(where(true, y)),
              Plots.view(finished)));
    }
    if (finished.length < values.length) {
      marks.add(
          0,
          Plots.curve(
              "did not finish", Mark.NEUTRAL, Mark.Style.POINTS, where(false, x), where(false, y)));
    }
    marks.add(new Mark.Pin("best", Mark.NEUTRAL, winner(across), winner(up)));
    return new Figure(
        "Trials of " + tuned.methodLabel(), axis(across, x), axis(up, y), false, marks);
  }

  private String chosen(String option, List<String> names, String usual) {
    String name = call.has(option) ? call.string(option) : usual;
    if (!names.contains(name) || (option.equals("x") && name.equals("value"))) {
      throw Refusal.ofArgument(
          option,
          "`" + name + "` is not a parameter that varied",
          "those are " + Wording.and(names.subList(0, names.size() - 1)));
    }
    return name;
  }

  private double winner(String name) {
    return (Double) Plots.field(tuned, name, call);
  }

  /** A column's entries for the trials that finished, or for the others. */
  private double[] where(boolean finished, double[] column) {
    return IntStream.range(0, column.length)
        .filter(row -> Double.isFinite(values[row]) == finished)
        .mapToDouble(row -> column[row])
        .toArray();
  }

  private static Axis colors(double[] finished) {
    double[] rising = Arrays.stream(finished).sorted().toArray();
    double[] shown = Arrays.copyOf(rising, 1 + (int) (COLOR_QUANTILE * (rising.length - 1)));
    double high = shown[shown.length - 1];
    return axis("value", shown).between(Double.NaN, high > shown[0] ? high : Double.NaN);
  }

  private static Axis axis(String label, double[] entries) {
    DoubleSummaryStatistics ends = Arrays.stream(entries).summaryStatistics();
    return new Range(ends.getMin(), ends.getMax()).isLogarithmic()
        ? Axis.log(label)
        : Axis.linear(label);
  }
}
