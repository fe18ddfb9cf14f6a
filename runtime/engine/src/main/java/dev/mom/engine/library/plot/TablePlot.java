package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Suggestions;
import dev.mom.engine.message.Wording;
import dev.mom.engine.output.Display;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** {@code plot}: lines, points and heat maps from a table's columns. */
final class TablePlot {
  /** More names than this cannot be read along an axis. */
  private static final int MOST_CATEGORIES = 200;

  private static final int MOST_GROUPS = 10_000;

  static final Builtin PLOT =
      Plots.declare(
          Builtin.named("plot")
              .doc("A figure of a table's columns: lines, points or a heat map.")
              .param("table", Kind.LIST, "A table, or a vector to draw against its positions.")
              .optional("x", Kind.STRING, "The horizontal column. The default is the first.")
              .optional("y", Kind.ANY, "The vertical column, or a list of them. Else the next.")
              .optional("group", Kind.STRING, "A column with a series for each of its values.")
              .optional(
                  "color",
                  Kind.STRING,
                  "A column of numbers to show as colours, which makes a heat map of a grid."
                      + " A column of names acts as `group`.")
              .optional(
                  "style",
                  Kind.STRING,
                  "\"lines\", \"points\" or \"both\". The default is lines where x only rises or"
                      + " only falls.")
              .optional("log_color", Kind.BOOLEAN, false, "Whether colours follow the logarithm.")
              .example("plot([{k: 0, f: 1}, {k: 1, f: 0.5}], log_y: true).y_label", "f"),
          call -> new TablePlot(call).figure());

  /** A column as positions on an axis. */
  private static final class Positions {
    final Axis axis;
    final double[] at;

    Positions(Axis axis, double[] at) {
      this.axis = axis;
      this.at = at;
    }
  }

  private final Call call;
  private final Table table;

  private TablePlot(Call call) {
    this.call = call;
    Items rows = call.list("table");
    if (rows.size() == 0) {
      throw Refusal.ofArgument("table", "there are no rows to plot");
    } else if (rows instanceof Vector vector) {
      double[] index = Values.numbers(vector.size(), call.budget());
      Arrays.setAll(index, i -> i);
      table = new Table(List.of("index", "value"), List.of(new Vector(index), vector));
    } else {
      table = call.table("table");
    }
  }

  private Figure figure() {
    String xName = call.has("x") ? call.string("x") : spareColumn("");
    Positions x = positions("x", xName);
    List<String> yNames = call.has("y") ? yNames() : List.of(spareColumn(xName));
    List<Positions> ys = yNames.stream().map(name -> positions("y", name)).toList();
    if (ys.size() > 1 && ys.stream().anyMatch(y -> !y.axis.categories().isEmpty())) {
      throw Refusal.ofArgument("y", "columns that share an axis must all hold numbers");
    }
    Axis yAxis = ys.get(0).axis.labelled(String.join(", ", yNames));
    if (call.has("color") && call.has("group")) {
      throw Refusal.ofArgument("color", "give `color` or `group`, not both");
    }
    boolean shaded = call.has("color") && isNumeric(column("color", call.string("color")));
    if (shaded && ys.size() > 1) {
      throw Refusal.ofArgument("y", "a heat map has one vertical column");
    }
    List<Mark> marks = shaded ? List.of(shades(x.at, ys.get(0).at)) : series(x, ys);
    return new Figure("", x.axis, yAxis, false, marks);
  }

