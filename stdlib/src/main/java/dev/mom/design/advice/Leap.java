package dev.mom.design.advice;

/**
 * Several steps of one mode of GMM, on the state (x, x[k] - x[k-1]). A symmetric matrix is listed
 * as its xx, xp and pp entries.
 *
 * @param matrix the map of the state, row after row
 * @param spread the covariance that noise of variance 1 adds
 * @param fromState the sum over the steps of the squared point y, as a form in the first state
 * @param fromNoise what noise of variance 1 adds to that sum
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Leap(double[] matrix, double[] spread, double[] fromState, double fromNoise) {
  static final Leap NONE = new Leap(new double[] {1, 0, 0, 1}, new double[3], new double[3], 0);

  /** One step of the mode whose characteristic polynomial has p(0) = c and p(1) = u. */
  static Leap step(double u, double c, double nu) {
    return new Leap(
        new double[] {1 - u, c, -u, c},
        new double[] {u * u, u * u, u * u},
        new double[] {1, nu, nu * nu},
        0);
  }

  /** The trace of the product of two symmetric matrices. */
  static double inner(double[] a, double[] b) {
    return a[0] * b[0] + 2 * a[1] * b[1] + a[2] * b[2];
  }

  /** M S M' + weight T, for M = [a, b; c, d]. */
  private static double[] around(
      double a, double b, double c, double d, double[] s, double weight, double[] t) {
    double first = a * s[0] + b * s[1];
    double second = a * s[1] + b * s[2];
    return new double[] {
      first * a + second * b + weight * t[0],
      first * c + second * d + weight * t[1],
      (c * s[0] + 2 * d * s[1]) * c + d * d * s[2] + weight * t[2]
    };
  }

  /** The second moments after the steps, under noise of a given variance. */
  double[] carry(double[] moments, double variance) {
    return around(matrix[0], matrix[1], matrix[2], matrix[3], moments, variance, spread);
  }

  Leap then(Leap next) {
    double[] m = matrix;
    double[] n = next.matrix;
    return new Leap(
        new double[] {
          n[0] * m[0] + n[1] * m[2], n[0] * m[1] + n[1] * m[3],
          n[2] * m[0] + n[3] * m[2], n[2] * m[1] + n[3] * m[3]
        },
        next.carry(spread, 1),
        around(m[0], m[2], m[1], m[3], next.fromState, 1, fromState),
        fromNoise + next.fromNoise + inner(next.fromState, spread));
  }

  Leap repeated(long times) {
    Leap whole = NONE;
    Leap power = this;
    for (long left = times; left > 0; left /= 2) {
      whole = left % 2 == 1 ? whole.then(power) : whole;
      power = left > 1 ? power.then(power) : power;
    }
    return whole;
  }
}
