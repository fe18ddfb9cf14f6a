package dev.mom.report.chart;

import dev.mom.figure.Mark;
import dev.mom.report.chart.Canvas.Pen;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Draws pins and rules, and names them. Where the names do not all fit, the pins get numbers that
 * the legend explains. Where even a number does not fit, the legend gives the coordinates.
 */
final class Callouts {
  private static final double SIZE = 11.5;
  private static final double PIN = 6;

  /** The widths to wrap names at. Narrow names fit side by side, and wide ones stack. */
  private static final double[] WIDTHS = {240, 100};

  /** A name, the points that it may stand beside, and how the legend would say where it is. */
  private record Callout(String name, List<Point2D> anchors, String place) {
    boolean isPin() {
      return anchors.size() == 1;
    }

    double x() {
      return anchors.get(0).getX();
    }
  }

  private final Sketch sketch;
  private final PlotArea frame;
  private final List<Callout> callouts = new ArrayList<>();
  private final List<Point2D> pins = new ArrayList<>();

  /** Whether the background may be dark, so that a line to a name needs a white edge. */
  private final boolean shaded;

  Callouts(Sketch sketch, PlotArea frame, boolean shaded) {
    this.shaded = shaded;
    this.sketch = sketch;
    this.frame = frame;
  }

  void draw(Mark.Pin pin, EdgeArrows arrows) {
    double x = frame.x(pin.x());
    double exact = frame.y(pin.y());
    double y = Double.isInfinite(exact) ? arrows.y(frame, pin, exact < 0) : exact;
    int color = pin.color() == Mark.NEUTRAL ? Palette.INK : Palette.color(pin.color());
    List<Point2D> anchors = new ArrayList<>();
    if (frame.window().contains(x, y)) {
      anchors.add(new Point2D.Double(x, y));
      if (Double.isInfinite(exact)) {
        sketch.fill(EdgeArrows.shape(x, y, exact < 0), color);
      } else {
        sketch.stroke(new Line2D.Double(x, y, x, y), new Pen(Palette.PAPER, PIN + 1.5));
        sketch.stroke(new Line2D.Double(x, y, x, y), new Pen(color, PIN));
      }
    }
    pins.addAll(anchors);
    String place = "(" + Ticks.brief(pin.x()) + ", " + Ticks.brief(pin.y()) + ")";
    callouts.add(new Callout(pin.name(), anchors, place));
  }

  void draw(Mark.Rule rule) {
    Rectangle2D area = frame.area();
    double at = rule.vertical() ? frame.x(rule.at()) : frame.y(rule.at());
    Line2D line =
        rule.vertical()
            ? new Line2D.Double(at, area.getMaxY(), at, area.getY())
            : new Line2D.Double(area.getMaxX(), at, area.getX(), at);
    List<Point2D> anchors = List.of();
    if (frame.window().contains(line.getP1())) {
      sketch.stroke(line, new Pen(Palette.color(rule.color()), 1, List.of(1.5, 3.5)));
      anchors = DoubleStream.of(0.03, 0.97, 0.25, 0.75, 0.5).mapToObj(t -> along(line, t)).toList();
    }
    callouts.add(new Callout(rule.name(), anchors, Ticks.brief(rule.at())));
  }

  private static Point2D along(Line2D line, double share) {
    return new Point2D.Double(
        line.getX1() + share * (line.getX2() - line.getX1()),
        line.getY1() + share * (line.getY2() - line.getY1()));
  }

  /** Names all that was drawn, and gives what the legend must add. */
  List<String> name(Runnable poll) {
    List<String> remarks = new ArrayList<>();
    List<Callout> shown = new ArrayList<>();
    for (Callout callout : callouts) {
      if (!callout.name().isEmpty() && callout.anchors().isEmpty()) {
        remarks.add(callout.name() + " is at " + callout.place() + ", outside these axes");
      } else if (!callout.name().isEmpty()) {
        shown.add(callout);
      }
    }
    inFull(shown, poll).orElseGet(() -> numbered(shown, remarks, poll)).placed.forEach(this::draw);
    return remarks;
  }

  /** Tries from the left and from the right. Rules go last, as a name can move along its line. */
  private Optional<LabelPlacement> inFull(List<Callout> shown, Runnable poll) {
    Comparator<Callout> pinsFirst = Comparator.comparing(callout -> !callout.isPin());
    for (double width : WIDTHS) {
      for (int way : new int[] {1, -1}) {
        poll.run();
        LabelPlacement placement = new LabelPlacement(sketch, frame.area(), pins);
        if (shown.stream()
            .sorted(pinsFirst.thenComparingDouble(callout -> way * callout.x()))
            .allMatch(it -> placement.place(new Label(it.name(), SIZE, width), it.anchors()))) {
          return Optional.of(placement);
        }
      }
    }
    return Optional.empty();
  }

  private LabelPlacement numbered(List<Callout> shown, List<String> remarks, Runnable poll) {
    LabelPlacement placement = new LabelPlacement(sketch, frame.area(), pins);
    int next = 1;
    for (Callout callout : shown) {
      poll.run();
      String text = callout.isPin() ? Integer.toString(next) : callout.name();
      if (!placement.place(new Label(text, SIZE, WIDTHS[0]), callout.anchors())) {
        remarks.add(callout.name() + " is at " + callout.place());
      } else if (callout.isPin()) {
        // The numbers stand together, before the sentences.
        remarks.add(next - 1, next + ": " + callout.name());
        next++;
      }
    }
    return placement;
  }

  private void draw(LabelPlacement.Placed name) {
    Line2D leader = name.leader();
    if (leader != null) {
      Point2D rim = along(leader, PIN / 2 / leader.getP1().distance(leader.getP2()));
      Line2D line = new Line2D.Double(rim, leader.getP2());
      if (shaded) {
        sketch.stroke(line, new Pen(Palette.PAPER, 1.8));
      }
      sketch.stroke(line, new Pen(Palette.MUTED, 0.6));
    }
    Rectangle2D box = name.box();
    sketch.fill(
        new RoundRectangle2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight(), 5, 5),
        Palette.VEIL);
    name.label().draw(sketch, box.getCenterX(), box.getY(), Palette.INK, 0.5, 0);
  }
}
