package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.message.Wording;
import dev.mom.engine.output.Figures;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.Values;
import dev.mom.figure.Figure;
import dev.mom.figure.Panels;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code panels}: one figure made of several, at the size that it will have in a paper. */
final class PanelsBuiltin {
  private static final double POINTS_A_CM = 72 / 2.54;
  private static final Map<String, Double> POINTS =
      Map.of("cm", POINTS_A_CM, "mm", POINTS_A_CM / 10, "in", 72.0, "pt", 1.0);
  private static final Pattern LENGTH = Pattern.compile("(\\d*\\.?\\d+) ?(cm|mm|in|pt)");

  /** In a narrower panel, the axes' text would leave no room for the curves. */
  private static final double NARROWEST_CM = 3.5;

  /** Unless told otherwise, a panel gets at least this width. */
  private static final double COMFORTABLE_CM = 5;

  /** The long side of A3 paper. */
  private static final double WIDEST_CM = 42;

  private static final ObjectType<Panels> TYPE =
      new ObjectType<Panels>("figure of panels")
          .storedAs(Storage.OTHER)
          .field("columns", "The panels in a row.", (panels, context) -> (double) panels.columns())
          .asCount()
          .field(
              "width", "In points, of which an inch has 72.", (panels, context) -> panels.width());

  static final Builtin PANELS =
      Builtin.named("panels")
          .doc("One figure made of several, with letters, and with text at a paper's size.")
          .param("figures", Kind.LIST, "The figures, row by row. A single one gets no letter.")
          .optional(
              "columns", Kind.POSITIVE_COUNT, "The panels in a row. The default suits the width.")
          .optional("width", Kind.STRING, "16cm", "The whole width, in cm, mm, in or pt.")
          .example("panels([plot([1, 2]), plot([2, 1])], width: \"6in\").width", "432")
          .returns(() -> TYPE)
          .body(PanelsBuiltin::panels);

  private PanelsBuiltin() {}

  private static Object panels(Call call) {
    List<Figure> figures = figures(call);
    double width = points(call.string("width"));
    int fitting = Math.max(1, (int) (width / POINTS_A_CM / COMFORTABLE_CM));
    int balanced =
        figures.size() <= 3 ? figures.size() : (int) Math.ceil(Math.sqrt(figures.size()));
    int columns = call.has("columns") ? call.count("columns") : Math.min(fitting, balanced);
    if (columns < 1) {
      throw Refusal.ofArgument("columns", "there must be at least one column");
    }
    columns = Math.min(columns, figures.size());
    double each = width / POINTS_A_CM / columns;
    if ((float) each < NARROWEST_CM) {
      throw Refusal.ofArgument(
          "width",
          "a panel would be %s cm wide, and needs %s cm"
              .formatted(Wording.number(each), Wording.number(NARROWEST_CM)),
          "give a larger `width`, or fewer `columns`");
    }
    Object whole = TYPE.of(new Panels(figures, columns, width));
    call.context().madeFigure(whole);
    return whole;
  }

  private static List<Figure> figures(Call call) {
    int count = call.list("figures").size();
    if (count == 0 || count > Panels.MOST_FIGURES) {
      throw Refusal.ofArgument(
          "figures", "give from 1 to " + Panels.MOST_FIGURES + " figures, not " + count);
    }
    List<Figure> figures = new ArrayList<>();
    for (Object item : call.list("figures").asList()) {
      if (!(Figures.in(item) instanceof Figure figure)) {
        throw Refusal.ofArgument(
            "figures",
            "item " + figures.size() + " is " + Values.describe(item) + ", not a single figure",
            "`plot` and its kin make figures");
      }
      figures.add(figure);
    }
    return figures;
  }

  private static double points(String length) {
    Matcher parts = LENGTH.matcher(length.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw Refusal.ofArgument(
          "width", "the width must be a number and one of cm, mm, in or pt, as in \"8cm\"");
    }
    double points = Double.parseDouble(parts.group(1)) * POINTS.getOrDefault(parts.group(2), 1.0);
    if (points > WIDEST_CM * POINTS_A_CM) {
      throw Refusal.ofArgument(
          "width", "the width can be at most " + Wording.number(WIDEST_CM) + " cm");
    }
    return points;
  }
}
