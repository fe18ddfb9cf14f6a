package dev.mom.analysis.gain;

/** A stable mode's |G(omega)|^2, from the gradient's error to the root of its share of f - f*. */
public interface GainCurve {
  double at(double omega);

  /** The mean over omega. */
  double mean();

  /** The mean of the curve's square over its mean's square. It has no unit that could overflow. */
  double relativeMeanSquare();

  /** A tie goes to the lower frequency. */
  Peak peak();

  /** Whether a test that is quicker than finding the peak proves it to be below a level. */
  default boolean staysBelow(double level) {
    return false;
  }

  /** The mean of -log(1 - tilt gain) / tilt, for a tilt from 0 to 1 over the peak's height. */
  double tiltedMean(double tilt);
}
