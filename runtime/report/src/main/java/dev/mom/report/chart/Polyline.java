package dev.mom.report.chart;

import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A line through any number of points. Of those that follow each other within one narrow column it
 * keeps the first, the lowest, the highest and the last, so it looks the same and loses no peak.
 */
final class Polyline {
  private static final double COLUMNS_A_PIXEL = 3;

  /** A rasterizer is slow on one path that crosses itself very often. */
  private static final int LONGEST_PIECE = 500;

  private final Consumer<Shape> receiver;
  private final @Nullable OverdrawFilter ink;
  private Point2D reached = new Point2D.Double();
  private Path2D piece = new Path2D.Double();
  private int length;

  private boolean penDown;
  private long column;
  private double lastX;
  private double lastY;
  private double lowest;
  private double highest;
  private int waiting;

  /** If {@code ink} is given, parts that would only retrace the line are left out too. */
  Polyline(Consumer<Shape> receiver, @Nullable OverdrawFilter ink) {
    this.ink = ink;
    this.receiver = receiver;
  }

  void add(double x, double y) {
    long at = (long) Math.floor(x * COLUMNS_A_PIXEL);
    if (penDown && at == column) {
      lowest = Math.min(lowest, y);
      highest = Math.max(highest, y);
      waiting++;
    } else {
      if (penDown) {
        endColumn();
        lineTo(x, y);
      } else {
        reached = new Point2D.Double(x, y);
      }
      penDown = true;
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
    penDown = false;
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
    Line2D whole = new Line2D.Double(reached.getX(), reached.getY(), x, y);
    reached = whole.getP2();
    Line2D part = ink == null ? whole : ink.missing(whole);
    if (part == null) {
      return;
    }
    if (!part.getP1().equals(piece.getCurrentPoint())) {
      piece.moveTo(part.getX1(), part.getY1());
    }
    piece.lineTo(part.getX2(), part.getY2());
    if (++length == LONGEST_PIECE) {
      receiver.accept(piece);
      piece = new Path2D.Double();
      length = 0;
    }
  }
}
