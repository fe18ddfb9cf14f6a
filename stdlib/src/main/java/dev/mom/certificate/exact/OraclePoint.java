package dev.mom.certificate.exact;

/**
 * A point at which a function is known.
 *
 * @param x the point, as a combination of free vectors
 * @param g the gradient, subgradient or operator's value there, likewise
 * @param f the function's value, as a combination of free numbers
 */
public record OraclePoint(RationalVector x, RationalVector g, RationalVector f) {
  /** The point with this number among those that a class's inequality is stated for. */
  public static OraclePoint placeholder(int number) {
    return new OraclePoint(
        RationalVector.unit(2 * number),
        RationalVector.unit(2 * number + 1),
        RationalVector.unit(number));
  }
}
