package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.AnalysisBuiltins;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.work.Refusal;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** What the {@code plot} built-ins share: their last options, their value, and their arguments. */
final class Plots {
  /** A value, and what a legend calls it. */
  record Named<T>(String name, T value) {}

  static final String TUNINGS = "A tuning or a list of them. A record gives them other names.";

  private static final ObjectType<Figure> TYPE =
      new ObjectType<Figure>("figure")
          .storedAs(Storage.OTHER)
          .field("title", "The text above it.", (figure, context) -> figure.title())
          .field("x_label", "The text under it.", (figure, context) -> figure.x().label())
          .field("y_label", "The text at its side.", (figure, context) -> figure.y().label())
          .costlyField("series", "Its curves and sets of points: name, x and y.", Plots::series);

  private Plots() {}

  /** Finishes a built-in's declaration, adding the options that every figure has. */
  static Builtin declare(Builtin.Builder builder, Function<Call, Figure> body) {
    return builder
        .optional("title", Kind.STRING, "The text above the figure.")
        .optional("x_label", Kind.STRING, "The horizontal axis' label.")
        .optional("y_label", Kind.STRING, "The vertical axis' label.")
        .optional("log_x", Kind.BOOLEAN, "Whether the horizontal axis is logarithmic.")
        .optional("log_y", Kind.BOOLEAN, "Whether the vertical axis is logarithmic.")
        .optional("x_range", Kind.VECTOR, "The horizontal axis' ends, as [low, high].")
        .optional("y_range", Kind.VECTOR, "The vertical axis' ends, as [low, high].")
        .returns(() -> TYPE)
        .body(
            call -> {
              Figure usual = body.apply(call);
              Object figure =
                  TYPE.of(
                      new Figure(
                          call.has("title") ? call.string("title") : usual.title(),
                          adjusted(usual.x(), "x", call),
                          adjusted(usual.y(), "y", call),
                          usual.sameScale(),
                          usual.marks()));
              call.context().madeFigure(figure);
              return figure;
            });
  }

  /** The axis as the call's options for the direction "x" or "y" want it. */
  static Axis adjusted(Axis usual, String direction, Call call) {
    String label = direction + "_label";
    String log = "log_" + direction;
    String range = direction + "_range";
    Axis axis = call.has(label) ? usual.labelled(call.string(label)) : usual;
    if (call.has(log) && call.flag(log) != (axis.scale() == Axis.Scale.LOG)) {
      if (!axis.categories().isEmpty()) {
        throw Refusal.ofArgument(log, "an axis of names cannot be logarithmic");
      }
      axis = axis.scaled(call.flag(log) ? Axis.Scale.LOG : Axis.Scale.LINEAR);
      axis = call.flag(log) && axis.low() <= 0 ? axis.between(Double.NaN, axis.high()) : axis;
    }
    if (!call.has(range)) {
      return axis;
    }
    double[] ends = call.vector(range);
    if (ends.length != 2 || !(ends[0] < ends[1]) || !Double.isFinite(ends[1] - ends[0])) {
      throw Refusal.ofArgument(
          range, "`" + range + "` must be two finite numbers, the lower first");
    }
    if (axis.scale() == Axis.Scale.LOG && ends[0] <= 0) {
      throw Refusal.ofArgument(
          range, "a logarithmic axis must start above 0", "or give `" + log + ": false`");
    }
    return axis.between(ends[0], ends[1]);
  }

