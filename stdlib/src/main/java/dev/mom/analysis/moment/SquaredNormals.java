package dev.mom.analysis.moment;

/** The law of a sum of squares of independent normal variables. */
public final class SquaredNormals {
  private final double[] variances;
  private final double[] counts;
  private final double[] squaredMeans;

  /**
   * Takes over the arrays, which have an entry for each group of variables with one variance.
   *
   * @param squaredMeans summed over the group
   */
  public SquaredNormals(double[] variances, double[] counts, double[] squaredMeans) {
    this.variances = variances;
    this.counts = counts;
    this.squaredMeans = squaredMeans;
  }

  /** log E exp(t X) / t, which is the mean at 0, and infinite where the expectation is. */
  public double risk(double t) {
    double sum = 0;
    for (int i = 0; i < variances.length; i++) {
      double tilt = variances[i] == 0 ? 0 : 2 * t * variances[i];
      if (!(tilt < 1)) {
        return Double.POSITIVE_INFINITY;
      }
      double growth = tilt == 0 ? 1 : -Math.log1p(-tilt) / tilt;
      sum += counts[i] * variances[i] * growth + squaredMeans[i] / (1 - tilt);
    }
    return sum;
  }
}
