package dev.mom.design.advice;

/**
 * Modes of about one eigenvalue, with sums over them. Errors are multiplied by the root of the
 * eigenvalue and noise is divided by it, so that half a squared error is a share of f - f*.
 */
final class Band {
  double eigenvalue;
  double modes;

  /** The squared distance from the start to where a bias puts the fixed point. */
  double start;

  /** The squared distance from that fixed point to the minimizer, and the product of the two. */
  double offset;

  double cross;

  /** The variance of each term of the noise, at the minimizer. */
  final double[] variances;

  /** Noise grows by {@code writes} times the sum of {@code reads} times the squared errors. */
  double reads;

  double writes;

  Band(double eigenvalue, double modes, int terms) {
    this.eigenvalue = eigenvalue;
    this.modes = modes;
    variances = new double[terms];
  }

  void absorb(Band other) {
    double share = other.modes / (modes + other.modes);
    eigenvalue += share * (other.eigenvalue - eigenvalue);
    reads += share * (other.reads - reads);
    modes += other.modes;
    start += other.start;
    offset += other.offset;
    cross += other.cross;
    writes += other.writes;
    for (int term = 0; term < variances.length; term++) {
      variances[term] += other.variances[term];
    }
  }
}
