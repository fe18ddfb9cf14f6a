package dev.mom.certificate.solver;

import dev.mom.certificate.sdp.ConeLayout;

/**
 * The conditions on a Lyapunov function V, as one column for each unknown. The combination of the
 * columns must lie inside the cones.
 */
public interface LyapunovProgram {
  ConeLayout layout();

  /** The columns for a V that falls by the factor 1 - {@code decay}. */
  double[][] columns(double decay);

  /** The V of these unknowns, as a term of the inequality that it falls. */
  double[] lyapunov(double[] unknowns);

  CandidateProof candidate(double level, double weight, double[] unknowns);
}
