package dev.mom.report.chart;

import dev.mom.writing.Markup;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;

/** Writes SVG with no ids or styles, so that many figures can share a page. Text stays text. */
final class SvgCanvas implements Canvas {
  private final StringBuilder svg = new StringBuilder();

  SvgCanvas(int width, int height, String description) {
    svg.append(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    svg.append(" width=\"" + width + "\" height=\"" + height + "\"");
    svg.append(" viewBox=\"0 0 " + width + " " + height + "\" role=\"img\"");
    // These classes keep Jupyter from reading text between dollar signs as TeX.
    svg.append(" class=\"tex2jax_ignore mathjax_ignore\" fill=\"none\"");
    svg.append(" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
    svg.append(" font-family=\"Inter, Helvetica, Arial, sans-serif\">\n");
    svg.append("<title>").append(Markup.escaped(description)).append("</title>\n");
  }

  String finish() {
    return svg + "</svg>\n";
  }

  @Override
  public void stroke(Shape shape, Pen pen) {
    svg.append("<path").append(paint("stroke", pen.color()));
    attribute("stroke-width", pen.width());
    if (pen.dash() > 0) {
      svg.append(" stroke-dasharray=\"" + number(pen.dash()) + " " + number(pen.gap()) + "\"");
    }
    outline(shape);
  }

  @Override
  public void fill(Shape shape, int color) {
    svg.append("<path").append(paint("fill", color));
    outline(shape);
  }

  private void outline(Shape shape) {
    svg.append(" d=\"");
    double[] point = new double[6];
    for (PathIterator step = shape.getPathIterator(null, 0.02); !step.isDone(); step.next()) {
      int kind = step.currentSegment(point);
      if (kind == PathIterator.SEG_CLOSE) {
        svg.append('Z');
      } else {
        svg.append(kind == PathIterator.SEG_MOVETO ? 'M' : 'L');
        svg.append(number(point[0])).append(' ').append(number(point[1]));
      }
    }
    svg.append("\"/>\n");
  }

  @Override
  public void text(String text, double x, double baseline, Lettering lettering) {
    svg.append("<text").append(paint("fill", lettering.color()));
    attribute("x", x);
    attribute("y", baseline);
    attribute("font-size", lettering.size());
    if (lettering.anchor() > 0) {
      svg.append(" text-anchor=\"").append(lettering.anchor() < 1 ? "middle" : "end").append('"');
    }
    if (lettering.degrees() != 0) {
      svg.append(" transform=\"rotate(" + lettering.degrees());
      svg.append(" " + number(x) + " " + number(baseline) + ")\"");
    }
    svg.append('>').append(Markup.escaped(text)).append("</text>\n");
  }

  @Override
  public void image(BufferedImage image, Rectangle2D place) {
    svg.append("<image preserveAspectRatio=\"none\"");
    place(place);
    svg.append(" xlink:href=\"data:image/png;base64,");
    svg.append(Base64.getEncoder().encodeToString(PixelCanvas.encoded(image))).append("\"/>\n");
  }

  @Override
  public void within(Rectangle2D window, Runnable drawing) {
    svg.append("<svg overflow=\"hidden\"");
    place(window);
    svg.append(" viewBox=\"" + number(window.getX()) + " " + number(window.getY()));
    svg.append(" " + number(window.getWidth()) + " " + number(window.getHeight()) + "\">\n");
    drawing.run();
    svg.append("</svg>\n");
  }

  private void place(Rectangle2D place) {
    attribute("x", place.getX());
    attribute("y", place.getY());
    attribute("width", place.getWidth());
    attribute("height", place.getHeight());
  }

  private void attribute(String name, double value) {
    svg.append(' ').append(name).append("=\"").append(number(value)).append('"');
  }

  private static String paint(String name, int color) {
    int alpha = color >>> 24;
    String opacity = alpha == 255 ? "" : " " + name + "-opacity=\"" + number(alpha / 255.0) + "\"";
    return " " + name + "=\"#" + HexFormat.of().toHexDigits(color).substring(2) + "\"" + opacity;
  }

  private static String number(double value) {
    return BigDecimal.valueOf(Math.round(100 * value), 2).stripTrailingZeros().toPlainString();
  }
}
