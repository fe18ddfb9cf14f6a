package dev.mom.design.advice;

import dev.mom.design.Range;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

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
  }

  /** The point that lies a share of the way through each side's likely values. */
  double[] likely(double[] shares) {
    return eachSide(
        (side, i) ->
            side.range.shareOf(side.likelyLow) * (1 - shares[i])
                + side.range.shareOf(side.likelyHigh) * shares[i]);
  }

  double[] pointOf(double[] values) {
    return eachSide((side, i) -> side.range.shareOf(values[i]));
  }

  LibraryCall at(double[] point) {
    return call.apply(eachSide((side, i) -> side.range.at(point[i])));
  }

  private double[] eachSide(ToDoubleBiFunction<Side, Integer> entry) {
    return IntStream.range(0, sides.size())
        .mapToDouble(i -> entry.applyAsDouble(sides.get(i), i))
        .toArray();
  }
}