  private static List<Map<String, Object>> series(Figure figure, Context context) {
    List<Map<String, Object>> all = new ArrayList<>();
    for (Mark mark : figure.marks()) {
      if (mark instanceof Mark.Series series && series.color() != Mark.NEUTRAL) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", series.name());
        fields.put("x", copy(series.x(), context));
        fields.put("y", copy(series.y(), context));
        all.add(fields);
      }
    }
    return all;
  }

  private static double[] copy(DoubleBuffer buffer, Context context) {
    double[] entries = Values.numbers(buffer.limit(), context);
    buffer.get(0, entries);
    return entries;
  }

  static DoubleBuffer view(double... entries) {
    return DoubleBuffer.wrap(entries).asReadOnlyBuffer();
  }

  static Mark.Series curve(String name, int color, Mark.Style style, double[] x, double[] y) {
    return new Mark.Series(name, color, style, view(x), view(y));
  }

  /** A record's fields, a list's items under their positions, or one value with no name. */
  static List<Named<Object>> namedItems(Call call, String parameter) {
    Object value = call.value(parameter);
    List<Named<Object>> all = new ArrayList<>();
    if (value instanceof RecordValue record) {
      record.fieldNames().forEach(name -> all.add(new Named<>(name, record.get(all.size()))));
    } else if (value instanceof ListValue || value instanceof Vector) {
      ((Items) value).asList().forEach(item -> all.add(new Named<>("[" + all.size() + "]", item)));
    } else if (call.has(parameter)) {
      all.add(new Named<>("", value));
    }
    return all;
  }

  /** The argument {@code tunings}, each on the argument {@code problem}. */
  static List<Named<TuningValue>> tunings(Call call) {
    boolean renamed = call.value("tunings") instanceof RecordValue;
    List<Named<TuningValue>> tunings = new ArrayList<>();
    for (Named<Object> item : namedItems(call, "tunings")) {
      TuningValue tuning = call.tuning("tunings", item.value(), call.problem("problem"));
      tunings.add(new Named<>(renamed ? item.name() : tuning.name(), tuning));
    }
    return tunings;
  }

  /**
   * The analyses or runs that a figure shows. The caller either gave them as the first argument, or
   * gave a problem and tunings, from which {@code make} computes them.
   *
   * @param types the names of the types of result that will do
   */
  static List<Named<ObjectValue<?>>> results(
      Call call, List<String> types, Function<TuningValue, Object> make) {
    List<Named<ObjectValue<?>>> results = new ArrayList<>();
    if (Kind.PROBLEM.accepts(call.value("problem"))) {
      for (Named<TuningValue> tuning : tunings(call)) {
        results.add(new Named<>(tuning.name(), (ObjectValue<?>) make.apply(tuning.value())));
      }
    } else if (call.has("tunings")) {
      throw Refusal.ofArgument("problem", "the problem must come first, and then the tunings");
    } else {
      for (Named<Object> item : namedItems(call, "problem")) {
        if (!(item.value() instanceof ObjectValue<?> result)
            || !types.contains(result.type().name())) {
          throw Refusal.ofArgument(
              "problem",
              "this figure cannot be drawn from " + Values.describe(item.value()),
              "give a problem and tunings, or each " + String.join(" or ", types) + " to show");
        }
        results.add(new Named<>(item.name(), result.original(call.context())));
      }
    }
    if (results.isEmpty()) {
      throw Refusal.ofArgument(
          "tunings", "there is nothing to draw", "give one or more tunings after the problem");
    }
    return results;
  }

  /** Calls a built-in on the call's problem and a second argument, passing on some options. */
  static Object forward(
      Call call, Builtin builtin, Object second, Map<String, Object> fixed, String... options) {
    List<String> labels = new ArrayList<>(fixed.keySet());
    List<Object> values = new ArrayList<>(List.of(call.value("problem"), second));
    labels.forEach(label -> values.add(fixed.get(label)));
    for (String option : options) {
      if (call.has(option)) {
        labels.add(option);
        values.add(call.value(option));
      }
    }
    String[] named = new String[values.size()];
    System.arraycopy(labels.toArray(new String[0]), 0, named, 2, labels.size());
    return builtin.callNamed(call.context(), named, values.toArray());
  }

  static Object analyze(Call call, Object tuning) {
    return forward(call, AnalysisBuiltins.ANALYZE, tuning, Map.of(), "noise");
  }

  /** A field that the value is known to have. */
  static Object field(Object owner, String name, Call call) {
    return Objects.requireNonNull(((HasFields) owner).field(name, call.context()));
  }

  static double[] column(Object table, String name, Call call) {
    return ((Vector) field(table, name, call)).array();
  }

  /** As in "Gain of rs_hb" for one named thing, and "Gain" for several. */
  static String title(String subject, List<? extends Named<?>> about) {
    boolean single = about.size() == 1 && !about.get(0).name().isEmpty();
    return single ? subject + " of " + about.get(0).name() : subject;
  }
}
