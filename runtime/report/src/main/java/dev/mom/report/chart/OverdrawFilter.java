package dev.mom.report.chart;

import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where a solid line has been drawn, on a grid finer than its width, so that a very long
 * line does not draw over itself again and again.
 */
final class OverdrawFilter {
  private static final double CELLS_A_PIXEL = 2;

  /**
   * Nothing is left out until the line's length reaches this share of the window's area in pixels.
   */
  private static final double CROWDED = 0.5;

  /** Further out, rounding would blur where a segment enters the window. */
  private static final double FARTHEST = 1e9;

  private final Rectangle2D window;
  private final int columns;
  private double length;
  private boolean @Nullable [] passed;

  OverdrawFilter(Rectangle2D window) {
    this.window = window;
    columns = cells(window.getWidth()) + 2;
  }

  private static int cells(double pixels) {
    return (int) (pixels * CELLS_A_PIXEL);
  }

  /** The part of a segment that still has to be drawn, or null if none has. */
  @Nullable Line2D missing(Line2D segment) {
    double dx = segment.getX2() - segment.getX1();
    double dy = segment.getY2() - segment.getY1();
    double extent = Math.max(Math.abs(dx), Math.abs(dy));
    length += Math.min(extent, window.getWidth());
    if (length < CROWDED * window.getWidth() * window.getHeight()
        || extent == 0
        || extent > FARTHEST) {
      return segment;
    }
    if (passed == null) {
      passed = new boolean[columns * (cells(window.getHeight()) + 2)];
    }
    double x = segment.getX1() - window.getX();
    double y = segment.getY1() - window.getY();
    double[] shares = {0, 1};
    if (!clip(x, dx, window.getWidth(), shares) || !clip(y, dy, window.getHeight(), shares)) {
      return null;
    }
    int steps = 1 + cells(extent * (shares[1] - shares[0]));
    double step = (shares[1] - shares[0]) / steps;
    int first = -1;
    int last = -1;
    for (int i = 0; i <= steps; i++) {
      double share = shares[0] + i * step;
      int cell = cells(y + share * dy) * columns + cells(x + share * dx);
      if (!passed[cell]) {
        passed[cell] = true;
        first = first < 0 ? i : first;
        last = i;
      }
    }
    if (first < 0) {
      return null;
    }
    double from = shares[0] + first * step;
    double to = shares[0] + last * step;
    return new Line2D.Double(
        segment.getX1() + from * dx,
        segment.getY1() + from * dy,
        segment.getX1() + to * dx,
        segment.getY1() + to * dy);
  }

  /**
   * Narrows the interval {@code shares} to the t for which start + t move lies from 0 to size.
   * Returns false if there is no such t.
   */
  private static boolean clip(double start, double move, double size, double[] shares) {
    if (move == 0) {
      return start >= 0 && start <= size;
    }
    shares[0] = Math.max(shares[0], Math.min(-start / move, (size - start) / move));
    shares[1] = Math.min(shares[1], Math.max(-start / move, (size - start) / move));
    return shares[0] <= shares[1];
  }
}
