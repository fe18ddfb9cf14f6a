package dev.mom.design.advice;

/**
 * A recommended tuning's expected f - f* after its steps, and where that figure comes from.
 *
 * @param stderr that of a mean over {@code runs} simulated runs, and otherwise 0
 */
public record Prospect(double gap, Basis basis, int runs, double stderr) {
  /** The last three are the forecast by which the tuning was chosen. */
  public enum Basis {
    EXACT,
    SIMULATION,
    MODES,
    LOCAL_MODEL,
    CURVATURES
  }

  Prospect(double gap, Basis basis) {
    this(gap, basis, 0, 0);
  }
}
