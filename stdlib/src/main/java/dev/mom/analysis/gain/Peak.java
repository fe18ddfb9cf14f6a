package dev.mom.analysis.gain;

/**
 * The highest point of a gain curve, or of several.
 *
 * @param squaredTangent tan(frequency / 2)^2, from which the frequency is computed only when it is
 *     read
 */
public record Peak(double height, double squaredTangent, double eigenvalue) {
  /** Rounding the parameters moves a height by up to this fraction, at a kappa of 1e10. */
  static final double TIE = 1e-10;

  public double frequency() {
    return 2 * Math.atan(Math.sqrt(squaredTangent));
  }

  /** The higher of two peaks. In a tie, this one gives the place. */
  public Peak orHigher(Peak other) {
    if (other.height > height * (1 + TIE)) {
      return other;
    }
    return other.height > height ? new Peak(other.height, squaredTangent, eigenvalue) : this;
  }
}
