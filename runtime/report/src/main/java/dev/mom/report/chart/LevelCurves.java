package dev.mom.report.chart;

import dev.mom.figure.Mark;
import java.awt.geom.Path2D;
import java.util.stream.IntStream;

/** Draws a grid's contours, by marching squares. */
final class LevelCurves {
  private static final int LEVELS = 12;

  /** The corners of a cell, in order around it. */
  private static final int[] RIGHT = {0, 1, 1, 0};

  private static final int[] UP = {0, 0, 1, 1};

  private LevelCurves() {}

  static void draw(Canvas canvas, PlotArea frame, Mark.Grid grid) {
    double[] sorted =
        IntStream.range(0, grid.values().limit())
            .mapToDouble(grid.values()::get)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    Path2D curves = new Path2D.Double();
    for (int i = 1; i <= LEVELS && sorted.length > 0; i++) {
      // Around a minimum, areas that grow as squares give evenly spaced rings.
      double share = i / (LEVELS + 0.5);
      double level = sorted[(int) (share * share * sorted.length)];
      for (int row = 0; row + 1 < grid.y().limit(); row++) {
        for (int column = 0; column + 1 < grid.x().limit(); column++) {
          cross(curves, frame, grid, column, row, level);
        }
      }
    }
    canvas.stroke(curves, new Canvas.Pen(Palette.CONTOUR, 0.8));
  }

  /** Joins, in pairs, the points where a level crosses a cell's sides. */
  private static void cross(
      Path2D curves, PlotArea frame, Mark.Grid grid, int column, int row, double level) {
    boolean begun = false;
    for (int from = 0; from < 4; from++) {
      int to = (from + 1) % 4;
      double here = grid.at(column + RIGHT[from], row + UP[from]);
      double there = grid.at(column + RIGHT[to], row + UP[to]);
      if ((here < level) == (there < level)) {
        continue;
      }
      double share = (level - here) / (there - here);
      double x =
          frame.x(
              (1 - share) * grid.x().get(column + RIGHT[from])
                  + share * grid.x().get(column + RIGHT[to]));
      double y =
          frame.y((1 - share) * grid.y().get(row + UP[from]) + share * grid.y().get(row + UP[to]));
      if (!Double.isFinite(x + y)) {
        return;
      } else if (begun) {
        curves.lineTo(x, y);
      } else {
        curves.moveTo(x, y);
      }
      begun = !begun;
    }
  }
}
