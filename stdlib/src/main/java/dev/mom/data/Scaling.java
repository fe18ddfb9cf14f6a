package dev.mom.data;

import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each column's mean and population standard deviation. A missing value counts as the mean of the
 * others.
 */
final class Scaling {
  /** A column whose values lie closer than this many ulps differs only by rounding. */
  private static final int ROUNDING_ULPS = 8;

  /** Powers of two that bring each column near 1, so that no square overflows or vanishes. */
  private final double[] units;

  /** In those units. A column that is constant to rounding has the deviation 0. */
  private final double[] means;

  private final double[] deviations;

  /** Reads only the stored entries, so that sparse data of any width stays cheap. */
  Scaling(RawFeatures numbers, Budget budget) {
    Matrix matrix = numbers.matrix();
    int columns = matrix.columns();
    double[] lowest = DataLimits.allocate(1, columns, budget);
    double[] highest = DataLimits.allocate(1, columns, budget);
    Arrays.fill(lowest, Double.POSITIVE_INFINITY);
    Arrays.fill(highest, Double.NEGATIVE_INFINITY);
    // This counts down to the zeros that a sparse matrix leaves out.
    int[] counts = new int[columns];
    Arrays.fill(counts, matrix.rows());
    matrix.forEachStored(
        budget,
        (row, at, value) -> {
          counts[at]--;
          if (!Double.isNaN(value)) {
            lowest[at] = Math.min(lowest[at], value);
            highest[at] = Math.max(highest[at], value);
          }
        });
    units = new double[columns];
    boolean[] constant = new boolean[columns];
    for (int at = 0; at < columns; at++) {
      double low = counts[at] > 0 ? Math.min(lowest[at], 0) : lowest[at];
      double high = counts[at] > 0 ? Math.max(highest[at], 0) : highest[at];
      if (low > high) {
        throw Refusal.ofArgument(
            "data",
            "`" + numbers.names().get(at) + "` is missing in every training row, so it has no mean",
            "choose the columns to use with `features: [...]`");
      }
      double largest = Math.max(-low, high);
      constant[at] = high - low < ROUNDING_ULPS * Math.ulp(largest);
      units[at] = Math.scalb(1.0, -Math.getExponent(largest));
    }
    // Welford's update, in which equal values leave no rounding error. The zeros come first.
    double[] running = new double[columns];
    double[] squares = new double[columns];
    double[] factors = units;
    matrix.forEachStored(
        budget,
        (row, at, value) -> {
          if (!Double.isNaN(value)) {
            double step = value * factors[at] - running[at];
            running[at] += step * (1.0 / ++counts[at]);
            squares[at] += step * (value * factors[at] - running[at]);
          }
        });
    means = Arrays.copyOf(running, numbers.names().size());
    deviations = new double[means.length];
    Arrays.setAll(deviations, at -> constant[at] ? 0 : Math.sqrt(squares[at] / matrix.rows()));
  }

  /** Takes over the three arrays of {@link #arrays}. */
  Scaling(List<double[]> arrays) {
    units = arrays.get(0);
    means = arrays.get(1);
    deviations = arrays.get(2);
  }

  /** The units, and the means and deviations in those units. They must not be changed. */
  List<double[]> arrays() {
    return List.of(units, means, deviations);
  }

  /** A constant column is only shifted, and its own values become exact zeros. */
  double standardized(double value, int column) {
    if (Double.isNaN(value)) {
      return 0;
    }
    if (deviations[column] > 0) {
      return (value * units[column] - means[column]) / deviations[column];
    }
    double mean = means[column] / units[column];
    return Math.abs(value - mean) <= 2 * ROUNDING_ULPS * Math.ulp(mean) ? 0 : value - mean;
  }

  double[] means() {
    return IntStream.range(0, means.length).mapToDouble(at -> means[at] / units[at]).toArray();
  }

  /** The deviations, with 1 for a constant column. */
  double[] scales() {
    return IntStream.range(0, means.length)
        .mapToDouble(at -> deviations[at] > 0 ? deviations[at] / units[at] : 1)
        .toArray();
  }
}
