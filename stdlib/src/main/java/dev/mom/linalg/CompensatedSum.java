package dev.mom.linalg;

/** A running sum that carries its rounding errors along, after Neumaier. */
public final class CompensatedSum {
  private double rounded;
  private double lost;

  public void add(double term) {
    double next = rounded + term;
    lost += Math.abs(rounded) >= Math.abs(term) ? rounded - next + term : term - next + rounded;
    rounded = next;
  }

  /** Exactly what the sum of a and b lost in rounding, after Knuth. It needs no branch. */
  public static double roundingError(double a, double b, double sum) {
    double ofB = sum - a;
    return (a - (sum - ofB)) + (b - ofB);
  }

  public double value() {
    return Double.isFinite(rounded) ? rounded + lost : rounded;
  }
}
