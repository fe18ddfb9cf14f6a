package dev.mom.report.chart;

import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.report.chart.Canvas.Lettering;
import dev.mom.report.chart.Canvas.Pen;
import dev.mom.report.chart.Ticks.Tick;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;

/** A figure laid out once, and drawn the same way as SVG and as PNG. */
public final class Chart {
  static final int TICKS = 6;
  static final double TICK_SIZE = 11.5;

  private static final int WIDTH = 640;
  private static final int AREA_HEIGHT = 320;
  private static final double LABEL_SIZE = 13;
  private static final double TITLE_SIZE = 15;
  private static final double LONGEST_TICK = 150;

  /** A label slanted by 45 degrees reaches this share of its length sideways and downward. */
  private static final double SLANT = 0.72;

  private final Figure figure;
  private final Runnable poll;
  private final ScalesAndLegend survey;
  private final PlotArea frame;
  private final List<Tick> acrossTicks;
  private final boolean slanted;
  private final double labelBaseline;
  private final Legend legend;
  private final int height;

  /** Long work runs {@code poll} often. */
  public Chart(Figure figure, Runnable poll) {
    this.figure = figure;
    this.poll = poll;
    survey = new ScalesAndLegend(figure, poll);
    Scale across = survey.across;
    Scale up = survey.up;
    List<Tick> first = Ticks.of(across, TICKS);
    boolean named = !figure.x().categories().isEmpty();
    slanted = named && (widest(first) + 8) * first.size() > WIDTH - 120;
    double left =
        Math.ceil(Math.max(42 + widest(Ticks.of(up, TICKS)), slanted ? SLANT * widest(first) : 0));
    double right =
        survey.colors == null
            ? Math.max(20, named ? 0 : widest(first) / 2)
            : 66 + widest(Ticks.of(survey.colors, TICKS));
    Rectangle2D area =
        new Rectangle2D.Double(
            left,
            figure.title().isEmpty() ? 18 : 44,
            Math.floor(WIDTH - left - right),
            AREA_HEIGHT);
    if (figure.sameScale()) {
      double stretch = up.radius() / area.getHeight() / (across.radius() / area.getWidth());
      across = across.widened(Math.max(1, stretch));
      up = up.widened(Math.max(1, 1 / stretch));
    }
    frame = new PlotArea(area, across, up);
    acrossTicks =
        Ticks.of(
            across, Math.max(2, Math.min(TICKS, (int) (area.getWidth() / (widest(first) + 45)))));
    labelBaseline = area.getMaxY() + 41 + (slanted ? SLANT * widest(first) : 0);
    legend = new Legend(survey.series, survey.notes(), WIDTH - left - 12);
    height = (int) Math.ceil(labelBaseline + 13 + legend.height());
  }

  public String svg() {
    SvgCanvas canvas = new SvgCanvas(WIDTH, height, figure.description());
    draw(canvas);
    return canvas.finish();
  }

  public byte[] png() {
    PixelCanvas canvas = new PixelCanvas(WIDTH, height);
    draw(canvas);
    return canvas.finish();
  }

  private static String label(Tick tick) {
    return Typeface.INTER.fitted(tick.label(), TICK_SIZE, LONGEST_TICK);
  }

  private static double widest(List<Tick> ticks) {
    return ticks.stream()
        .mapToDouble(tick -> Typeface.INTER.width(label(tick), TICK_SIZE))
        .max()
        .orElse(0);
  }

