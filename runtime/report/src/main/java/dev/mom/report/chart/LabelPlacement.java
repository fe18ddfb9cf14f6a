package dev.mom.report.chart;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for names inside a chart: each takes the nearest box that covers no mark, no other
 * name and no line that leads to one.
 */
final class LabelPlacement {
  /** A name's box, and the line that leads to it if it is not right beside its mark. */
  record Placed(Label label, Rectangle2D box, @Nullable Line2D leader) {}

  /** How far from its mark a name may stand. Past the first, a line leads to it. */
  private static final double[] DISTANCES = {6, 14, 22, 32, 44, 58, 76, 100, 130};

  /** The directions to try, in degrees clockwise from the right. Diagonals read best. */
  private static final int[] DIRECTIONS = {
    -45, -135, 45, 135, 0, 180, -90, 90, -20, -160, 20, 160, -70, -110, 70, 110
  };

  final List<Placed> placed = new ArrayList<>();

  private final Sketch marks;
  private final Rectangle2D area;
  private final List<Point2D> pins;

  LabelPlacement(Sketch marks, Rectangle2D area, List<Point2D> pins) {
    this.area = area;
    this.marks = marks;
    this.pins = pins;
  }

  /** Places a name beside one of some points, or gives false if there is no room. */
  boolean place(Label label, List<Point2D> anchors) {
    for (double distance : DISTANCES) {
      for (Point2D anchor : anchors) {
        for (int direction : DIRECTIONS) {
          Placed name = at(label, anchor, distance, Math.toRadians(direction));
          if (area.contains(name.box())
              && marks.isFree(name.box())
              && placed.stream().noneMatch(other -> clash(name, other) || clash(other, name))
              && !isNearAnotherPin(name, anchor)) {
            return placed.add(name);
          }
        }
      }
    }
    return false;
  }

  private static Placed at(Label label, Point2D anchor, double distance, double angle) {
    double right = Math.cos(angle);
    double down = Math.sin(angle);
    // Measured along an axis, so that a box's corner clears a dot as its side does.
    double reach = distance / Math.max(Math.abs(right), Math.abs(down));
    Point2D near = new Point2D.Double(anchor.getX() + reach * right, anchor.getY() + reach * down);
    double width = label.width() + 4;
    Rectangle2D box =
        new Rectangle2D.Double(
            near.getX() - width * behind(right),
            near.getY() - label.height() * behind(down),
            width,
            label.height());
    return new Placed(label, box, distance > DISTANCES[0] ? new Line2D.Double(anchor, near) : null);
  }

  /** The share of a box that lies before its nearest point, given a direction's component. */
  private static double behind(double component) {
    return Math.abs(component) < 0.1 ? 0.5 : component > 0 ? 0 : 1;
  }

  private static boolean clash(Placed name, Placed other) {
    return name.box().intersects(other.box())
        || (name.leader() != null && name.leader().intersects(other.box()));
  }

  /**
   * The name could then be taken for that pin's. A line to its own lets it come a little nearer.
   */
  private boolean isNearAnotherPin(Placed name, Point2D anchor) {
    Rectangle2D box = name.box();
    double margin = (name.leader() == null ? 2 : 1.5) * DISTANCES[0];
    Rectangle2D around =
        new Rectangle2D.Double(
            box.getX() - margin,
            box.getY() - margin,
            box.getWidth() + 2 * margin,
            box.getHeight() + 2 * margin);
    return pins.stream().anyMatch(pin -> pin.distance(anchor) > 1 && around.contains(pin));
  }
}
