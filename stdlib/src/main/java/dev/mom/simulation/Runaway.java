package dev.mom.simulation;

import dev.mom.kernel.Kernel;
import dev.mom.work.Budget;

/** Decides when a path has diverged, from the size of its iterates. */
final class Runaway {
  /** The iterates x[0] to this one show the scale of the problem, of the step and of the noise. */
  static final int STEPS_THAT_SET_THE_SCALE = 2;

  /** Stable tunings overshoot by about sqrt(kappa), and noise adds about sqrt(steps). */
  private static final double GROWTH = 1e12;

  /**
   * Under a constant gradient, momentum moves x up to k^2 / 2 times as far as the first step did.
   * This factor leaves room above that.
   */
  private static final double GROWTH_PER_SQUARED_STEP = 100;

  private final Dynamics dynamics;
  private final Kernel.View iterate;
  private final int path;
  private double scale = 1;

  /** Watches one of a kernel's paths. */
  Runaway(Dynamics dynamics, Kernel.View iterate, int path) {
    this.dynamics = dynamics;
    this.iterate = iterate;
    this.path = path;
  }

  /** Whether the iterate is not finite, or is far from the first ones and not on its way down. */
  boolean hasDiverged(long step, Budget budget) {
    double magnitude = iterate.magnitude(path);
    if (step <= STEPS_THAT_SET_THE_SCALE) {
      scale = Math.max(step == 0 ? 1 : scale, magnitude);
    }
    double growth = Math.max(GROWTH, GROWTH_PER_SQUARED_STEP * step * step);
    return !Double.isFinite(magnitude)
        || (magnitude > growth * scale
            && magnitude > growth * dynamics.startingScale.naturalStep(budget)
            && !dynamics.startingScale.descendsTo(iterate.vector(path), budget));
  }

  /** How many steps to take before the next check, given the usual number. */
  static long stepsToNextCheck(long step, long usual) {
    return step < STEPS_THAT_SET_THE_SCALE ? 1 : usual;
  }
}
