package dev.mom.report.chart;

import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** One figure at a given width: its title, its plot area between the axes, and its legend. */
final class Chart {
  private static final double LABEL_SIZE = 13;
  private static final double TITLE_SIZE = 14;

  /** The space around the chart, and between its parts. */
  private static final double GAP = 8;

  /** The plot area is half as high as the chart is wide, within these bounds. */
  private static final double LOWEST = 130;

  private static final double HIGHEST = 320;

  /** The most height that the plot area takes to fit all names of its vertical axis. */
  private static final double HIGHEST_WITH_NAMES = 900;

  private final Figure figure;
  private final double width;
  private final Runnable poll;
  private final ScalesAndLegend survey;
  private final Label title;
  private final Label yLabel;
  private final Label colorLabel;
  private final double areaHeight;
  private final Scale up;

  /** The room that the chart needs to the left of its plot area, and above it. */
  final double left;

  final double top;

  /**
   * Measures a figure. Long work runs {@code poll} often.
   *
   * @param letter what goes before the title, such as "(a)"
   */
  Chart(Figure figure, String letter, double width, Runnable poll) {
    this.figure = figure;
    this.width = width;
    this.poll = poll;
    survey = new ScalesAndLegend(figure, poll);
    double usual = Math.max(LOWEST, Math.min(HIGHEST, Math.rint(width / 2)));
    double forNames = Axes.heightOfNames(survey.up, width);
    // A long label should take two lines beside the plot, and not a great part of its width.
    double forLabel = 0.6 * new Label(figure.y().label(), LABEL_SIZE, 2 * HIGHEST).width();
    areaHeight =
        Math.ceil(Math.max(Math.max(usual, forLabel), Math.min(HIGHEST_WITH_NAMES, forNames)));
    up =
        survey.up.padded(
            survey.arrows.share(false, areaHeight), survey.arrows.share(true, areaHeight));
    title = new Label((letter + " " + figure.title()).strip(), TITLE_SIZE, width - 2 * GAP);
    yLabel = new Label(figure.y().label(), LABEL_SIZE, areaHeight);
    colorLabel =
        new Label(survey.colors == null ? "" : survey.colors.axis.label(), LABEL_SIZE, areaHeight);
    // Where units must be equal, the scale may widen and its labels gain a sign.
    double slack = figure.sameScale() ? GAP : 0;
    double ticks = Axes.labelWidth(up, areaHeight, width) + Axes.TICK_ROOM + slack;
    left = Math.ceil(GAP + yLabel.height() + GAP / 2 + ticks);
    top = Math.ceil(2 * GAP + (title.height() > 0 ? title.height() + GAP / 2 : 0));
  }

  /**
   * Draws the chart, and gives its height.
   *
   * @param x where its left edge goes
   * @param y where its top edge goes
   * @param areaX where its plot area starts, at least {@link #left} from its edge
   * @param areaY the same from above, at least {@link #top}
   */
  double draw(Canvas canvas, double x, double y, double areaX, double areaY) {
    double areaWidth = Math.max(GAP, Math.floor(x + width - right() - areaX));
    Rectangle2D area = new Rectangle2D.Double(areaX, areaY, areaWidth, areaHeight);
    PlotArea frame = frame(area);
    Axes axes = new Axes(frame, new Rectangle2D.Double(x, y, width, 0));
    title.draw(canvas, indented(areaX, title.width(), x), y + GAP, Palette.INK, 0, 0);
    axes.draw(canvas, figure.marks().stream().noneMatch(Mark.Contours.class::isInstance));
    List<String> remarks = marks(canvas, frame);
    if (axes.skipsNames()) {
      remarks.add("an axis has room for only some of its names");
    }
    yLabel.draw(canvas, areaX - left + GAP, area.getCenterY(), Palette.INK, 0.5, -90);
    if (survey.colors != null) {
      HeatMap.drawBar(canvas, area, survey.colors);
      double labelX = x + width - GAP - colorLabel.height();
      colorLabel.draw(canvas, labelX, area.getCenterY(), Palette.INK, 0.5, -90);
    }
    Label xLabel = new Label(figure.x().label(), LABEL_SIZE, width - 2 * GAP);
    double half = xLabel.width() / 2;
    double middle = indented(area.getCenterX() - half, xLabel.width(), x) + half;
    double under = area.getMaxY() + axes.depth() + GAP / 2;
    xLabel.draw(canvas, middle, under, Palette.INK, 0.5, 0);
    under += xLabel.height() + GAP / 2;
    Legend legend = new Legend(survey.series, survey.notes(), remarks, width - 2 * GAP);
    legend.draw(canvas, indented(areaX, legend.width(), x), under);
    return Math.ceil(under + legend.height() + GAP / 2 - y);
  }

  /** Where something starts: at the wanted place, or further in if it would leave the chart. */
  private double indented(double wanted, double length, double edge) {
    return Math.max(edge + GAP, Math.min(wanted, edge + width - GAP - length));
  }

  private double right() {
    if (survey.colors == null) {
      return 2.5 * GAP;
    }
    double ticks = Axes.labelWidth(survey.colors, areaHeight, width);
    return HeatMap.BAR_ROOM + ticks + GAP / 2 + colorLabel.height() + GAP;
  }

  private PlotArea frame(Rectangle2D area) {
    if (!figure.sameScale()) {
      return new PlotArea(area, survey.across, up);
    }
    double stretch = up.radius() / area.getHeight() / (survey.across.radius() / area.getWidth());
    return new PlotArea(
        area, survey.across.widened(Math.max(1, stretch)), up.widened(Math.max(1, 1 / stretch)));
  }

  /** Draws the marks and their names, and gives what the legend must say of names with no room. */
  private List<String> marks(Canvas canvas, PlotArea frame) {
    boolean named =
        figure.marks().stream().anyMatch(it -> it instanceof Mark.Pin || it instanceof Mark.Rule);
    Sketch sketch = new Sketch(frame.window(), named);
    Curves curves = new Curves(sketch, frame, survey.arrows, poll);
    Callouts callouts = new Callouts(sketch, frame, survey.colors != null);
    // Names may lie on a background, so it stays out of the sketch.
    canvas.within(
        frame.window(), () -> figure.marks().forEach(it -> background(canvas, frame, it)));
    sketch.within(frame.window(), () -> figure.marks().forEach(it -> curve(curves, it)));
    for (Mark mark : figure.marks()) {
      if (mark instanceof Mark.Pin pin) {
        callouts.draw(pin, survey.arrows);
      } else if (mark instanceof Mark.Rule rule) {
        callouts.draw(rule);
      }
    }
    List<String> remarks = callouts.name(poll);
    sketch.drawOn(canvas);
    return remarks;
  }

  private void background(Canvas canvas, PlotArea frame, Mark mark) {
    if (mark instanceof Mark.Band band) {
      new Curves(canvas, frame, survey.arrows, poll).draw(band);
    } else if (mark instanceof Mark.Contours contours) {
      LevelCurves.draw(canvas, frame, contours.grid());
    } else if (mark instanceof Mark.Heat heat && survey.colors != null) {
      HeatMap.draw(canvas, frame, heat.grid(), survey.colors, poll);
    }
  }

  private void curve(Curves curves, Mark mark) {
    if (mark instanceof Mark.Series series) {
      curves.draw(series);
    } else if (mark instanceof Mark.Shades points && survey.colors != null) {
      curves.draw(points, survey.colors);
    }
  }
}
