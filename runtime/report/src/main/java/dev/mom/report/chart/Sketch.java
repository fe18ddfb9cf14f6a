package dev.mom.report.chart;

import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * A canvas that keeps its strokes and fills for later, and remembers which part of a window they
 * cover. So labels can find free room before anything is drawn.
 */
final class Sketch implements Canvas {
  private final List<Consumer<Canvas>> steps = new ArrayList<>();
  private final Rectangle2D window;

  /** For each row of pixels in the window, those that are covered. */
  private final BitSet[] covered;

  /**
   * Prepares an empty sketch.
   *
   * @param watched false if nothing will ask what is free, which saves the work
   */
  Sketch(Rectangle2D window, boolean watched) {
    this.window = window;
    covered = new BitSet[watched ? (int) window.getHeight() + 1 : 0];
    for (int row = 0; row < covered.length; row++) {
      covered[row] = new BitSet();
    }
  }

  void drawOn(Canvas canvas) {
    steps.forEach(step -> step.accept(canvas));
  }

  /** Whether a box in the window touches nothing that is drawn. */
  boolean isFree(Rectangle2D box) {
    for (int row = row(box.getMinY()); row <= row(box.getMaxY()); row++) {
      int next = covered[row].nextSetBit(column(box.getMinX()));
      if (next >= 0 && next <= column(box.getMaxX())) {
        return false;
      }
    }
    return true;
  }

  private int row(double y) {
    return (int) Math.max(0, Math.min(window.getHeight(), y - window.getY()));
  }

  private int column(double x) {
    return (int) Math.max(0, Math.min(window.getWidth(), x - window.getX()));
  }

  @Override
  public void stroke(Shape shape, Pen pen) {
    steps.add(canvas -> canvas.stroke(shape, pen));
    cover(shape, pen.width());
  }

  @Override
  public void fill(Shape shape, int color) {
    steps.add(canvas -> canvas.fill(shape, color));
    cover(shape, 1);
  }

  private void cover(Shape outline, double width) {
    double[] to = new double[6];
    double x = 0;
    double y = 0;
    PathIterator step = outline.getPathIterator(null, 1);
    for (; covered.length > 0 && !step.isDone(); step.next()) {
      if (step.currentSegment(to) == PathIterator.SEG_LINETO) {
        cover(new Line2D.Double(x, y, to[0], to[1]), width);
      }
      x = to[0];
      y = to[1];
    }
  }

  /** Halves a segment until its parts are a few pixels long, or lie outside the window. */
  private void cover(Line2D line, double width) {
    Rectangle2D box = line.getBounds2D();
    boolean thin = Math.min(box.getWidth(), box.getHeight()) <= 2;
    box.setFrameFromDiagonal(
        box.getMinX() - width / 2,
        box.getMinY() - width / 2,
        box.getMaxX() + width / 2,
        box.getMaxY() + width / 2);
    if (thin) {
      cover(box);
    } else if (window.intersects(box)) {
      cover(
          new Line2D.Double(line.getX1(), line.getY1(), box.getCenterX(), box.getCenterY()), width);
      cover(
          new Line2D.Double(box.getCenterX(), box.getCenterY(), line.getX2(), line.getY2()), width);
    }
  }

  private void cover(Rectangle2D box) {
    if (covered.length > 0 && window.intersects(box)) {
      for (int row = row(box.getMinY()); row <= row(box.getMaxY()); row++) {
        covered[row].set(column(box.getMinX()), column(box.getMaxX()) + 1);
      }
    }
  }

  @Override
  public void text(TextLine line, double x, double baseline, Lettering lettering) {
    steps.add(canvas -> canvas.text(line, x, baseline, lettering));
  }

  @Override
  public void image(BufferedImage image, Rectangle2D place) {
    steps.add(canvas -> canvas.image(image, place));
  }

  @Override
  public void within(Rectangle2D part, Runnable drawing) {
    int from = steps.size();
    drawing.run();
    List<Consumer<Canvas>> inside = List.copyOf(steps.subList(from, steps.size()));
    steps.subList(from, steps.size()).clear();
    steps.add(canvas -> canvas.within(part, () -> inside.forEach(step -> step.accept(canvas))));
  }
}
