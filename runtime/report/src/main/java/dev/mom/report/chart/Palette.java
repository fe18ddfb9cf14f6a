package dev.mom.report.chart;

import dev.mom.figure.Mark;
import dev.mom.report.chart.Canvas.Pen;
import java.util.List;

/** Colours that readers with any common colour blindness can tell apart. */
final class Palette {
  static final int PAPER = 0xFFFFFFFF;
  static final int VEIL = 0xD9FFFFFF;
  static final int INK = 0xFF1C1F24;
  static final int MUTED = 0xFF555B64;
  static final int GUIDE = 0xFF8B919A;
  static final int CONTOUR = 0xFFC9CED6;
  static final int GRID = 0xFFECEEF1;

  /** For values above and below all that a colour scale can show. */
  static final int BEYOND = 0xFFDADDE2;

  static final int BENEATH = 0xFFE8B4A0;

  /** The colours of Okabe and Ito, without their yellow, which is faint on white. */
  private static final int[] SERIES = {
    0xFF0072B2, 0xFFD55E00, 0xFF009E73, 0xFFCC79A7, 0xFFE69F00, 0xFF56B4E9, 0xFF222222
  };

  /** Viridis, at even steps. */
  private static final int[] RAMP = {
    0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725
  };

  private static final double LINE_WIDTH = 1.75;

  /**
   * Each time those colours run out, solid and dashed series take the next two of these patterns.
   */
  private static final List<List<Double>> DASHES =
      List.of(
          List.of(),
          List.of(4.0, 4.5),
          List.of(11.0, 4.0),
          List.of(0.1, 4.0),
          List.of(7.0, 4.0, 0.1, 4.0),
          List.of(3.0, 3.5, 0.1, 3.5, 0.1, 3.5));

  /** Turning by this angle again and again never comes back to the same hue. */
  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

  private Palette() {}

  static int color(int number) {
    if (number < SERIES.length) {
      return number == Mark.NEUTRAL ? GUIDE : SERIES[number];
    }
    int color = 0xFF;
    for (int channel = 0; channel < 3; channel++) {
      double angle = number * GOLDEN_ANGLE + channel * 2 * Math.PI / 3;
      color = (color << 8) | (int) (105 + 85 * StrictMath.cos(angle));
    }
    return color;
  }

  /**
   * How many times the first seven colours ran out before this series: 0, 1 or 2. Dashes and
   * markers show it.
   */
  static int cycle(int number) {
    return Math.max(0, number) / SERIES.length % 3;
  }

  static Pen pen(Mark.Series series) {
    int color = color(series.color());
    boolean thin = series.color() == Mark.NEUTRAL || series.style() == Mark.Style.LINE_AND_POINTS;
    double width = thin ? 1.1 : LINE_WIDTH;
    int dashed = series.style() == Mark.Style.DASHED ? 1 : 0;
    return new Pen(color, width, DASHES.get(2 * cycle(series.color()) + dashed));
  }

  static int faded(int color) {
    return (color & 0xFFFFFF) | 0x2E000000;
  }

  /** The colour at a share of the way along a colour scale, as {@link Scale#share} gives it. */
  static int shade(double share) {
    if (!Double.isFinite(share)) {
      return Double.isNaN(share) ? PAPER : share > 0 ? BEYOND : BENEATH;
    }
    double at = Math.max(0, Math.min(1, share)) * (RAMP.length - 1);
    int stop = Math.min((int) at, RAMP.length - 2);
    int color = 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = (RAMP[stop] >> shift) & 0xFF;
      int to = (RAMP[stop + 1] >> shift) & 0xFF;
      color |= (int) Math.round(from + (at - stop) * (to - from)) << shift;
    }
    return color;
  }
}
