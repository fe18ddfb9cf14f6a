package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The figures of {@code largest_step} and {@code batch_scaling}. */
final class BatchPlots {
  private static final String FIT = "least_squares(dataset([[2], [1]], [1, 1]))";
  private static final int LAW_SAMPLES = 64;

  static final Builtin LARGEST_STEP =
      Plots.declare(
          Builtin.named("plot_largest_step")
              .doc("The largest stable step size against the batch size.")
              .param("steps", Kind.ANY, "A table from `largest_step`, or a record of them.")
              .example(
                  "plot_largest_step(largest_step(" + FIT + ", gd, batch: [1, 2])).x_label",
                  "batch size"),
          BatchPlots::largestStep);

  static final Builtin BATCH_SCALING =
      Plots.declare(
          Builtin.named("plot_batch_scaling")
              .doc("The steps that each batch size needs, with the critical batch size.")
              .param("scaling", Kind.RECORD, "What `batch_scaling` gave.")
              .example(
                  "plot_batch_scaling(batch_scaling(" + FIT + ", gd, gap: 0.1)).x_label",
                  "batch size"),
          BatchPlots::batchScaling);

  private BatchPlots() {}

  private static Figure largestStep(Call call) {
    List<Plots.Named<Object>> tables =
        call.value("steps") instanceof RecordValue
            ? Plots.namedItems(call, "steps")
            : List.of(new Plots.Named<>("", call.value("steps")));
    List<Mark> marks = new ArrayList<>();
    for (Plots.Named<Object> table : tables) {
      double[] batches = column(table.value(), "batch", "steps");
      double[] sizes = column(table.value(), "step_size", "steps");
      boolean exact =
          Arrays.stream(column(table.value(), "exact", "steps")).allMatch(it -> it == 1);
      String name = table.name() + (exact ? " (exact)" : " (measured)");
      marks.add(Plots.curve(name.strip(), marks.size(), Style.LINE_AND_POINTS, batches, sizes));
    }
    return new Figure(
        "Largest step size", Axis.log("batch size"), Axis.log("step size"), false, marks);
  }

  private static Figure batchScaling(Call call) {
    RecordValue scaling = call.record("scaling");
    Object table =
        scaling.fieldNames().contains("table") ? Plots.field(scaling, "table", call) : scaling;
    double[] batches = column(table, "batch", "scaling");
    List<Mark> marks = new ArrayList<>();
    if (scaling.field("critical_batch", call.context()) instanceof Double critical
        && scaling.field("fewest_steps", call.context()) instanceof Double fewest) {
      double low = Arrays.stream(batches).min().orElseThrow();
      double ratio = Arrays.stream(batches).max().orElseThrow() / low;
      double[] x =
          IntStream.rangeClosed(0, LAW_SAMPLES)
              .mapToDouble(i -> low * Math.pow(ratio, (double) i / LAW_SAMPLES))
              .toArray();
      double[] y = Arrays.stream(x).map(batch -> fewest * (1 + critical / batch)).toArray();
      marks.add(Plots.curve("fitted law", 1, Style.DASHED, x, y));
      String name = "critical size " + Wording.number(Math.rint(critical));
      marks.add(new Mark.Rule(name, Mark.NEUTRAL, true, critical));
    }
    marks.add(Plots.curve("measured", 0, Style.POINTS, batches, column(table, "steps", "scaling")));
    return new Figure(
        "Steps to the target", Axis.log("batch size"), Axis.log("steps"), false, marks);
  }

  /** A column as numbers: NaN for none, and 1 for true. */
  private static double[] column(Object value, String name, String parameter) {
    if (!(value instanceof Table table) || !table.fieldNames().contains(name)) {
      throw Refusal.ofArgument(
          parameter,
          "expected a table with the column `" + name + "`, but got " + Values.describe(value),
          "draw a result for a list of batch sizes");
    }
    return Objects.requireNonNull(table.column(name)).asList().stream()
        .mapToDouble(cell -> cell instanceof Double it ? it : cell.equals(true) ? 1 : Double.NaN)
        .toArray();
  }
}
