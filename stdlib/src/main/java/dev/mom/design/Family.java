package dev.mom.design;

/** The tunings that a search chooses from. */
public abstract sealed class Family permits ParameterBox, GmmFamily {
  /** A space that holds the tunings of every speed. */
  abstract SearchSpace all();

  /**
   * A space that holds every tuning of this speed or faster. A point of {@link #all} starts with
   * the coordinates that it has here at its own speed.
   */
  abstract SearchSpace within(double efold);

  /** A lower bound on the efold of every tuning. */
  abstract double speedLimit();

  /** Whether a search has ended where the steps have all but vanished. */
  abstract boolean hasVanishingStep(Trial trial);
}
