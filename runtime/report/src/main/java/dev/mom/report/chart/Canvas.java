package dev.mom.report.chart;

import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** What a chart draws on, in pixels from the top left. Colours are ARGB. */
interface Canvas {
  /**
   * How a line is drawn. Its ends are round, so a line of no length is a dot.
   *
   * @param dash the length of a dash, or 0 for a solid line
   */
  record Pen(int color, double width, double dash, double gap) {
    Pen(int color, double width) {
      this(color, width, 0, 0);
    }
  }

  /**
   * How text is set.
   *
   * @param anchor where its position lies in it: 0 at the start, 0.5 in the middle, 1 at the end
   * @param degrees its clockwise turn
   */
  record Lettering(double size, int color, double anchor, int degrees) {
    Lettering(double size, int color, double anchor) {
      this(size, color, anchor, 0);
    }
  }

  void stroke(Shape shape, Pen pen);

  void fill(Shape shape, int color);

  void text(String text, double x, double baseline, Lettering lettering);

  void image(BufferedImage image, Rectangle2D place);

  /** Draws with all that falls outside a window cut off. */
  void within(Rectangle2D window, Runnable drawing);
}
