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
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints with Java 2D. Text is drawn as outlines, which needs no font on the machine. */
final class PixelCanvas implements Canvas {
  /** Dots for each of a chart's pixels: 300 to the inch across a page's text. */
  static final int DENSITY = 3;

  private static final double POINTS_A_METRE = 72 / 0.0254;

  private final BufferedImage image;
  private final Graphics2D graphics;

  PixelCanvas(double width, double height) {
    image =
        new BufferedImage(
            (int) (DENSITY * width), (int) (DENSITY * height), BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.scale(DENSITY, DENSITY);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
  }

  /** The file states its density, so that a word processor gives it the intended size. */
  byte[] finish(double pointsAPixel) {
    graphics.dispose();
    return encoded(image, DENSITY / pointsAPixel * POINTS_A_METRE);
  }

  /** A picture as a PNG file, with no size of its own if the density is 0. */
  static byte[] encoded(BufferedImage image, double dotsAMetre) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
      if (dotsAMetre > 0) {
        IIOMetadataNode density = new IIOMetadataNode("pHYs");
        density.setAttribute("pixelsPerUnitXAxis", Long.toString(Math.round(dotsAMetre)));
        density.setAttribute("pixelsPerUnitYAxis", Long.toString(Math.round(dotsAMetre)));
        density.setAttribute("unitSpecifier", "meter");
        IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(density);
        metadata.mergeTree(root.getNodeName(), root);
      }
      writer.setOutput(out);
      writer.write(new IIOImage(image, null, metadata));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public void stroke(Shape shape, Pen pen) {
    float[] dashes = pen.dashes().isEmpty() ? null : pen.dashLengths();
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
  public void text(TextLine line, double x, double baseline, Lettering lettering) {
    for (TextLine.Placed placed : line.placed()) {
      AffineTransform place = lettering.transform(line, placed, x, baseline);
      fill(place.createTransformedShape(placed.letter().glyph().outline()), lettering.color());
    }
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
