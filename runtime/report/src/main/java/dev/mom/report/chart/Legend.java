package dev.mom.report.chart;

import dev.mom.report.chart.Canvas.Lettering;
import java.util.ArrayList;
import java.util.List;

/** Names with their swatches, in lines under a chart. */
final class Legend {
  /** Draws a sample about a point. */
  interface Swatch {
    void draw(Canvas canvas, double x, double y);
  }

  record Entry(String name, Swatch swatch) {}

  static final double SWATCH = 22;

  private static final int MOST_ENTRIES = 30;
  private static final double SIZE = 12;
  private static final double LINE = 19;

  private record Placed(Entry entry, double x, int line) {}

  private final List<Placed> placed = new ArrayList<>();

  /**
   * Lays out the entries.
   *
   * @param notes what other symbols mean, which is shown however many series there are
   */
  Legend(List<Entry> series, List<Entry> notes, double width) {
    List<Entry> entries = new ArrayList<>(series.stream().limit(MOST_ENTRIES).toList());
    if (series.size() > MOST_ENTRIES) {
      entries.add(
          new Entry("and " + (series.size() - MOST_ENTRIES) + " more", (canvas, x, y) -> {}));
    }
    entries.addAll(notes);
    double x = 0;
    int line = 0;
    for (Entry entry : entries) {
      String name = Typeface.INTER.fitted(entry.name(), SIZE, width - SWATCH - 6);
      double length = SWATCH + 6 + Typeface.INTER.width(name, SIZE);
      if (x > 0 && x + length > width) {
        x = 0;
        line++;
      }
      placed.add(new Placed(new Entry(name, entry.swatch()), x, line));
      x += length + 18;
    }
  }

  double height() {
    return placed.isEmpty() ? 0 : LINE * (placed.get(placed.size() - 1).line() + 1) + 8;
  }

  void draw(Canvas canvas, double left, double top) {
    for (Placed item : placed) {
      double x = left + item.x();
      double y = top + LINE * (item.line() + 0.5);
      item.entry().swatch().draw(canvas, x + SWATCH / 2, y);
      canvas.text(item.entry().name(), x + SWATCH + 6, y + 4, new Lettering(SIZE, Palette.INK, 0));
    }
  }
}
