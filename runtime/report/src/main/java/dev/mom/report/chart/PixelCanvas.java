package dev.mom.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints with Java 2D. Text is drawn as outlines, which needs no font on the machine. */
final class PixelCanvas implements Canvas {
  /** Dots for each of a chart's pixels: 300 to the inch across a page's text. */
  static final int DENSITY = 3;

  private final BufferedImage image;
  private final Graphics2D graphics;

  PixelCanvas(int width, int height) {
    image = new BufferedImage(DENSITY * width, DENSITY * height, BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.scale(DENSITY, DENSITY);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
  }

  byte[] finish() {
    graphics.dispose();
    return encoded(image);
  }

  static byte[] encoded(BufferedImage image) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public void stroke(Shape shape, Pen pen) {
    float[] dashes = pen.dash() > 0 ? new float[] {(float) pen.dash(), (float) pen.gap()} : null;
    graphics.setStroke(
        new BasicStroke(
            (float) pen.width(), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    graphics.setColor(new Color(pen.color(), true));
    graphics.draw(shape);
  }

  @Override
  public void fill(Shape shape, int color) {
    graphics.setColor(new Color(color, true));
    graphics.fill(shape);
  }

  @Override
  public void text(String text, double x, double baseline, Lettering lettering) {
    AffineTransform place = AffineTransform.getTranslateInstance(x, baseline);
    place.rotate(Math.toRadians(lettering.degrees()));
    place.translate(-lettering.anchor() * Typeface.INTER.width(text, lettering.size()), 0);
    Shape letters = place.createTransformedShape(Typeface.INTER.outline(text, lettering.size()));
    fill(letters, lettering.color());
  }

  @Override
  public void image(BufferedImage picture, Rectangle2D place) {
    AffineTransform fit = AffineTransform.getTranslateInstance(place.getX(), place.getY());
    fit.scale(place.getWidth() / picture.getWidth(), place.getHeight() / picture.getHeight());
    graphics.drawImage(picture, fit, null);
  }

  @Override
  public void within(Rectangle2D window, Runnable drawing) {
    graphics.setClip(window);
    drawing.run();
    graphics.setClip(null);
  }
}
