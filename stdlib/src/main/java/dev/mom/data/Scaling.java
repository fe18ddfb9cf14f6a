package dev.mom.data;

import dev.mom.work.Budget;
import java.util.Arrays;

/** For each column, a mean to subtract and a deviation to divide by. */
final class Scaling {
  /** A column whose values lie closer than this many ulps differs only by rounding. */
  private static final int ROUNDING_ULPS = 8;

  /**
   * Powers of two that bring each column near 1, so that no square overflows or vanishes. A
   * constant column has 0.
   */
  private final double[] units;

  private final double[] means;
  private final double[] deviations;

  /** Changes nothing. */
  Scaling(int columns) {
    units = new double[columns];
    means = new double[columns];
    deviations = new double[columns];
    Arrays.fill(units, 1);
    Arrays.fill(deviations, 1);
  }

  /**
   * To mean 0 and population variance 1. A column that is constant to rounding becomes exact zeros.
   */
  static Scaling standardizing(Preparation.Rows source, int rows, int columns, Budget budget) {
    Scaling scaling = new Scaling(columns);
    double[] values = new double[columns];
    double[] lowest = new double[columns];
    source.read(0, lowest);
    double[] highest = lowest.clone();
    for (int row = 0; row < rows; row++) {
      Preparation.pollAt(row, columns, budget);
      source.read(row, values);
      for (int at = 0; at < columns; at++) {
        lowest[at] = Math.min(lowest[at], values[at]);
        highest[at] = Math.max(highest[at], values[at]);
      }
    }
    for (int at = 0; at < columns; at++) {
      double largest = Math.max(-lowest[at], highest[at]);
      boolean constant = highest[at] - lowest[at] < ROUNDING_ULPS * Math.ulp(largest);
      scaling.units[at] = constant ? 0 : Math.scalb(1.0, -Math.getExponent(largest));
    }
    // Welford's update, in which equal values leave no rounding error.
    double[] squares = new double[columns];
    for (int row = 0; row < rows; row++) {
      Preparation.pollAt(row, columns, budget);
      source.read(row, values);
      double share = 1.0 / (row + 1);
      for (int at = 0; at < columns; at++) {
        double value = values[at] * scaling.units[at];
        double step = value - scaling.means[at];
        scaling.means[at] += step * share;
        squares[at] += step * (value - scaling.means[at]);
      }
    }
    Arrays.setAll(scaling.deviations, at -> squares[at] > 0 ? Math.sqrt(squares[at] / rows) : 1);
    return scaling;
  }

  private double apply(double value, int column) {
    return units[column] == 0 ? 0 : (value * units[column] - means[column]) / deviations[column];
  }

  /** Writes a scaled row, and ones in what is left of the width. */
  void write(double[] values, double[] into, int start, int width) {
    for (int at = 0; at < means.length; at++) {
      into[start + at] = apply(values[at], at);
    }
    Arrays.fill(into, start + means.length, start + width, 1);
  }
}
