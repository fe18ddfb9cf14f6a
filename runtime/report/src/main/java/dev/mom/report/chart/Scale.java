package dev.mom.report.chart;

import dev.mom.figure.Axis;
import java.nio.DoubleBuffer;

/**
 * An axis whose two ends have been chosen. It computes in levels: a value's level is the value
 * itself on a linear axis, and its logarithm on a logarithmic one.
 */
final class Scale {

  /** Far enough outside the axis that a line keeps its direction, and near enough to rasterize. */
  private static final double FARTHEST_SHARE = 1e4;

  /** Gathers the range of the numbers that an axis can show. */
  static final class Extent {
    private final Axis axis;
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;

    Extent(Axis axis) {
      this.axis = axis;
    }

    void add(double value) {
      if (Double.isFinite(value) && (value > 0 || axis.scale() != Axis.Scale.LOG)) {
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
    }

    void add(DoubleBuffer values) {
      for (int i = 0; i < values.limit(); i++) {
        add(values.get(i));
      }
    }

    /** The scale, with a share of its length as a margin at each end that the axis leaves open. */
    Scale scale(double margin) {
      boolean openBelow = Double.isNaN(axis.low());
      boolean openAbove = Double.isNaN(axis.high());
      double low = openBelow ? (least > most ? 0 : level(axis, least)) : level(axis, axis.low());
      double high = openAbove ? (least > most ? 1 : level(axis, most)) : level(axis, axis.high());
      low = openBelow ? Math.min(low, high) : low;
      high = Math.max(low, high);
      double size = Math.max(Math.abs(low), Math.abs(high));
      double room = margin * high - margin * low;
      boolean point = high - low <= Math.max(1e-14 * size, 1e-300);
      if (point) {
        room = axis.scale() == Axis.Scale.LOG || size < 1e-300 ? 1 : size / 10;
      } else if (!axis.categories().isEmpty() && margin > 0) {
        room = 0.5;
      }
      boolean bothFixed = !openBelow && !openAbove;
      return new Scale(
          axis,
          openBelow || (point && bothFixed) ? low - room : low,
          openAbove || (point && bothFixed) ? high + room : high);
    }
  }

  final Axis axis;
  final double low;
  final double high;

  private Scale(Axis axis, double low, double high) {
    this.axis = axis;
    this.low = Math.max(low, -Double.MAX_VALUE);
    this.high = Math.min(high, Double.MAX_VALUE);
  }

  boolean isLog() {
    return axis.scale() == Axis.Scale.LOG;
  }

  /** Half the length in levels, which cannot overflow. */
  double radius() {
    return high / 2 - low / 2;
  }

  Scale widened(double factor) {
    double more = (factor - 1) * radius();
    return new Scale(axis, low - more, high + more);
  }

  /** This scale with shares of its length kept free, at those ends that the axis leaves open. */
  Scale padded(double below, double above) {
    double stretch = 2 / (1 - below - above);
    return new Scale(
        axis,
        Double.isNaN(axis.low()) ? low - below * stretch * radius() : low,
        Double.isNaN(axis.high()) ? high + above * stretch * radius() : high);
  }

  double level(double value) {
    return level(axis, value);
  }

  /** On a logarithmic axis, a negative number lies with 0 at minus infinity. */
  private static double level(Axis axis, double value) {
    return axis.scale() == Axis.Scale.LOG ? StrictMath.log10(Math.max(value, 0)) : value;
  }

  /** How far along a value lies: 0 and 1 at the ends, and infinite or NaN if it has no place. */
  double share(double value) {
    return shareOfLevel(level(value));
  }

  double shareOfLevel(double level) {
    double share = (level / 2 - low / 2) / radius();
    return Double.isFinite(level)
        ? Math.max(-FARTHEST_SHARE, Math.min(FARTHEST_SHARE, share))
        : level;
  }
}
