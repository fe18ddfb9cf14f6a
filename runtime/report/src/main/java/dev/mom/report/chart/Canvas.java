package dev.mom.report.chart;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;

/** What a chart draws on, in pixels from the top left. Colours are ARGB. */
interface Canvas {
  /** How far, in pixels, a format that draws curves as straight pieces may stray from them. */
  double FLATNESS = 0.02;

  /**
   * How a line is drawn. Its ends are round, so a line of no length is a dot.
   *
   * @param dashes the lengths of dashes and gaps in turn, or none for a solid line
   */
  record Pen(int color, double width, List<Double> dashes) {
    Pen(int color, double width) {
      this(color, width, List.of());
    }

    float[] dashLengths() {
      float[] lengths = new float[dashes.size()];
      for (int i = 0; i < lengths.length; i++) {
        lengths[i] = dashes.get(i).floatValue();
      }
      return lengths;
    }
  }

  /**
   * How text is set.
   *
   * @param anchor where its position lies in it: 0 at the start, 0.5 in the middle, 1 at the end
   * @param degrees its clockwise turn
   */
  record Lettering(double size, int color, double anchor, int degrees) {
    /** Takes one letter's glyph from ems to its place on the canvas. */
    AffineTransform transform(TextLine line, TextLine.Placed placed, double x, double baseline) {
      AffineTransform place = AffineTransform.getTranslateInstance(x, baseline);
      place.rotate(Math.toRadians(degrees));
      place.scale(size, size);
      place.translate(placed.x() - anchor * line.width(), placed.y());
      place.scale(placed.letter().script().size, placed.letter().script().size);
      return place;
    }
  }

  void stroke(Shape shape, Pen pen);

  void fill(Shape shape, int color);

  void text(TextLine line, double x, double baseline, Lettering lettering);

  void image(BufferedImage image, Rectangle2D place);

  /** Draws with all that falls outside a window cut off. */
  void within(Rectangle2D window, Runnable drawing);
}
