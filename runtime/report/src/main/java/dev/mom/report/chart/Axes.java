package dev.mom.report.chart;

import dev.mom.report.chart.Canvas.Pen;
import dev.mom.report.chart.Ticks.Tick;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;

/** A chart's two axes, with as many ticks as have room for their labels. */
final class Axes {
  static final double TICK_SIZE = 11.5;

  /** From an axis to its ticks' labels. */
  static final double TICK_ROOM = 7;

  private static final int MOST_TICKS = 6;

  /** A longer name beside the vertical axis wraps. */
  private static final double LONGEST_NAME = 170;

  /** Upright names stand close together, so only a very long one takes a second line. */
  private static final double LONGEST_UPRIGHT_NAME = 260;

  private record NamedTick(double share, Label label) {}

  private final PlotArea frame;
  private final List<NamedTick> across;
  private final List<NamedTick> up;

  /** Whether the names under the chart read upward, as they do not fit side by side. */
  private final boolean upright;

  /**
   * Chooses the ticks.
   *
   * @param cell the part of the canvas that labels may use, sideways
   */
  Axes(PlotArea frame, Rectangle2D cell) {
    this.frame = frame;
    Rectangle2D area = frame.area();
    List<NamedTick> left =
        named(upward(frame.up(), area.getHeight()), leftRoom(frame.up(), cell.getWidth()));
    up = thinned(left, tallest(left), area.getHeight());
    List<Tick> ticks = Ticks.of(frame.across(), MOST_TICKS);
    if (frame.across().axis.categories().isEmpty()) {
      for (int wanted = MOST_TICKS - 1; wanted > 1 && !fit(ticks, area.getWidth()); wanted--) {
        ticks = Ticks.of(frame.across(), wanted);
      }
      upright = false;
      List<NamedTick> inside =
          named(ticks, cell.getWidth()).stream().filter(tick -> isInside(tick, cell)).toList();
      across = thinned(inside, widest(inside) + TICK_ROOM, area.getWidth());
    } else {
      double slot = area.getWidth() / (2 * frame.across().radius()) - TICK_ROOM;
      upright = !ticks.stream().allMatch(tick -> wordsFit(tick.label(), slot));
      List<NamedTick> names = named(ticks, upright ? LONGEST_UPRIGHT_NAME : slot);
      across =
          upright
              ? thinned(names, tallest(names), area.getWidth())
              : names.stream().filter(tick -> isInside(tick, cell)).toList();
    }
  }

  /** The ticks of a vertical scale: fewer where it is short. */
  static List<Tick> upward(Scale scale, double height) {
    return Ticks.of(scale, (int) Math.max(3, Math.min(MOST_TICKS, height / 36)));
  }

  /** The width of the labels beside a vertical scale, in a chart of the given size. */
  static double labelWidth(Scale scale, double height, double chartWidth) {
    return widest(named(upward(scale, height), leftRoom(scale, chartWidth)));
  }

  /** The height at which a vertical scale of names can show them all. */
  static double heightOfNames(Scale scale, double chartWidth) {
    if (scale.axis.categories().isEmpty()) {
      return 0;
    }
    List<NamedTick> names = named(Ticks.of(scale, MOST_TICKS), leftRoom(scale, chartWidth));
    return Math.ceil(tallest(names) + 1) * 2 * scale.radius();
  }

  /** Names wrap, and numbers never do. */
  private static double leftRoom(Scale scale, double chartWidth) {
    return scale.axis.categories().isEmpty() ? chartWidth : Math.min(LONGEST_NAME, chartWidth / 3);
  }

  private static List<NamedTick> named(List<Tick> ticks, double room) {
    return ticks.stream()
        .map(tick -> new NamedTick(tick.share(), new Label(tick.label(), TICK_SIZE, room)))
        .toList();
  }

  private static double widest(List<NamedTick> ticks) {
    return ticks.stream().mapToDouble(tick -> tick.label().width()).max().orElse(0);
  }

  private static double tallest(List<NamedTick> ticks) {
    return ticks.stream().mapToDouble(tick -> tick.label().height()).max().orElse(0);
  }

  private static boolean wordsFit(String name, double room) {
    return name.length() < room
        && List.of(name.split("(?<=[ (])", -1)).stream()
            .allMatch(word -> TICK_SIZE * TextLine.parse(word.strip()).width() <= room);
  }

  private static boolean fit(List<Tick> ticks, double length) {
    List<NamedTick> all = named(ticks, length);
    return thinned(all, widest(all) + 2 * TICK_ROOM, length).size() == all.size();
  }

  private boolean isInside(NamedTick tick, Rectangle2D cell) {
    double x = frame.xAt(tick.share());
    double half = tick.label().width() / 2;
    return x - half >= cell.getMinX() && x + half <= cell.getMaxX();
  }

  /** Every tick, or every so many, such that their labels are at least {@code room} apart. */
  private static List<NamedTick> thinned(List<NamedTick> ticks, double room, double length) {
    for (int stride = 1; ; stride++) {
      int every = stride;
      List<NamedTick> kept =
          IntStream.range(0, ticks.size())
              .filter(i -> i % every == 0)
              .mapToObj(ticks::get)
              .toList();
      if (IntStream.range(1, kept.size())
          .allMatch(i -> (kept.get(i).share() - kept.get(i - 1).share()) * length >= room)) {
        return kept;
      }
    }
  }

  /** Whether some categories go unnamed, for lack of room. */
  boolean skipsNames() {
    return skipsNames(frame.across(), across) || skipsNames(frame.up(), up);
  }

  private static boolean skipsNames(Scale scale, List<NamedTick> shown) {
    return !scale.axis.categories().isEmpty() && shown.size() < Ticks.of(scale, MOST_TICKS).size();
  }

  /** How far the labels reach below the plot area. */
  double depth() {
    return TICK_ROOM + (upright ? widest(across) : tallest(across));
  }

  void draw(Canvas canvas, boolean gridded) {
    Rectangle2D area = frame.area();
    Path2D grid = new Path2D.Double();
    Path2D spines = new Path2D.Double();
    spines.moveTo(area.getX(), area.getY());
    spines.lineTo(area.getX(), area.getMaxY());
    spines.lineTo(area.getMaxX(), area.getMaxY());
    for (NamedTick tick : across) {
      double x = frame.xAt(tick.share());
      double top = area.getMaxY() + TICK_ROOM;
      grid.append(new Line2D.Double(x, area.getY(), x, area.getMaxY()), false);
      spines.append(new Line2D.Double(x, area.getMaxY(), x, area.getMaxY() + 4), false);
      if (upright) {
        tick.label().draw(canvas, x - tick.label().height() / 2, top, Palette.MUTED, 1, -90);
      } else {
        tick.label().draw(canvas, x, top, Palette.MUTED, 0.5, 0);
      }
    }
    for (NamedTick tick : up) {
      double y = frame.yAt(tick.share());
      double top = y - tick.label().height() / 2;
      grid.append(new Line2D.Double(area.getX(), y, area.getMaxX(), y), false);
      spines.append(new Line2D.Double(area.getX() - 4, y, area.getX(), y), false);
      tick.label().draw(canvas, area.getX() - TICK_ROOM, top, Palette.MUTED, 1, 0);
    }
    if (gridded) {
      canvas.stroke(grid, new Pen(Palette.GRID, 0.8));
    }
    canvas.stroke(spines, new Pen(Palette.MUTED, 0.8));
  }
}
