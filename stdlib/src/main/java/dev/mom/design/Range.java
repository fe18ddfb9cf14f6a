package dev.mom.design;

import dev.mom.work.Refusal;

/** The values that a parameter may take. */
public record Range(double low, double high) {
  /** A range whose ends differ by this factor is searched evenly in the logarithm. */
  private static final double LOGARITHMIC_RATIO = 20;

  public Range {
    if (!(low <= high && Double.isFinite(high - low))) {
      throw new Refusal("a range must be finite, with its lower end first");
    }
  }

  /** The value at a share of the way, from 0 to 1. */
  public double at(double share) {
    if (isLogarithmic()) {
      return Math.min(high, geometric(low, high, share));
    }
    return share == 1 ? high : Math.min(high, low + share * (high - low));
  }

  /** The inverse of {@link #at}, held to the range. */
  public double shareOf(double value) {
    return isLogarithmic()
        ? geometricShare(low, high, value)
        : Math.max(0, Math.min(1, (value - low) / (high - low)));
  }

  public boolean isLogarithmic() {
    return low > 0 && high >= LOGARITHMIC_RATIO * low;
  }

  public boolean holds(double value) {
    return value >= low && value <= high;
  }

  /** The nearer end, for a value that is outside by no more than the constraints' tolerance. */
  public double snapped(double value) {
    double inside = Math.max(low, Math.min(value, high));
    double size = Math.max(Math.abs(low), Math.abs(high));
    return Math.abs(value - inside) <= 2 * BestFeasible.TOLERANCE * size ? inside : value;
  }

  static double geometric(double from, double to, double share) {
    return share == 0 ? from : share == 1 ? to : from * Math.exp(share * Math.log(to / from));
  }

  /** The inverse of {@link #geometric}, held to the range. */
  static double geometricShare(double from, double to, double value) {
    double share = Math.log(value / from) / Math.log(to / from);
    return share > 0 ? Math.min(share, 1) : 0;
  }
}
