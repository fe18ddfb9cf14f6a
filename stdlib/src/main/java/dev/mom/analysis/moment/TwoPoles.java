package dev.mom.analysis.moment;

import dev.mom.analysis.wide.Polynomial;

/**
 * A stable response (1 - s) (z0 + z1 s) / (p0 + p1 s + p2 s^2), in the variable of {@link
 * Polynomial#bilinear}. Its coefficients hold their digits in doubles, however slow it is.
 */
record TwoPoles(double z0, double z1, double p0, double p1, double p2) {
  static TwoPoles of(Polynomial zeros, Polynomial poles) {
    return new TwoPoles(
        zeros.get(0).hi(),
        -zeros.get(2).hi(),
        poles.get(0).hi(),
        poles.get(1).hi(),
        poles.get(2).hi());
  }

  /** The sum over k of the two impulse responses' product, from their Sylvester equation. */
  double dot(TwoPoles other) {
    double low = p0 * other.p1 + p1 * other.p0;
    double high = p1 * other.p2 + p2 * other.p1;
    double apart = p0 * other.p2 - p2 * other.p0;
    double mixed = z0 * other.z1 - z1 * other.z0;
    return 2
        * (z0 * other.z0 * high + z1 * other.z1 * low + mixed * apart)
        / (low * high + apart * apart);
  }
}
