package dev.mom.certificate.sdp;

/**
 * One constraint of an interior-point iteration, on a range of a vector's entries. It keeps itself
 * in Nesterov-Todd coordinates, where its slack and its dual are the same diagonal matrix, so that
 * no step loses digits as the iterates near the boundary.
 */
interface Cone {
  /** Writes the point that the slack and the dual share. */
  void point(double[] out);

  /** Writes the sum of the slack's and the dual's moves that aims at the product {@code target}. */
  void aim(double target, double[] slackGuess, double[] dualGuess, double[] out);

  /** Whether the point, moved so far, is still strictly inside. */
  boolean allows(double[] move, double length);

  /** Goes to a new slack and dual, which changes the coordinates. False if rounding forbids. */
  boolean moveTo(double[] slack, double[] dual);

  /** Rewrites columns, which are moves of the slack, for the latest change of coordinates. */
  void rescale(double[][] columns);

  /** Writes the dual in the coordinates that the problem was posed in. */
  void originalDual(double[] out);
}
