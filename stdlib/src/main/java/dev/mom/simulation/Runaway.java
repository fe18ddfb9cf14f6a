package dev.mom.simulation;

import dev.mom.work.Budget;

/** Decides when a path has diverged, from the size of its iterates. */
final class Runaway {
  /** The iterates x[0] to this one show the scale of the problem, of the step and of the noise. */
  static final int STEPS_THAT_SET_THE_SCALE = 2;

  /** Stable tunings overshoot by about sqrt(kappa), and noise adds about sqrt(steps). */
  private static final double GROWTH = 1e12;

  private final Dynamics dynamics;
  private double scale = 1;

  Runaway(Dynamics dynamics) {
    this.dynamics = dynamics;
  }

  /**
   * Whether an iterate is not finite, or has left the first iterates far behind.
   *
   * @param magnitude the largest absolute value of its entries
   */
  boolean at(long step, double magnitude, Budget budget) {
    if (step <= STEPS_THAT_SET_THE_SCALE) {
      scale = Math.max(step == 0 ? 1 : scale, magnitude);
    }
    return !Double.isFinite(magnitude)
        || (magnitude > GROWTH * scale && magnitude > GROWTH * dynamics.naturalStep(budget));
  }

  /** How many steps to take before the next look, given the usual number. */
  static long stepsToNextLook(long step, long usual) {
    return step < STEPS_THAT_SET_THE_SCALE ? 1 : usual;
  }
}