  private void draw(Canvas canvas) {
    Rectangle2D area = frame.area();
    canvas.fill(new Rectangle2D.Double(0, 0, WIDTH, height), Palette.PAPER);
    caption(canvas, figure.title(), area.getX(), 26, new Lettering(TITLE_SIZE, Palette.INK, 0));
    axes(canvas);
    Curves curves = new Curves(canvas, frame, poll);
    canvas.within(frame.window(), () -> figure.marks().forEach(mark -> draw(canvas, curves, mark)));
    new Callouts(canvas, frame).draw(figure.marks());
    Lettering upright = new Lettering(LABEL_SIZE, Palette.INK, 0.5, -90);
    caption(canvas, figure.y().label(), 21, area.getCenterY(), upright);
    caption(
        canvas,
        figure.x().label(),
        area.getCenterX(),
        labelBaseline,
        new Lettering(LABEL_SIZE, Palette.INK, 0.5));
    if (survey.colors != null) {
      Rectangle2D bar =
          new Rectangle2D.Double(
              area.getMaxX() + 14, area.getY(), HeatMap.BAR_WIDTH, area.getHeight());
      HeatMap.drawBar(canvas, bar, survey.colors);
      caption(canvas, survey.colors.axis.label(), WIDTH - 13, area.getCenterY(), upright);
    }
    legend.draw(canvas, area.getX(), labelBaseline + 11);
  }

  private void draw(Canvas canvas, Curves curves, Mark mark) {
    if (mark instanceof Mark.Series series) {
      curves.draw(series);
    } else if (mark instanceof Mark.Band band) {
      curves.draw(band);
    } else if (mark instanceof Mark.Contours contours) {
      LevelCurves.draw(canvas, frame, contours.grid());
    } else if (mark instanceof Mark.Shades points && survey.colors != null) {
      curves.draw(points, survey.colors);
    } else if (mark instanceof Mark.Heat heat && survey.colors != null) {
      HeatMap.draw(canvas, frame, heat.grid(), survey.colors, poll);
    }
  }

  private void caption(Canvas canvas, String text, double x, double y, Lettering lettering) {
    double room = lettering.degrees() == 0 ? frame.area().getWidth() : frame.area().getHeight();
    if (!text.isEmpty()) {
      canvas.text(Typeface.INTER.fitted(text, lettering.size(), room), x, y, lettering);
    }
  }

  private void axes(Canvas canvas) {
    Rectangle2D area = frame.area();
    Path2D grid = new Path2D.Double();
    Path2D spines = new Path2D.Double();
    spines.moveTo(area.getX(), area.getY());
    spines.lineTo(area.getX(), area.getMaxY());
    spines.lineTo(area.getMaxX(), area.getMaxY());
    Lettering under = new Lettering(TICK_SIZE, Palette.MUTED, slanted ? 1 : 0.5, slanted ? -45 : 0);
    for (Tick tick : legible(acrossTicks, area.getWidth())) {
      double x = frame.xAt(tick.share());
      grid.append(new Line2D.Double(x, area.getY(), x, area.getMaxY()), false);
      spines.append(new Line2D.Double(x, area.getMaxY(), x, area.getMaxY() + 4), false);
      canvas.text(label(tick), x + (slanted ? 3 : 0), area.getMaxY() + (slanted ? 14 : 19), under);
    }
    for (Tick tick : legible(Ticks.of(frame.up(), TICKS), area.getHeight())) {
      double y = frame.yAt(tick.share());
      grid.append(new Line2D.Double(area.getX(), y, area.getMaxX(), y), false);
      spines.append(new Line2D.Double(area.getX() - 4, y, area.getX(), y), false);
      canvas.text(label(tick), area.getX() - 8, y + 4, new Lettering(TICK_SIZE, Palette.MUTED, 1));
    }
    if (figure.marks().stream().noneMatch(Mark.Contours.class::isInstance)) {
      canvas.stroke(grid, new Pen(Palette.GRID, 0.8));
    }
    canvas.stroke(spines, new Pen(Palette.MUTED, 0.8));
  }

  /** Every tick, or every so many where categories would run into each other. */
  private static List<Tick> legible(List<Tick> ticks, double length) {
    int stride = (int) Math.ceil(ticks.size() * 14 / length);
    return IntStream.range(0, ticks.size())
        .filter(i -> i % stride == 0)
        .mapToObj(ticks::get)
        .toList();
  }
}
