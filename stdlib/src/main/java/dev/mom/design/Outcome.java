package dev.mom.design;

/**
 * How one tuning does. Constraint i holds where {@code values[i] <= limits[i]}.
 *
 * @param objective what is to be least; infinite where the tuning has no value
 * @param efold the tuning's speed, which settles a tie in the objective
 * @param distress 0 or more. It ranks the tunings that fail or have an infinite value, and so leads
 *     a search to those that do not
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Outcome(
    double objective, double[] values, double[] limits, double efold, double distress) {
  private static final double[] NONE = {};

  /** The outcome of parameters that the method refuses, which rank below any unstable tuning. */
  public static final Outcome REFUSED = failed(1e6);

  /** An outcome with no constraints. */
  public static Outcome of(double objective, double efold) {
    return new Outcome(objective, NONE, NONE, efold, 0);
  }

  /** A tuning that cannot be the answer, such as an unstable one. */
  public static Outcome failed(double distress) {
    return new Outcome(Double.NaN, NONE, NONE, Double.POSITIVE_INFINITY, distress);
  }

  public boolean hasFailed() {
    return Double.isNaN(objective);
  }

  /** Whether the numbers tell a search which way to go. */
  public boolean isFinite() {
    for (int i = 0; i < values.length; i++) {
      if (!(values[i] <= limits[i] || Double.isFinite(values[i] - limits[i]))) {
        return false;
      }
    }
    return objective < Double.POSITIVE_INFINITY;
  }

  public Outcome withDistress(double found) {
    return new Outcome(objective, values, limits, efold, found);
  }
}
