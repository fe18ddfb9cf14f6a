package dev.mom.report.chart;

import dev.mom.report.text.Resources;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.fontbox.ttf.OTFParser;
import org.apache.fontbox.ttf.OpenTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/** The font that comes with Mom, so that a figure is the same on every machine. Thread-safe. */
final class Typeface {
  static final Typeface INTER = new Typeface();

  private final OpenTypeFont font;
  private final Map<Integer, Double> advances = new HashMap<>();

  private Typeface() {
    try {
      font =
          new OTFParser()
              .parse(new RandomAccessReadBuffer(Resources.bytes(Resources.INTER + "Regular.otf")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized double width(String text, double size) {
    return size
        * text.codePoints().mapToDouble(c -> advances.computeIfAbsent(c, this::advance)).sum();
  }

  /** A character that the font lacks is likely to be East Asian, and so a full em wide. */
  private double advance(int character) {
    try {
      int glyph = font.getUnicodeCmapLookup().getGlyphId(character);
      return glyph == 0 ? 1 : (double) font.getAdvanceWidth(glyph) / font.getUnitsPerEm();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text on one line, and with its middle left out if it is wider than the room. */
  String fitted(String text, double size, double room) {
    int[] all = text.codePoints().map(c -> Character.isISOControl(c) ? ' ' : c).toArray();
    String shown = new String(all, 0, all.length);
    for (int kept = Math.min(all.length / 2, (int) room);
        kept > 0 && width(shown, size) > room;
        kept--) {
      shown = new String(all, 0, kept) + "…" + new String(all, all.length - kept + 1, kept - 1);
    }
    return shown;
  }

  /** The letters' outlines, from the origin along the baseline, with y growing downward. */
  synchronized Shape outline(String text, double size) {
    Path2D letters = new Path2D.Double();
    double x = 0;
    try {
      double scale = size / font.getUnitsPerEm();
      for (int character : text.codePoints().toArray()) {
        int glyph = font.getUnicodeCmapLookup().getGlyphId(character);
        Shape letter = font.getCFF().getFont().getType2CharString(glyph).getPath();
        letters.append(
            letter.getPathIterator(new AffineTransform(scale, 0, 0, -scale, x, 0)), false);
        x += size * advance(character);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return letters;
  }
}
