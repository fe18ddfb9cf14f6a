package dev.mom.figure;

import java.nio.DoubleBuffer;

/**
 * Something that a figure draws. Buffers are read by position, from 0 to their limit, and may hold
 * infinities and NaN. A colour is a number from 0, which the renderer's palette gives a meaning.
 */
public sealed interface Mark {
  /** The colour of what is only there for reference. */
  int NEUTRAL = -1;

  /** How a series is drawn. */
  enum Style {
    LINE,
    DASHED,
    POINTS,
    LINE_AND_POINTS
  }

  /** Points in order. The legend lists it if it has a name, even if it has no points. */
  record Series(String name, int color, Style style, DoubleBuffer x, DoubleBuffer y)
      implements Mark {}

  /** The area between two curves. */
  record Band(int color, DoubleBuffer x, DoubleBuffer low, DoubleBuffer high) implements Mark {}

  /** A line across the whole figure. */
  record Rule(String name, int color, boolean vertical, double at) implements Mark {}

  /** One point with its name beside it. */
  record Pin(String name, int color, double x, double y) implements Mark {}

  /**
   * A cell in each value's colour.
   *
   * @param infinite what the legend calls a cell of positive infinity
   */
  record Heat(Axis colors, Grid grid, String infinite) implements Mark {}

  /** Scattered points, each in its value's colour. */
  record Shades(Axis colors, DoubleBuffer x, DoubleBuffer y, DoubleBuffer values) implements Mark {}

  /** Level curves. */
  record Contours(Grid grid) implements Mark {}

  /** Values at each pair of rising, finite coordinates, with x changing fastest. */
  record Grid(DoubleBuffer x, DoubleBuffer y, DoubleBuffer values) {
    public double at(int column, int row) {
      return values.get(row * x.limit() + column);
    }
  }
}
