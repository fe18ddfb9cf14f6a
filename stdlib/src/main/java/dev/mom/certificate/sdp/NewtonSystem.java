package dev.mom.certificate.sdp;

/**
 * A program's constraints in the cones' present coordinates, and the Newton step that they give.
 */
interface NewtonSystem {
  /** Follows the cones' latest change of coordinates. */
  void rescale(Cone[] cones);

  /** Prepares to solve at the present point. False if the constraints are dependent. */
  boolean factor();

  /**
   * Writes the unknowns' move, and replaces {@code target} by the slack's move.
   *
   * @param target the cones' point plus the sum of the slack's and the dual's moves
   * @param taken whether the step will be taken. Otherwise it is only a forecast, and may be rough.
   */
  void solve(double[] target, double[] move, boolean taken);

  /** Learns what shares of the last solve's moves were made. */
  default void moved(double slackLength, double dualLength) {}
}
