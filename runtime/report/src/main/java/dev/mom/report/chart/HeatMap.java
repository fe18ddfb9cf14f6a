package dev.mom.report.chart;

import dev.mom.figure.Axis;
import dev.mom.figure.Mark;
import dev.mom.report.chart.Canvas.Pen;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Draws a grid of values as one picture, and the bar that explains its colours. */
final class HeatMap {
  private static final double BAR_GAP = 12;
  private static final double BAR_WIDTH = 12;

  /** From the plot area to the labels of the colour bar's ticks. */
  static final double BAR_ROOM = BAR_GAP + BAR_WIDTH + Axes.TICK_ROOM;

  private HeatMap() {}

  /** The borders of the cells: midway between neighbours, as the axis spaces them. */
  static DoubleBuffer edges(DoubleBuffer centres, Axis axis) {
    boolean log = axis.scale() == Axis.Scale.LOG;
    double[] levels =
        IntStream.range(0, centres.limit())
            .mapToDouble(centres::get)
            .filter(centre -> !log || centre > 0)
            .map(centre -> log ? StrictMath.log10(centre) : centre)
            .toArray();
    int count = levels.length;
    double[] edges = new double[count == 0 ? 0 : count + 1];
    for (int i = 1; i < count; i++) {
      edges[i] = levels[i - 1] / 2 + levels[i] / 2;
    }
    if (count > 0) {
      double alone = Math.max(0.5, Math.abs(levels[0]) / 10);
      edges[0] = levels[0] - (count == 1 ? alone : edges[1] - levels[0]);
      edges[count] =
          levels[count - 1] + (count == 1 ? alone : levels[count - 1] - edges[count - 1]);
    }
    return DoubleBuffer.wrap(
        Arrays.stream(edges).map(edge -> log ? StrictMath.pow(10, edge) : edge).toArray());
  }

  static void draw(Canvas canvas, PlotArea frame, Mark.Grid grid, Scale colors, Runnable poll) {
    Rectangle2D area = frame.area();
    int[] columns = cells(grid.x(), frame.across(), (int) (PixelCanvas.DENSITY * area.getWidth()));
    int[] rows = cells(grid.y(), frame.up(), (int) (PixelCanvas.DENSITY * area.getHeight()));
    BufferedImage image =
        new BufferedImage(columns.length, rows.length, BufferedImage.TYPE_INT_RGB);
    int[] line = new int[columns.length];
    for (int y = 0; y < rows.length; y++) {
      poll.run();
      int row = rows[y];
      if (y == 0 || row != rows[y - 1]) {
        Arrays.setAll(
            line,
            x ->
                row < 0 || columns[x] < 0
                    ? Palette.PAPER
                    : Palette.shade(colors.share(grid.at(columns[x], row))));
      }
      image.setRGB(0, rows.length - 1 - y, line.length, 1, line, 0, line.length);
    }
    canvas.image(image, area);
  }

  /** For each of so many dots along an axis, the cell that it lies in, or -1. */
  private static int[] cells(DoubleBuffer centres, Scale scale, int dots) {
    DoubleBuffer edges = edges(centres, scale.axis);
    int unplaced = centres.limit() + 1 - edges.limit();
    int[] cells = new int[dots];
    int passed = 0;
    for (int dot = 0; dot < dots; dot++) {
      while (passed < edges.limit() && scale.share(edges.get(passed)) <= (dot + 0.5) / dots) {
        passed++;
      }
      cells[dot] = passed == 0 || passed == edges.limit() ? -1 : unplaced + passed - 1;
    }
    return cells;
  }

  /** Draws the colour bar. It ends in an arrowhead if values above its top get its last colour. */
  static void drawBar(Canvas canvas, Rectangle2D area, Scale colors) {
    Rectangle2D bar =
        new Rectangle2D.Double(area.getMaxX() + BAR_GAP, area.getY(), BAR_WIDTH, area.getHeight());
    BufferedImage ramp = new BufferedImage(1, 256, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < ramp.getHeight(); y++) {
      ramp.setRGB(0, y, Palette.shade(1 - y / 255.0));
    }
    canvas.image(ramp, bar);
    if (!Double.isNaN(colors.axis.high())) {
      Path2D point = new Path2D.Double();
      point.moveTo(bar.getX(), bar.getY());
      point.lineTo(bar.getCenterX(), bar.getY() - 9);
      point.lineTo(bar.getMaxX(), bar.getY());
      canvas.fill(point, Palette.shade(1));
    }
    for (Ticks.Tick tick : Axes.upward(colors, bar.getHeight())) {
      double y = bar.getMaxY() - tick.share() * bar.getHeight();
      canvas.stroke(
          new Line2D.Double(bar.getMaxX(), y, bar.getMaxX() + 3, y), new Pen(Palette.MUTED, 0.8));
      Label label = new Label(tick.label(), Axes.TICK_SIZE, Double.POSITIVE_INFINITY);
      label.draw(canvas, area.getMaxX() + BAR_ROOM, y - label.height() / 2, Palette.MUTED, 0, 0);
    }
  }
}
