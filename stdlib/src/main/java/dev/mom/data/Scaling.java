package dev.mom.data;

import dev.mom.work.Budget;
import java.util.Arrays;

/** For each column, a mean to subtract and a deviation to divide by. */
final class Scaling {
  /** Powers of two that bring each column near 1, so that no square overflows or vanishes. */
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

  /** To mean 0 and population variance 1. A constant column becomes exact zeros. */
  static Scaling standardizing(Preparation.Rows source, int rows, int columns, Budget budget) {
    Scaling scaling = new Scaling(columns);
    double[] values = new double[columns];
    double[] largest = new double[columns];
    for (int row = 0; row < rows; row++) {
      Preparation.pollAt(row, columns, budget);
      source.read(row, values);
      for (int at = 0; at < columns; at++) {
        largest[at] = Math.max(largest[at], Math.abs(values[at]));
      }
    }
    Arrays.setAll(scaling.units, at -> Math.scalb(1.0, -Math.getExponent(largest[at])));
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

  double apply(double value, int column) {
    return (value * units[column] - means[column]) / deviations[column];
  }

  double undo(double scaled, int column) {
    return (scaled * deviations[column] + means[column]) / units[column];
  }

  /** Writes a scaled row, and ones in what is left of the width. */
  void write(double[] values, double[] into, int start, int width) {
    for (int at = 0; at < means.length; at++) {
      into[start + at] = apply(values[at], at);
    }
    Arrays.fill(into, start + means.length, start + width, 1);
  }
}
