package dev.mom.graph;

import dev.mom.work.Fma;

/**
 * The inverse sine and cosine, within 0.52 units in the last place where {@link Fma} is in
 * hardware. Those of Java 17 take many times as long.
 */
final class Arcsine {
  /** What the double nearest to pi / 2 lacks. */
  private static final double HALF_PI_REST = 6.123233995736766e-17;

  /** A Chebyshev fit of (asin s - s - s^3 / 6) / s^5 in s^2, up to s = 1/2, highest power first. */
  private static final double[] SERIES = {
    0.026117654207986566, -0.013683336720556605, 0.015652716866987108, 0.004635365838106839,
    0.008902744765332923, 0.009695288848823919, 0.011557618102855138, 0.013964504230528505,
    0.01735277707593908, 0.022372158811448817, 0.030381944447640332, 0.04464285714284283,
    0.07500000000000001
  };

  /** What the double nearest to 1 / 6 lacks. */
  private static final double SIXTH_REST = 9.25185853854297e-18;

  private Arcsine() {}

  static double asin(double x) {
    double size = Math.abs(x);
    return Math.copySign(size <= 0.5 ? angle(0, 1, size, 0) : byHalfAngle(1, -2, size), x);
  }

  static double acos(double x) {
    if (Math.abs(x) <= 0.5) {
      return angle(1, -1, x, 0);
    }
    return x > 0 ? byHalfAngle(0, 2, x) : byHalfAngle(2, -2, -x);
  }

  /** Some right angles plus a multiple of acos(x) / 2, whose sine is the root of (1 - x) / 2. */
  private static double byHalfAngle(double rightAngles, double multiple, double x) {
    double square = (1 - x) / 2;
    double root = Math.sqrt(square);
    double rest = root == 0 ? 0 : Fma.of(-root, root, square) / (2 * root);
    return angle(rightAngles, multiple, root, rest);
  }

  /** Some right angles plus a multiple of asin(s + rest), where rest is below s's last place. */
  private static double angle(double rightAngles, double multiple, double s, double rest) {
    double z = s * s;
    double series = SERIES[0];
    for (int i = 1; i < SERIES.length; i++) {
      series = Fma.of(series, z, SERIES[i]);
    }
    // The cube's share of the angle is large enough for its rounding to show.
    double cube = s * z;
    double cubeRest = Fma.of(s, Fma.of(s, s, -z), Fma.of(s, z, -cube));
    double sixth = cube * (1.0 / 6);
    double sixthRest = Fma.of(cube, 1.0 / 6, -sixth) + Fma.of(cubeRest, 1.0 / 6, cube * SIXTH_REST);
    // The slope, 1 / sqrt(1 - z), is needed to a few digits only.
    double slope = 1 + z * (0.5 + z * (0.375 + z * 0.375));
    double small = Fma.of(cube * z, series, sixthRest + rest * slope);
    double whole = rightAngles * (Math.PI / 2);
    double linear = whole + multiple * s;
    double cubic = linear + multiple * sixth;
    double lost = ((whole - linear) + multiple * s) + ((linear - cubic) + multiple * sixth);
    return cubic + (multiple * small + (lost + rightAngles * HALF_PI_REST));
  }
}
