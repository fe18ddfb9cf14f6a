package dev.mom.problem.convexity;

import java.util.function.DoubleUnaryOperator;

/** Bounds on every entry of a node, wherever it is defined. A bound that is NaN is no bound. */
record Range(double low, double high) {
  static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  static final Range NOT_NEGATIVE = new Range(0, Double.POSITIVE_INFINITY);

  Range {
    low = Double.isNaN(low) ? Double.NEGATIVE_INFINITY : low + 0.0;
    high = Double.isNaN(high) ? Double.POSITIVE_INFINITY : high + 0.0;
  }

  static Range of(double number) {
    return new Range(number, number);
  }

  Range union(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  Range plus(Range other) {
    return new Range(low + other.low, high + other.high);
  }

  Range times(Range other) {
    return scaled(other.low).union(scaled(other.high));
  }

  private Range scaled(double factor) {
    return map(bound -> bound == 0 || factor == 0 ? 0 : bound * factor);
  }

  Range reciprocal() {
    return low >= 0 || high < 0 ? map(bound -> 1 / bound) : ALL;
  }

  Range abs() {
    return new Range(Math.max(0, Math.max(low, -high)), Math.max(-low, high));
  }

  /** The part at or above the edge of a function's domain. */
  Range from(double edge) {
    return new Range(Math.max(low, edge), Math.max(high, edge));
  }

  /** The image under a function that only rises, or only falls. */
  Range map(DoubleUnaryOperator monotone) {
    return of(monotone.applyAsDouble(low)).union(of(monotone.applyAsDouble(high)));
  }
}
