package dev.mom.problem.convexity;

import java.util.function.DoubleUnaryOperator;

/** Bounds on every entry of a node, wherever it is defined. A bound that is NaN is no bound. */
record EntryBounds(double low, double high) {
  static final EntryBounds ALL =
      new EntryBounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  static final EntryBounds NOT_NEGATIVE = new EntryBounds(0, Double.POSITIVE_INFINITY);

  EntryBounds {
    low = Double.isNaN(low) ? Double.NEGATIVE_INFINITY : low + 0.0;
    high = Double.isNaN(high) ? Double.POSITIVE_INFINITY : high + 0.0;
  }

  static EntryBounds of(double number) {
    return new EntryBounds(number, number);
  }

  EntryBounds union(EntryBounds other) {
    return new EntryBounds(Math.min(low, other.low), Math.max(high, other.high));
  }

  EntryBounds plus(EntryBounds other) {
    return new EntryBounds(low + other.low, high + other.high);
  }

  EntryBounds times(EntryBounds other) {
    return scaled(other.low).union(scaled(other.high));
  }

  private EntryBounds scaled(double factor) {
    return map(bound -> bound == 0 || factor == 0 ? 0 : bound * factor);
  }

  EntryBounds reciprocal() {
    return low >= 0 || high < 0 ? map(bound -> 1 / bound) : ALL;
  }

  EntryBounds abs() {
    return new EntryBounds(Math.max(0, Math.max(low, -high)), Math.max(-low, high));
  }

  /** The part at or above the edge of a function's domain. */
  EntryBounds from(double edge) {
    return new EntryBounds(Math.max(low, edge), Math.max(high, edge));
  }

  /** The image under a function that only rises, or only falls. */
  EntryBounds map(DoubleUnaryOperator monotone) {
    return of(monotone.applyAsDouble(low)).union(of(monotone.applyAsDouble(high)));
  }
}
