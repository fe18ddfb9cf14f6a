package dev.mom.report.chart;

import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.report.chart.Legend.Entry;
import java.awt.geom.Rectangle2D;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What must be known of a figure's marks before any is drawn: the scales, and the legend. */
final class ScalesAndLegend {
  private static final double MARGIN = 0.045;

  final Scale across;
  final Scale up;
  final @Nullable Scale colors;
  final List<Entry> series = new ArrayList<>();
  final EdgeArrows arrows = new EdgeArrows();

  private final Map<String, Legend.Swatch> notes = new LinkedHashMap<>();
  private long undrawn;

  ScalesAndLegend(Figure figure, Runnable poll) {
    Scale.Extent x = new Scale.Extent(figure.x());
    Scale.Extent y = new Scale.Extent(figure.y());
    Scale.Extent shades = null;
    double margin = MARGIN;
    for (Mark mark : figure.marks()) {
      poll.run();
      if (mark instanceof Mark.Series points) {
        x.add(points.x());
        y.add(points.y());
      } else if (mark instanceof Mark.Band band) {
        y.add(band.high());
        y.add(band.low());
      } else if (mark instanceof Mark.Rule rule) {
        (rule.vertical() ? x : y).add(rule.at());
      } else if (mark instanceof Mark.Pin pin && margin > 0) {
        x.add(pin.x());
        y.add(pin.y());
      } else if (mark instanceof Mark.Shades points) {
        x.add(points.x());
        y.add(points.y());
        shades = new Scale.Extent(points.colors());
        shades.add(points.values());
      } else if (mark instanceof Mark.Heat heat) {
        x.add(HeatMap.edges(heat.grid().x(), figure.x()));
        y.add(HeatMap.edges(heat.grid().y(), figure.y()));
        shades = new Scale.Extent(heat.colors());
        shades.add(heat.grid().values());
        margin = 0;
      }
    }
    across = x.scale(margin);
    up = y.scale(margin);
    colors = shades == null ? null : shades.scale(0);
    for (Mark mark : figure.marks()) {
      poll.run();
      explain(mark);
    }
  }

  /** The legend's notes on values that cannot be drawn, so that none is dropped silently. */
  List<Entry> notes() {
    List<Entry> entries = new ArrayList<>();
    notes.forEach((name, swatch) -> entries.add(new Entry(name, swatch)));
    if (undrawn > 0) {
      String count = undrawn == 1 ? "1 point has" : undrawn + " points have";
      entries.add(new Entry(count + " no place on these axes", Legend.Swatch.NONE));
    }
    return entries;
  }

  private void explain(Mark mark) {
    if (mark instanceof Mark.Series points) {
      if (!points.name().isEmpty()) {
        series.add(new Entry(points.name(), (canvas, x, y) -> Curves.swatch(canvas, points, x, y)));
      }
      for (int i = 0; i < points.x().limit(); i++) {
        explainPoint(mark, points.x().get(i), points.y().get(i));
      }
    } else if (mark instanceof Mark.Band) {
      notes.put("5% to 95% of the paths", patch(Palette.faded(Palette.MUTED)));
    } else if (mark instanceof Mark.Pin pin && Double.isFinite(across.share(pin.x()))) {
      explainInfinite(mark, up.share(pin.y()));
    } else if (mark instanceof Mark.Shades points) {
      for (int i = 0; i < points.x().limit(); i++) {
        boolean placed =
            Double.isFinite(across.share(points.x().get(i)) + up.share(points.y().get(i)));
        undrawn += placed && !Double.isNaN(points.values().get(i)) ? 0 : 1;
      }
      explainColors(points.values(), "infinite");
    } else if (mark instanceof Mark.Heat heat) {
      Mark.Grid grid = heat.grid();
      undrawn += grid.values().limit() - placed(grid.x(), across) * placed(grid.y(), up);
      explainColors(grid.values(), heat.infinite());
    }
  }

  private static long placed(DoubleBuffer values, Scale scale) {
    return IntStream.range(0, values.limit())
        .filter(i -> Double.isFinite(scale.share(values.get(i))))
        .count();
  }

  private void explainPoint(Mark mark, double x, double y) {
    double share = up.share(y);
    if (!Double.isFinite(across.share(x)) || Double.isNaN(share)) {
      undrawn++;
    } else {
      explainInfinite(mark, share);
    }
  }

  private void explainInfinite(Mark mark, double share) {
    if (Double.isInfinite(share)) {
      arrows.add(mark, share > 0);
      notes.putIfAbsent(
          share > 0 ? "infinite" : beneath(up),
          (canvas, atX, atY) -> canvas.fill(EdgeArrows.shape(atX, atY, share > 0), Palette.MUTED));
    }
  }

  private void explainColors(DoubleBuffer values, String infinite) {
    for (int i = 0; colors != null && i < values.limit(); i++) {
      double share = colors.share(values.get(i));
      if (Double.isInfinite(share)) {
        notes.putIfAbsent(share > 0 ? infinite : beneath(colors), patch(Palette.shade(share)));
      }
    }
  }

  private static String beneath(Scale scale) {
    return scale.isLog() ? "zero or less" : "minus infinity";
  }

  private static Legend.Swatch patch(int color) {
    return (canvas, x, y) -> canvas.fill(new Rectangle2D.Double(x - 9, y - 6, 18, 12), color);
  }
}
