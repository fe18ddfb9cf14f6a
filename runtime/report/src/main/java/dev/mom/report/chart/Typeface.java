package dev.mom.report.chart;

import dev.mom.report.text.Resources;
import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/**
 * The font that comes with Mom, so that a figure is the same on every machine. DejaVu Sans has the
 * signs of mathematics. Lengths are in ems, with y growing downward. Thread-safe.
 */
final class Typeface {
  static final String FILE = "/net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf";
  static final Typeface SANS = new Typeface();

  /** A character's advance and outline. One that the font lacks is drawn as its code in a box. */
  record Glyph(boolean present, double advance, Shape outline, Rectangle2D bounds) {}

  private final TrueTypeFont font;
  private final Map<Integer, Glyph> glyphs = new HashMap<>();

  private Typeface() {
    try {
      font = new TTFParser().parse(new RandomAccessReadBuffer(Resources.bytes(FILE)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized Glyph glyph(int character) {
    return glyphs.computeIfAbsent(character, this::read);
  }

  private Glyph read(int character) {
    try {
      int id = font.getUnicodeCmapLookup().getGlyphId(character);
      if (id == 0) {
        // Such a character is likely to be East Asian, and so a full em wide in SVG.
        Shape box = boxedCode(character);
        return new Glyph(false, 1, box, box.getBounds2D());
      }
      double em = font.getUnitsPerEm();
      GlyphData data = font.getGlyph().getGlyph(id);
      Shape outline =
          AffineTransform.getScaleInstance(1 / em, -1 / em)
              .createTransformedShape(data == null ? new Path2D.Double() : data.getPath());
      return new Glyph(true, font.getAdvanceWidth(id) / em, outline, outline.getBounds2D());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A frame around two rows of hexadecimal digits. Empty boxes would make all names look alike. */
  private Shape boxedCode(int character) {
    Rectangle2D frame = new Rectangle2D.Double(0.05, -0.78, 0.9, 0.9);
    Path2D box = new Path2D.Double(new BasicStroke(0.04f).createStrokedShape(frame));
    String code = (Character.isBmpCodePoint(character) ? "%04X" : "%06X").formatted(character);
    int columns = code.length() / 2;
    double pitch = 0.76 / columns;
    for (int i = 0; i < code.length(); i++) {
      double x = 0.12 + pitch * (i % columns);
      double baseline = i < columns ? -0.37 : 0.03;
      AffineTransform place = new AffineTransform(1.4 * pitch, 0, 0, 0.44, x, baseline);
      box.append(read(code.charAt(i)).outline().getPathIterator(place), false);
    }
    return box;
  }
}
