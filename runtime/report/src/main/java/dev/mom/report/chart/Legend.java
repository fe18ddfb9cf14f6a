package dev.mom.report.chart;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Names with their swatches, in lines under a chart. */
final class Legend {
  /** Draws a sample about a point. */
  interface Swatch {
    Swatch NONE = (canvas, x, y) -> {};

    void draw(Canvas canvas, double x, double y);
  }

  record Entry(String name, Swatch swatch) {}

  /** Long enough to show each pattern of dashes. */
  static final double SWATCH = 28;

  /** Nobody could match more pens than this to their curves. */
  private static final int MOST_SERIES = 30;

  /** About a page of them. */
  private static final int MOST_REMARKS = 100;

  private static final double SIZE = 12;
  private static final double AFTER_SWATCH = 6;
  private static final double BETWEEN_ENTRIES = 16;
  private static final double BETWEEN_LINES = 3;

  private record Placed(Swatch swatch, Label label, double x, double y) {}

  private final List<Placed> placed = new ArrayList<>();
  private double width;
  private double height;

  /**
   * Lays out the entries.
   *
   * @param notes what other symbols mean, which is shown however many series there are
   * @param remarks sentences on what the chart could not show
   */
  Legend(List<Entry> series, List<Entry> notes, List<String> remarks, double room) {
    List<Entry> entries = new ArrayList<>(few(series, MOST_SERIES));
    entries.addAll(notes);
    entries.addAll(
        few(remarks.stream().map(text -> new Entry(text, Swatch.NONE)).toList(), MOST_REMARKS));
    Iterator<String> names = Label.distinct(entries.stream().map(Entry::name).toList()).iterator();
    double x = 0;
    double y = 0;
    boolean afterSwatch = false;
    for (Entry entry : entries) {
      double indent = entry.swatch() == Swatch.NONE ? 0 : SWATCH + AFTER_SWATCH;
      Label label = new Label(names.next(), SIZE, room - indent);
      if (x > 0 && (x + indent + label.width() > room || (indent == 0 && afterSwatch))) {
        x = 0;
        y = height;
      }
      afterSwatch = indent > 0;
      placed.add(new Placed(entry.swatch(), label, x + indent, y));
      x += indent + label.width();
      width = Math.max(width, x);
      height = Math.max(height, y + label.height() + BETWEEN_LINES);
      x += BETWEEN_ENTRIES;
    }
  }

  private static List<Entry> few(List<Entry> all, int most) {
    List<Entry> shown = new ArrayList<>(all.stream().limit(most).toList());
    if (all.size() > most) {
      shown.add(new Entry("and " + (all.size() - most) + " more", Swatch.NONE));
    }
    return shown;
  }

  double width() {
    return width;
  }

  double height() {
    return height;
  }

  void draw(Canvas canvas, double left, double top) {
    for (Placed item : placed) {
      double x = left + item.x();
      double y = top + item.y();
      item.swatch().draw(canvas, x - AFTER_SWATCH - SWATCH / 2, y + SIZE * Label.LEADING / 2);
      item.label().draw(canvas, x, y, Palette.INK, 0, 0);
    }
  }
}
