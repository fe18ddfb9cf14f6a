package dev.mom.certificate.check;

/** What a certificate is about: a method, and the functions that it is proved on. */
public sealed interface Assumptions permits ProofAssumptions, ClassAssumptions {
  Recurrence method();

  /** How large the error of each {@code grad} may be in the rate, relative to its answer. */
  double relativeError();
}
