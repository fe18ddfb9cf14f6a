package dev.mom.report.chart;

import dev.mom.report.text.Resources;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.state.PDExtendedGraphicsState;
import org.apache.pdfbox.util.Matrix;

/**
 * Writes one page of PDF with PDFBox. Text stays text, and the glyphs that it uses are embedded.
 */
final class PdfCanvas implements Canvas {
  /** PDF's number for round ends and joins. */
  private static final int ROUND = 1;

  private interface Writing {
    void run() throws IOException;
  }

  private final PDDocument document;
  private final PDPageContentStream page;
  private final PDFont font;

  private PdfCanvas(PDDocument document, PDPageContentStream page) throws IOException {
    this.document = document;
    this.page = page;
    font = PDType0Font.load(document, new ByteArrayInputStream(Resources.bytes(Typeface.FILE)));
  }

  static byte[] write(
      double width, double height, double pointsAPixel, String title, Consumer<Canvas> drawing) {
    float scale = (float) pointsAPixel;
    PDPage sheet = new PDPage(new PDRectangle((float) width * scale, (float) height * scale));
    try (PDDocument document = new PDDocument()) {
      document.addPage(sheet);
      document.getDocumentInformation().setTitle(title);
      // The id would otherwise come from the clock, and one script should give the same bytes.
      document.setDocumentId((long) title.hashCode());
      try (PDPageContentStream page = new PDPageContentStream(document, sheet)) {
        page.transform(new Matrix(scale, 0, 0, -scale, 0, (float) height * scale));
        page.setLineCapStyle(ROUND);
        page.setLineJoinStyle(ROUND);
        drawing.accept(new PdfCanvas(document, page));
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      // Object streams would need PDF 1.6, which pdfLaTeX warns of.
      document.save(bytes, CompressParameters.NO_COMPRESSION);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes something in a colour, and leaves the page's settings as they were. */
  private void paint(int color, Writing writing) {
    try {
      page.saveGraphicsState();
      page.setStrokingColor(channel(color, 16), channel(color, 8), channel(color, 0));
      page.setNonStrokingColor(channel(color, 16), channel(color, 8), channel(color, 0));
      if (channel(color, 24) < 1) {
        PDExtendedGraphicsState translucent = new PDExtendedGraphicsState();
        translucent.setNonStrokingAlphaConstant(channel(color, 24));
        page.setGraphicsStateParameters(translucent);
      }
      writing.run();
      page.restoreGraphicsState();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static float channel(int color, int shift) {
    return ((color >> shift) & 0xFF) / 255f;
  }

  private void outline(Shape shape) throws IOException {
    float[] point = new float[6];
    for (PathIterator step = shape.getPathIterator(null, FLATNESS); !step.isDone(); step.next()) {
      switch (step.currentSegment(point)) {
        case PathIterator.SEG_MOVETO -> page.moveTo(point[0], point[1]);
        case PathIterator.SEG_LINETO -> page.lineTo(point[0], point[1]);
        default -> page.closePath();
      }
    }
  }

  @Override
  public void stroke(Shape shape, Pen pen) {
    paint(
        pen.color(),
        () -> {
          page.setLineWidth((float) pen.width());
          page.setLineDashPattern(pen.dashLengths(), 0);
          outline(shape);
          page.stroke();
        });
  }

  @Override
  public void fill(Shape shape, int color) {
    paint(
        color,
        () -> {
          outline(shape);
          page.fill();
        });
  }

  @Override
  public void text(TextLine line, double x, double baseline, Lettering lettering) {
    paint(
        lettering.color(),
        () -> {
          Path2D lacking = new Path2D.Double();
          page.beginText();
          page.setFont(font, 1);
          for (TextLine.Placed placed : line.placed()) {
            AffineTransform place = lettering.transform(line, placed, x, baseline);
            TextLine.Letter letter = placed.letter();
            if (letter.glyph().present()) {
              place.scale(1, -1);
              page.setTextMatrix(new Matrix(place));
              page.showText(Character.toString(letter.character()));
            } else {
              lacking.append(letter.glyph().outline().getPathIterator(place), false);
            }
          }
          page.endText();
          if (lacking.getCurrentPoint() != null) {
            outline(lacking);
            page.fill();
          }
        });
  }

  @Override
  public void image(BufferedImage image, Rectangle2D place) {
    AffineTransform fit =
        new AffineTransform(
            place.getWidth(), 0, 0, -place.getHeight(), place.getX(), place.getMaxY());
    paint(
        Palette.INK,
        () -> page.drawImage(LosslessFactory.createFromImage(document, image), new Matrix(fit)));
  }

  @Override
  public void within(Rectangle2D window, Runnable drawing) {
    paint(
        Palette.INK,
        () -> {
          outline(window);
          page.clip();
          drawing.run();
        });
  }
}
