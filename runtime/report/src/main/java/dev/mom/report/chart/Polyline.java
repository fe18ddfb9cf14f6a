package dev.mom.report.chart;

import java.awt.Shape;
import java.awt.geom.Path2D;
import java.util.function.Consumer;

/**
 * A line through any number of points. Of those that follow each other within one narrow column it
 * keeps the first, the lowest, the highest and the last, so it looks the same and loses no peak.
 */
final class Polyline {
  private static final double COLUMNS_A_PIXEL = 3;

  /** A rasterizer is slow on one path that crosses itself very often. */
  private static final int LONGEST_PIECE = 500;

  private final Consumer<Shape> receiver;
  private Path2D piece = new Path2D.Double();
  private int length;

  private boolean down;
  private long column;
  private double lastX;
  private double lastY;
  private double lowest;
  private double highest;
  private int waiting;

  Polyline(Consumer<Shape> receiver) {
    this.receiver = receiver;
  }

  void add(double x, double y) {
    long at = (long) Math.floor(x * COLUMNS_A_PIXEL);
    if (down && at == column) {
      lowest = Math.min(lowest, y);
      highest = Math.max(highest, y);
      waiting++;
    } else {
      if (down) {
        endColumn();
        lineTo(x, y);
      } else {
        piece.moveTo(x, y);
      }
      down = true;
      column = at;
      lowest = y;
      highest = y;
    }
    lastX = x;
    lastY = y;
  }

  /** Leaves a gap before the next point. */
  void lift() {
    endColumn();
    down = false;
  }

  void finish() {
    lift();
    if (length > 0) {
      receiver.accept(piece);
    }
  }

  private void endColumn() {
    if (waiting > 1) {
      lineTo(lastX, lowest);
      lineTo(lastX, highest);
    }
    if (waiting > 0) {
      lineTo(lastX, lastY);
    }
    waiting = 0;
  }

  private void lineTo(double x, double y) {
    piece.lineTo(x, y);
    if (++length == LONGEST_PIECE) {
      receiver.accept(piece);
      piece = new Path2D.Double();
      piece.moveTo(x, y);
      length = 0;
    }
  }
}
