package dev.mom.report.chart;

import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.report.chart.Canvas.Pen;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** Draws lines, bands and points. What would fall on top of itself is drawn once. */
final class Curves {
  private static final int SHADES = 64;
  private static final int FEW = 100;

  private final Canvas canvas;
  private final PlotArea frame;
  private final EdgeArrows edges;
  private final Runnable poll;

  Curves(Canvas canvas, PlotArea frame, EdgeArrows edges, Runnable poll) {
    this.edges = edges;
    this.canvas = canvas;
    this.frame = frame;
    this.poll = poll;
  }

  static void swatch(Canvas canvas, Mark.Series series, double x, double y) {
    if (series.style() != Style.POINTS) {
      double half = Legend.SWATCH / 2 - 1;
      canvas.stroke(new Line2D.Double(x - half, y, x + half, y), Palette.pen(series));
    }
    if (hasPoints(series)) {
      Dots dot = new Dots(Palette.cycle(series.color()), 6);
      dot.add(x, y);
      dot.draw(canvas, Palette.color(series.color()));
    }
  }

  private static boolean hasPoints(Mark.Series series) {
    return series.style() == Style.POINTS || series.style() == Style.LINE_AND_POINTS;
  }

  void draw(Mark.Series series) {
    int count = series.x().limit();
    int color = Palette.color(series.color());
    double size =
        dotSize(series.style() == Style.LINE_AND_POINTS ? Math.max(count, FEW + 1) : count);
    Dots dots = new Dots(Palette.cycle(series.color()), size);
    TakenSpots spots = new TakenSpots(size);
    Pen pen = Palette.pen(series);
    OverdrawFilter ink = pen.dashes().isEmpty() ? new OverdrawFilter(frame.window()) : null;
    Polyline line = new Polyline(piece -> canvas.stroke(piece, pen), ink);
    Path2D arrows = new Path2D.Double();
    BitSet arrowed = new BitSet();
    for (int i = 0; i < count; i++) {
      poll.run();
      double x = frame.x(series.x().get(i));
      double y = frame.y(series.y().get(i));
      if (Double.isFinite(x + y)) {
        if (series.style() != Style.POINTS) {
          line.add(x, y);
        }
        if ((hasPoints(series) || (!isPlaced(series, i - 1) && !isPlaced(series, i + 1)))
            && spots.take(x, y)) {
          dots.add(x, y);
        }
        continue;
      }
      line.lift();
      if (Double.isInfinite(y) && frame.window().contains(x, frame.area().getCenterY())) {
        int slot = 2 * (int) x + (y < 0 ? 1 : 0);
        if (!arrowed.get(slot)) {
          // No other arrow of this row may come within one arrow's width.
          for (int near = 1 - EdgeArrows.SPACING; near < EdgeArrows.SPACING; near++) {
            arrowed.set(Math.max(slot % 2, slot + 2 * near));
          }
          arrows.append(EdgeArrows.shape(x, edges.y(frame, series, y < 0), y < 0), false);
        }
      }
    }
    line.finish();
    dots.draw(canvas, color);
    if (!arrowed.isEmpty()) {
      canvas.fill(arrows, color);
    }
  }

  private boolean isPlaced(Mark.Series series, int i) {
    return i >= 0
        && i < series.x().limit()
        && Double.isFinite(frame.x(series.x().get(i)) + frame.y(series.y().get(i)));
  }

  private static double dotSize(int count) {
    return count <= FEW ? 7 : count <= 2000 ? 4.5 : 2.5;
  }

  /** The later of two points on one spot is the one that shows. */
  void draw(Mark.Shades points, Scale colors) {
    double size = dotSize(points.x().limit()) + 1.5;
    TakenSpots spots = new TakenSpots(size);
    Map<Integer, Dots> byColor = new TreeMap<>();
    for (int i = points.x().limit() - 1; i >= 0; i--) {
      poll.run();
      double x = frame.x(points.x().get(i));
      double y = frame.y(points.y().get(i));
      double share = colors.share(points.values().get(i));
      if (!Double.isNaN(share) && spots.take(x, y)) {
        int color = Palette.shade(Math.rint(share * SHADES) / SHADES);
        byColor.computeIfAbsent(color, unused -> new Dots(0, size)).add(x, y);
      }
    }
    byColor.forEach((color, dots) -> dots.draw(canvas, color));
  }

  void draw(Mark.Band band) {
    int count = band.x().limit();
    int stride = Math.max(1, count / 1000);
    Path2D outline = new Path2D.Double();
    for (int i = 0; i < 2 * count; i += stride) {
      int at = i < count ? i : 2 * count - 1 - i;
      double x = frame.x(band.x().get(at));
      double share = frame.up().share((i < count ? band.high() : band.low()).get(at));
      double y = frame.yAt(Math.max(0, Math.min(1, share)));
      if (Double.isFinite(x + y) && outline.getCurrentPoint() == null) {
        outline.moveTo(x, y);
      } else if (Double.isFinite(x + y)) {
        outline.lineTo(x, y);
      }
    }
    canvas.fill(outline, Palette.faded(Palette.color(band.color())));
  }

  /** The places in the window, less than a dot apart, that have a dot already. */
  private final class TakenSpots {
    private final Rectangle2D window = frame.window();
    private final BitSet taken = new BitSet();
    private final double spacing;

    TakenSpots(double size) {
      spacing = size > 4 ? 0.5 : 1.25;
    }

    boolean take(double x, double y) {
      if (!window.contains(x, y)) {
        return false;
      }
      int columns = (int) (window.getWidth() / spacing) + 1;
      int spot =
          columns * (int) ((y - window.getY()) / spacing) + (int) ((x - window.getX()) / spacing);
      boolean free = !taken.get(spot);
      taken.set(spot);
      return free;
    }
  }

  /** Many dots as one path: discs, or plus signs or crosses once the colours are used up. */
  private static final class Dots {
    private final Path2D path = new Path2D.Double();
    private final int shape;
    private final double size;

    Dots(int shape, double size) {
      this.shape = shape;
      this.size = size;
    }

    void add(double x, double y) {
      double arm = shape == 0 ? 0 : size / 2;
      double slant = shape == 2 ? arm : 0;
      path.moveTo(x - arm, y - slant);
      path.lineTo(x + arm, y + slant);
      if (shape > 0) {
        path.moveTo(x + slant, y - arm);
        path.lineTo(x - slant, y + arm);
      }
    }

    void draw(Canvas canvas, int color) {
      if (path.getCurrentPoint() != null) {
        canvas.stroke(path, new Pen(color, shape == 0 ? size : size / 4));
      }
    }
  }
}
