package dev.mom.report.chart;

import dev.mom.writing.Markup;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** Writes SVG with no ids or styles, so that many figures can share a page. Text stays text. */
final class SvgCanvas implements Canvas {
  private final StringBuilder svg = new StringBuilder();

  /** The picture is shown at {@code scale} times the size that it is drawn at. */
  SvgCanvas(double width, double height, double scale, String description) {
    svg.append(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    attribute("width", scale * width);
    attribute("height", scale * height);
    svg.append(" viewBox=\"0 0 " + number(width) + " " + number(height) + "\" role=\"img\"");
    // These classes keep Jupyter from reading text between dollar signs as TeX.
    svg.append(" class=\"tex2jax_ignore mathjax_ignore\" fill=\"none\"");
    svg.append(" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
    // Verdana, which Windows and macOS have, is as wide as the font that text was measured with.
    svg.append(" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n");
    svg.append("<title>").append(Markup.escaped(description)).append("</title>\n");
  }

  String finish() {
    return svg + "</svg>\n";
  }

  @Override
  public void stroke(Shape shape, Pen pen) {
    svg.append("<path").append(paint("stroke", pen.color()));
    attribute("stroke-width", pen.width());
    if (!pen.dashes().isEmpty()) {
      List<String> lengths = pen.dashes().stream().map(SvgCanvas::number).toList();
      svg.append(" stroke-dasharray=\"" + String.join(" ", lengths) + "\"");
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
    for (PathIterator step = shape.getPathIterator(null, FLATNESS); !step.isDone(); step.next()) {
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
  public void text(TextLine line, double x, double baseline, Lettering lettering) {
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
    svg.append('>');
    letters(line.letters(), lettering.size());
    svg.append("</text>\n");
  }

  /** Each change of script starts a span, which moves the baseline from where the last left it. */
  private void letters(List<TextLine.Letter> letters, double size) {
    double drop = 0;
    for (int at = 0; at < letters.size(); ) {
      TextLine.Script script = letters.get(at).script();
      StringBuilder run = new StringBuilder();
      for (; at < letters.size() && letters.get(at).script() == script; at++) {
        run.appendCodePoint(letters.get(at).character());
      }
      if (script.drop == drop) {
        svg.append(Markup.escaped(run.toString()));
      } else {
        svg.append("<tspan");
        attribute("dy", size * (script.drop - drop));
        attribute("font-size", size * script.size);
        svg.append('>').append(Markup.escaped(run.toString())).append("</tspan>");
      }
      drop = script.drop;
    }
  }

  @Override
  public void image(BufferedImage image, Rectangle2D place) {
    svg.append("<image preserveAspectRatio=\"none\"");
    place(place);
    svg.append(" xlink:href=\"data:image/png;base64,");
    svg.append(Base64.getEncoder().encodeToString(PixelCanvas.encoded(image, 0))).append("\"/>\n");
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
