package dev.mom.report.chart;

import dev.mom.report.text.Resources;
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

  /** A character's advance and outline. One that the font lacks is drawn as a box. */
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
      double em = font.getUnitsPerEm();
      GlyphData data = font.getGlyph().getGlyph(id);
      Shape outline =
          AffineTransform.getScaleInstance(1 / em, -1 / em)
              .createTransformedShape(data == null ? new Path2D.Double() : data.getPath());
      // A character that the font lacks is likely to be East Asian, and so a full em wide in SVG.
      double advance = id == 0 ? 1 : font.getAdvanceWidth(id) / em;
      return new Glyph(id != 0, advance, outline, outline.getBounds2D());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
