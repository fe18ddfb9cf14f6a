package dev.mom.design.advice;

import dev.mom.design.Range;
import java.util.List;
import java.util.function.Function;

/**
 * Tunings of one method, as the points of a unit cube.
 *
 * @param seeds points that theory or an earlier search suggests
 * @param call the tuning for a value of each side
 */
record MomentumFamily(
    Form form, List<Side> sides, List<double[]> seeds, Function<double[], LibraryCall> call) {

  /** From the simplest to the most general. A later one must be clearly better to be chosen. */
  enum Form {
    GRADIENT_DESCENT,
    HEAVY_BALL,
    TORCH_NESTEROV,
    NESTEROV,
    GMM,
    SCHEDULED,
    ADAPTIVE;

    /** Whether torch.optim.SGD takes exactly these steps. */
    boolean exports() {
      return compareTo(TORCH_NESTEROV) <= 0;
    }

    boolean isConstant() {
      return compareTo(SCHEDULED) < 0;
    }
  }

  /** One side of the cube: the values that it spans, and those among which to look first. */
  record Side(Range range, double likelyLow, double likelyHigh) {
    Side(double low, double high, double likelyLow, double likelyHigh) {
      this(new Range(low, high), likelyLow, likelyHigh);
    }

    /** The place on this side that lies a share of the way through the likely values. */
    double likely(double share) {
      return range.shareOf(likelyLow) * (1 - share) + range.shareOf(likelyHigh) * share;
    }
  }

  double[] valuesAt(double[] point) {
    double[] values = new double[point.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = sides.get(i).range().at(point[i]);
    }
    return values;
  }

  double[] pointOf(double[] values) {
    double[] point = new double[values.length];
    for (int i = 0; i < point.length; i++) {
      point[i] = sides.get(i).range().shareOf(values[i]);
    }
    return point;
  }

  LibraryCall at(double[] point) {
    return call.apply(valuesAt(point));
  }
}
