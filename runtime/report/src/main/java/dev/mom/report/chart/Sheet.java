package dev.mom.report.chart;

import dev.mom.figure.Drawing;
import dev.mom.figure.Figure;
import dev.mom.figure.Panels;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;

/** A drawing's charts in their grid, laid out once and written the same way in every format. */
public final class Sheet {
  /** The width of a single figure in pixels, of which an inch has 96. */
  private static final double SCREEN_WIDTH = 640;

  private static final double POINTS_A_SCREEN_PIXEL = 0.75;

  /** This makes an axis' label 8 points high and its ticks 7, as journals ask. */
  private static final double POINTS_A_PAPER_PIXEL = 8.0 / 13;

  /** What is left of a phone's screen inside a page's margins. */
  private static final double PHONE_WIDTH = 320;

  /** A chart gives up at most this share of its width to line up with the others. */
  private static final double MOST_INDENT = 0.12;

  private final Sketch sketch = new Sketch(new Rectangle2D.Double(), false);
  private final String description;
  private final double width;
  private final double pointsAPixel;
  private double height;

  /** Lays a drawing out at its own size. Long work runs {@code poll} often. */
  public static Sheet of(Drawing drawing, Runnable poll) {
    if (drawing instanceof Panels panels) {
      double width = panels.width() / POINTS_A_PAPER_PIXEL;
      return new Sheet(drawing, panels.columns(), width, POINTS_A_PAPER_PIXEL, poll);
    }
    return new Sheet(drawing, 1, SCREEN_WIDTH, POINTS_A_SCREEN_PIXEL, poll);
  }

  /** Lays a drawing out in one narrow column, so that its text stays legible on a phone. */
  public static Sheet forPhone(Drawing drawing, Runnable poll) {
    return new Sheet(drawing, 1, PHONE_WIDTH, POINTS_A_SCREEN_PIXEL, poll);
  }

  private Sheet(Drawing drawing, int columns, double width, double pointsAPixel, Runnable poll) {
    this.description = drawing.description();
    this.width = width;
    this.pointsAPixel = pointsAPixel;
    List<Figure> figures =
        drawing instanceof Panels panels ? panels.figures() : List.of((Figure) drawing);
    double each = width / columns;
    List<Chart> charts =
        IntStream.range(0, figures.size())
            .mapToObj(i -> new Chart(figures.get(i), letter(i, figures.size()), each, poll))
            .toList();
    // The plot areas line up in each row and in each column.
    double[] lefts = new double[columns];
    for (int i = 0; i < charts.size(); i++) {
      lefts[i % columns] = Math.max(lefts[i % columns], charts.get(i).left);
    }
    for (int first = 0; first < charts.size(); first += columns) {
      List<Chart> row = charts.subList(first, Math.min(charts.size(), first + columns));
      double y = height;
      double top = y + row.stream().mapToDouble(chart -> chart.top).max().orElseThrow();
      for (int column = 0; column < row.size(); column++) {
        double x = column * each;
        Chart chart = row.get(column);
        double left = lefts[column] - chart.left <= MOST_INDENT * each ? lefts[column] : chart.left;
        height = Math.max(height, y + chart.draw(sketch, x, y, x + left, top));
      }
    }
  }

  private static String letter(int index, int count) {
    return count == 1 ? "" : "(" + (char) ('a' + index) + ")";
  }

  /** The width in the layout's pixels. */
  public double width() {
    return width;
  }

  public String svg() {
    double scale = pointsAPixel / POINTS_A_SCREEN_PIXEL;
    return drawn(new SvgCanvas(width, height, scale, description)).finish();
  }

  public byte[] png() {
    return drawn(new PixelCanvas(width, height)).finish(pointsAPixel);
  }

  public byte[] pdf() {
    return PdfCanvas.write(width, height, pointsAPixel, description, this::drawn);
  }

  <C extends Canvas> C drawn(C canvas) {
    canvas.fill(new Rectangle2D.Double(0, 0, width, height), Palette.PAPER);
    sketch.drawOn(canvas);
    return canvas;
  }
}
