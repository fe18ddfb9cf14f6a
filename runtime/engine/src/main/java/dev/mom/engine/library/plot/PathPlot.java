package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.library.plot.Plots.Named;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** {@code plot_path}: iterates on the level curves of f, or on its graph in one dimension. */
final class PathPlot {
  /** Of a run that diverges, only this many iterates count towards the axes' ranges. */
  private static final int BEFORE_ESCAPE = 3;

  private static final int STEPS = 100;

  static final Builtin PATH =
      Plots.declare(
          RunPlots.withRunOptions(
                  Builtin.named("plot_path")
                      .doc(
                          "The iterates on the level curves of f, or on its graph in one dimension.")
                      .param("problem", Kind.PROBLEM, "What is minimized."),
                  STEPS)
              .optional(
                  "coordinates",
                  Kind.VECTOR,
                  "The two to show, or else the first two. The level curves hold the"
                      + " others at the first path's end.")
              .optional("epochs", Kind.COUNT, SimulationBuiltins.EPOCHS)
              .example("plot_path(quadratic(mu: 1, L: 100), polyak).y_label", "x[1]"),
          call -> new PathPlot(call).figure());

  private final Call call;
  private final int dim;
  private final FunctionValue objective;
  private final List<Named<ObjectValue<?>>> runs;

  private PathPlot(Call call) {
    this.call = call;
    dim = call.problem("problem").problem().dim();
    objective = (FunctionValue) Plots.field(call.problem("problem"), "f", call);
    runs = RunPlots.runs(call, SimulationBuiltins.RUN, STEPS, Map.of("keep_path", true));
  }

  private Figure figure() {
    return dim == 1 ? onGraph() : onLevels();
  }

  private MatrixValue path(int run) {
    ObjectValue<?> result = runs.get(run).value();
    if (RunPlots.isRun(result)
        && Plots.field(result, "path", call) instanceof MatrixValue path
        && path.columns() == dim) {
      return path;
    }
    throw Refusal.ofArgument("tunings", "this is not a run on the problem, with its path kept");
  }

  private double[] coordinate(int run, int index) {
    MatrixValue path = path(run);
    double[] values = Values.numbers(path.size(), call.budget());
    Arrays.setAll(values, k -> path.matrix().get(k, index));
    return values;
  }

  private double f(double... x) {
    call.budget().poll();
    return (Double) call.apply(objective, new Vector(x));
  }

  /** An axis that holds the paths, with a margin, unless the call gives its range. */
  private Axis axis(int index, String direction) {
    DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
    for (int run = 0; run < runs.size(); run++) {
      boolean diverged = RunPlots.diverged(runs.get(run).value(), call);
      Arrays.stream(coordinate(run, index))
          .limit(diverged ? BEFORE_ESCAPE : Long.MAX_VALUE)
          .filter(Double::isFinite)
          .forEach(seen);
    }
    double width = seen.getMax() - seen.getMin();
    double margin = width > 0 ? 0.15 * width : Math.max(1, Math.abs(seen.getMax()));
    Axis axis = Axis.linear("x[" + index + "]");
    return Plots.adjusted(
        axis.between(seen.getMin() - margin, seen.getMax() + margin), direction, call);
  }

  private static double[] samples(Axis axis, int count) {
    double low = Double.isNaN(axis.low()) ? axis.high() / count : axis.low();
    double[] at = new double[count];
    Arrays.setAll(at, i -> low + (axis.high() - low) * i / (count - 1));
    return at;
  }

  private Mark trail(int run, double[] x, double[] y) {
    return Plots.curve(RunPlots.legend(runs.get(run), call), run, Style.LINE_AND_POINTS, x, y);
  }

  private Figure onGraph() {
    Axis across = axis(0, "x");
    double[] x = samples(across, 401);
    double[] graph = Arrays.stream(x).map(this::f).toArray();
    List<Mark> marks = new ArrayList<>();
    marks.add(Plots.curve("", Mark.NEUTRAL, Style.LINE, x, graph));
    for (int run = 0; run < runs.size(); run++) {
      double[] iterates = coordinate(run, 0);
      marks.add(trail(run, iterates, Arrays.stream(iterates).map(this::f).toArray()));
    }
    double start = coordinate(0, 0)[0];
    marks.add(new Mark.Pin("start", Mark.NEUTRAL, start, f(start)));
    double top = Arrays.stream(graph).filter(Double::isFinite).max().orElse(Double.NaN);
    Axis up = Axis.linear("f").between(Double.NaN, top);
    return new Figure(Plots.title("Path", runs), across, up, false, marks);
  }

  private int[] coordinates() {
    double[] given = call.has("coordinates") ? call.vector("coordinates") : new double[] {0, 1};
    if (given.length != 2
        || given[0] == given[1]
        || !Arrays.stream(given).allMatch(index -> Kind.COUNT.accepts(index) && index < dim)) {
      throw Refusal.ofArgument(
          "coordinates", "`coordinates` must be two different positions from 0 to " + (dim - 1));
    }
    return new int[] {(int) given[0], (int) given[1]};
  }

  private Figure onLevels() {
    int[] shown = coordinates();
    Axis across = axis(shown[0], "x");
    Axis up = axis(shown[1], "y");
    // In more dimensions, f is likely to be costly.
    int count = dim == 2 ? 161 : 41;
    double[] x = samples(across, count);
    double[] y = samples(up, count);
    MatrixValue first = path(0);
    int anchor = RunPlots.diverged(runs.get(0).value(), call) ? 0 : first.size() - 1;
    double[] values = new double[count * count];
    for (int i = 0; i < values.length; i++) {
      double[] point = first.matrix().row(anchor).clone();
      point[shown[0]] = x[i % count];
      point[shown[1]] = y[i / count];
      values[i] = f(point);
    }
    List<Mark> marks = new ArrayList<>();
    marks.add(new Mark.Contours(new Mark.Grid(Plots.view(x), Plots.view(y), Plots.view(values))));
    for (int run = 0; run < runs.size(); run++) {
      marks.add(trail(run, coordinate(run, shown[0]), coordinate(run, shown[1])));
    }
    double[] start = first.matrix().row(0);
    marks.add(new Mark.Pin("start", Mark.NEUTRAL, start[shown[0]], start[shown[1]]));
    return new Figure(Plots.title("Path", runs), across, up, false, marks);
  }
}
