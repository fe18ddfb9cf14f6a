package dev.mom.certificate.check;

import dev.mom.work.Refusal;

/**
 * What a certificate is about: a method on all functions with curvature from mu to L.
 *
 * @param relativeError how large each gradient's error may be in the rate, relative to the gradient
 * @param measure what the mean and the gain are of
 */
public record ProofAssumptions(
    Recurrence method, double mu, double smoothness, double relativeError, BoundedMeasure measure)
    implements Assumptions {
  public ProofAssumptions {
    if (!(mu > 0 && mu <= smoothness && Double.isFinite(smoothness))) {
      throw new Refusal("a certificate needs 0 < mu <= L, with L finite");
    }
    if (method.isImplicit() || method.terms() > 1) {
      throw new Refusal("the method takes a gradient at a point that needs a later gradient");
    }
    if (!(relativeError >= 0 && Double.isFinite(relativeError))) {
      throw new Refusal("the relative error must be finite and not negative");
    }
  }

  /** About what a bound on the mean or the gain is multiplied by when f is scaled to L = 1. */
  public double boundUnit() {
    return StrictMath.pow(smoothness, 2 - measure.powerOfL);
  }
}
