package dev.mom.report.chart;

import dev.mom.figure.Mark;
import dev.mom.report.chart.Canvas.Lettering;
import dev.mom.report.chart.Canvas.Pen;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;

/** Draws pins and rules, and finds each name a place that no other has taken. */
final class Callouts {
  private static final double SIZE = 11.5;
  private static final double LONGEST = 190;

  /** Names keep clear of curves, up to this many segments in all. */
  private static final int MOST_AVOIDED = 5000;

  /** The positions to try for a name, as the distance of its baseline below the point. */
  private static final int[] DROPS = {-6, 15, -20, 29, -34, 43};

  private final Canvas canvas;
  private final PlotArea frame;
  private final List<Line2D> segments = new ArrayList<>();
  private final List<Rectangle2D> taken = new ArrayList<>();

  Callouts(Canvas canvas, PlotArea frame) {
    this.canvas = canvas;
    this.frame = frame;
  }

  void draw(List<Mark> marks) {
    List<Runnable> names = new ArrayList<>();
    Rectangle2D area = frame.area();
    for (Mark mark : marks) {
      if (mark instanceof Mark.Pin pin) {
        double x = frame.x(pin.x());
        double exact = frame.y(pin.y());
        double y = Double.isInfinite(exact) ? frame.yAt(exact < 0 ? 1 : 0) : exact;
        if (frame.window().contains(x, y)) {
          point(pin, x, y, exact);
          names.add(() -> name(pin.name(), x, y));
        }
      } else if (mark instanceof Mark.Series series
          && segments.size() + series.x().limit() <= MOST_AVOIDED) {
        avoid(series);
      } else if (mark instanceof Mark.Rule rule) {
        double x = rule.vertical() ? frame.x(rule.at()) : area.getMaxX();
        double y = rule.vertical() ? area.getMaxY() : frame.y(rule.at());
        if (frame.window().contains(x, y)) {
          Line2D line =
              new Line2D.Double(
                  x, y, rule.vertical() ? x : area.getX(), rule.vertical() ? area.getY() : y);
          canvas.stroke(line, new Pen(Palette.color(rule.color()), 1, 1.5, 3.5));
          names.add(() -> name(rule.name(), x, y));
        }
      }
    }
    names.forEach(Runnable::run);
  }

  private void avoid(Mark.Series series) {
    for (int i = 1; i < series.x().limit(); i++) {
      Line2D line =
          new Line2D.Double(
              frame.x(series.x().get(i - 1)),
              frame.y(series.y().get(i - 1)),
              frame.x(series.x().get(i)),
              frame.y(series.y().get(i)));
      if (Double.isFinite(line.getX1() + line.getY1() + line.getX2() + line.getY2())) {
        segments.add(line);
      }
    }
  }

  private void point(Mark.Pin pin, double x, double y, double exact) {
    int color = pin.color() == Mark.NEUTRAL ? Palette.INK : Palette.color(pin.color());
    if (Double.isInfinite(exact)) {
      canvas.fill(Curves.arrow(x, y, exact < 0), color);
    } else {
      canvas.stroke(new Line2D.Double(x, y, x, y), new Pen(Palette.PAPER, 8.5));
      canvas.stroke(new Line2D.Double(x, y, x, y), new Pen(color, 6));
    }
    taken.add(new Rectangle2D.Double(x - 3, y - 3, 6, 6));
  }

  private void name(String text, double x, double y) {
    if (text.isEmpty()) {
      return;
    }
    String name = Typeface.INTER.fitted(text, SIZE, LONGEST);
    double width = Typeface.INTER.width(name, SIZE);
    Rectangle2D best = null;
    long fewest = Long.MAX_VALUE;
    for (int drop : DROPS) {
      for (double left : new double[] {x + 7, x - 7 - width}) {
        Rectangle2D box = new Rectangle2D.Double(left, y + drop - 10, width, 13);
        long clashes =
            2 * taken.stream().filter(box::intersects).count()
                + (segments.stream().anyMatch(box::intersectsLine) ? 1 : 0)
                + (frame.window().contains(box) ? 0 : 100);
        if (best == null || clashes < fewest) {
          best = box;
          fewest = clashes;
        }
      }
    }
    if (best != null) {
      taken.add(best);
      boolean right = best.getX() > x;
      double edge = right ? best.getX() : best.getMaxX();
      if (Math.abs(best.getCenterY() - y) > 16) {
        canvas.stroke(
            new Line2D.Double(x, y, edge, best.getCenterY()), new Pen(Palette.GUIDE, 0.6));
      }
      canvas.fill(
          new RoundRectangle2D.Double(best.getX() - 2, best.getY() - 1, width + 4, 15, 5, 5),
          Palette.VEIL);
      canvas.text(
          name, best.getCenterX(), best.getY() + 10.5, new Lettering(SIZE, Palette.INK, 0.5));
    }
  }
}