  /** The first column that has no other use. */
  private String spareColumn(String taken) {
    List<Object> used = new ArrayList<>(List.of(taken, call.value("group"), call.value("color")));
    Plots.namedItems(call, "y").forEach(y -> used.add(y.value()));
    return table.fieldNames().stream()
        .filter(name -> !used.contains(name))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.ofArgument(
                    "table", "the table has too few columns", "name them with `x:` and `y:`"));
  }

  private List<String> yNames() {
    List<Object> names = Plots.namedItems(call, "y").stream().map(Plots.Named::value).toList();
    if (names.isEmpty() || !names.stream().allMatch(String.class::isInstance)) {
      throw Refusal.ofArgument("y", "`y` of plot must be a column's name, or a list of names");
    }
    return names.stream().map(String.class::cast).toList();
  }

  private Items column(String parameter, String name) {
    Items column = table.column(name);
    if (column == null) {
      String near = Suggestions.nearest(name, table.fieldNames());
      throw Refusal.ofArgument(
          parameter,
          "the table has no column `" + name + "`",
          near != null
              ? Suggestions.didYouMean(near)
              : "it has " + Wording.and(table.fieldNames()));
    }
    return column;
  }

  /** One number is enough, so that a stray word among numbers is an error and not a category. */
  private static boolean isNumeric(Items column) {
    return column instanceof Vector
        || column.asList().stream().anyMatch(Double.class::isInstance)
        || column.asList().stream().allMatch(cell -> cell == None.NONE);
  }

  private Positions positions(String parameter, String name) {
    Items column = column(parameter, name);
    if (column instanceof Vector vector) {
      return new Positions(Axis.linear(name), vector.array());
    }
    boolean numeric = isNumeric(column);
    Map<String, Integer> categories = new LinkedHashMap<>();
    double[] at = Values.numbers(column.size(), call.budget());
    for (int row = 0; row < at.length; row++) {
      call.budget().poll();
      Object cell = column.get(row);
      if (cell instanceof Double || cell == None.NONE) {
        at[row] = cell instanceof Double number ? number : Double.NaN;
      } else if (numeric || cell instanceof Items) {
        ListValue.refuseBadCell(column);
        throw Refusal.ofArgument(
            parameter,
            "`" + name + "` in row " + row + " is " + Values.brief(cell) + ", not a number");
      } else {
        at[row] = categories.computeIfAbsent(text(cell), unused -> categories.size());
        requireAtMost(MOST_CATEGORIES, categories.size(), parameter, name);
      }
    }
    List<String> names = List.copyOf(categories.keySet());
    return new Positions(new Axis(name, Axis.Scale.LINEAR, Double.NaN, Double.NaN, names), at);
  }

  private static void requireAtMost(int most, int count, String parameter, String name) {
    if (count > most) {
      throw Refusal.ofArgument(
          parameter,
          "`" + name + "` has more than " + most + " different values, too many to tell apart");
    }
  }

  /** A blank name gets quotes, or its series or place would seem to have none. */
  private String text(Object cell) {
    String text = Display.text(cell, call.context());
    return text.isBlank() ? "\"" + text + "\"" : text;
  }

  private List<Mark> series(Positions x, List<Positions> ys) {
    call.budget().reserve(16L * table.size() * (1 + ys.size()));
    Map<String, int[]> groups = groups();
    boolean ordered =
        x.axis.categories().isEmpty()
            && ys.get(0).axis.categories().isEmpty()
            && groups.values().stream().allMatch(rows -> isOrdered(x.at, rows));
    Style style = call.has("style") ? style() : ordered ? Style.LINE : Style.POINTS;
    List<Mark> marks = new ArrayList<>();
    groups.forEach(
        (group, rows) -> {
          double[] across = pick(x.at, rows);
          for (Positions y : ys) {
            String column = ys.size() == 1 ? "" : y.axis.label();
            String name = group + (group.isEmpty() || column.isEmpty() ? "" : ", ") + column;
            marks.add(Plots.curve(name, marks.size(), style, across, pick(y.at, rows)));
          }
        });
    return marks;
  }

  private static double[] pick(double[] values, int[] rows) {
    return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
  }

  private static boolean isOrdered(double[] x, int[] rows) {
    double[] known = Arrays.stream(pick(x, rows)).filter(Double::isFinite).toArray();
    return IntStream.range(1, known.length).allMatch(i -> known[i] > known[i - 1])
        || IntStream.range(1, known.length).allMatch(i -> known[i] < known[i - 1]);
  }

  private Style style() {
    return switch (call.string("style")) {
      case "lines", "line" -> Style.LINE;
      case "points" -> Style.POINTS;
      case "both" -> Style.LINE_AND_POINTS;
      default ->
          throw Refusal.ofArgument("style", "`style` must be \"lines\", \"points\" or \"both\"");
    };
  }

  /** Each group's name and rows, in order of first appearance. */
  private Map<String, int[]> groups() {
    String parameter = call.has("color") ? "color" : "group";
    if (!call.has(parameter)) {
      return Map.of("", IntStream.range(0, table.size()).toArray());
    }
    String name = call.string(parameter);
    Items column = column(parameter, name);
    Map<String, IntStream.Builder> rows = new LinkedHashMap<>();
    for (int row = 0; row < column.size(); row++) {
      call.budget().poll();
      Object cell = column.get(row);
      String group = cell instanceof Double || cell instanceof Boolean ? name + " = " : "";
      rows.computeIfAbsent(group + text(cell), unused -> IntStream.builder()).add(row);
      requireAtMost(MOST_GROUPS, rows.size(), parameter, name);
    }
    Map<String, int[]> groups = new LinkedHashMap<>();
    rows.forEach((group, members) -> groups.put(group, members.build().toArray()));
    return groups;
  }

  /** A heat map if the rows fill a third of a grid, and else coloured points. */
  private Mark shades(double[] x, double[] y) {
    Positions values = positions("color", call.string("color"));
    Axis colors = call.flag("log_color") ? values.axis.scaled(Axis.Scale.LOG) : values.axis;
    call.budget().reserve(48L * x.length);
    double[] xs = distinct(x);
    double[] ys = distinct(y);
    long cells = (long) xs.length * ys.length;
    boolean finite = IntStream.range(0, x.length).allMatch(i -> Double.isFinite(x[i] + y[i]));
    boolean diagonal = x.length > 1 && xs.length == x.length && ys.length == x.length;
    if (call.has("style") && style() != Style.POINTS) {
      throw Refusal.ofArgument(
          "style", "lines cannot take their colour from numbers", "use `group:` for a line each");
    } else if (call.has("style") || !finite || diagonal || cells > 3L * x.length) {
      return new Mark.Shades(colors, Plots.view(x), Plots.view(y), Plots.view(values.at));
    }
    double[] grid = Values.numbers(cells, call.budget());
    Arrays.fill(grid, Double.NaN);
    BitSet filled = new BitSet();
    for (int row = 0; row < x.length; row++) {
      int cell =
          Arrays.binarySearch(ys, y[row] + 0.0) * xs.length + Arrays.binarySearch(xs, x[row] + 0.0);
      if (filled.get(cell)) {
        throw Refusal.ofArgument(
            "color",
            "row " + row + " falls on the same cell of the heat map as an earlier row",
            "keep one row for each cell, or give `style: \"points\"`");
      }
      filled.set(cell);
      grid[cell] = values.at[row];
    }
    return new Mark.Heat(
        colors, new Mark.Grid(Plots.view(xs), Plots.view(ys), Plots.view(grid)), "infinite");
  }

  /** Adding 0 makes one number of 0 and -0. */
  private static double[] distinct(double[] values) {
    double[] sorted = Arrays.stream(values).map(value -> value + 0.0).sorted().toArray();
    return IntStream.range(0, sorted.length)
        .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
        .mapToDouble(i -> sorted[i])
        .toArray();
  }
}
