package dev.mom.certificate.check;

import dev.mom.work.Refusal;

/**
 * What a certificate is about: a method on all functions with curvature from mu to L.
 *
 * @param relativeError how large each gradient's error may be in the rate, relative to the gradient
 */
public record ProofAssumptions(
    Recurrence method, double mu, double smoothness, double relativeError) {
  public ProofAssumptions {
    if (!(mu > 0 && mu <= smoothness && Double.isFinite(smoothness))) {
      throw new Refusal("a certificate needs 0 < mu <= L, with L finite");
    }
    if (!(relativeError >= 0 && Double.isFinite(relativeError))) {
      throw new Refusal("the relative error must be finite and not negative");
    }
  }
}
