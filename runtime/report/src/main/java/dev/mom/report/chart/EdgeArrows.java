package dev.mom.report.chart;

import dev.mom.figure.Mark;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.util.IdentityHashMap;

/**
 * The arrows at the top and bottom of a chart, which stand for infinite values. Each mark that has
 * some gets a row of its own, so that none hides another.
 */
final class EdgeArrows {
  /** The pixels from one arrow to the next, in a row and between rows. */
  static final int SPACING = 9;

  /** The rows at one edge take at most this share of the height, and then move closer together. */
  private static final double MOST_SHARE = 0.3;

  private final IdentityHashMap<Mark, Integer> above = new IdentityHashMap<>();
  private final IdentityHashMap<Mark, Integer> below = new IdentityHashMap<>();

  void add(Mark mark, boolean upward) {
    IdentityHashMap<Mark, Integer> rows = upward ? above : below;
    rows.putIfAbsent(mark, rows.size());
  }

  /** The share of a height that the rows at one edge take. */
  double share(boolean upward, double height) {
    return Math.min(MOST_SHARE, (upward ? above : below).size() * SPACING / height);
  }

  double y(PlotArea frame, Mark mark, boolean upward) {
    IdentityHashMap<Mark, Integer> rows = upward ? above : below;
    double row = (double) rows.getOrDefault(mark, 0) / Math.max(1, rows.size());
    double inward = row * share(upward, frame.area().getHeight());
    return frame.yAt(upward ? 1 - inward : inward);
  }

  static Shape shape(double x, double y, boolean upward) {
    double tip = upward ? -3.5 : 3.5;
    Path2D arrow = new Path2D.Double();
    arrow.moveTo(x, y + tip);
    arrow.lineTo(x - 4, y - tip);
    arrow.lineTo(x + 4, y - tip);
    arrow.closePath();
    return arrow;
  }
}
