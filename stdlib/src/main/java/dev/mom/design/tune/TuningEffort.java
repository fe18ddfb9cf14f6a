package dev.mom.design.tune;

import dev.mom.work.Refusal;
import java.util.OptionalInt;

/**
 * How many runs a search makes. It follows from a count of operations and never from a clock, so a
 * seed gives the same search on any machine.
 *
 * @param paths the runs of each trial
 * @param finalPaths the further runs of each finalist
 * @param freshPaths the runs that measure the winner: 1 only if nothing is random
 */
public record TuningEffort(int trials, int paths, int finalPaths, int freshPaths) {
  /** Cheap runs are repeated until they add up to this many operations: about half a second. */
  private static final double WORK = 1e9;

  private static final int MOST_TRIALS = 100_000;

  /** However costly a run is, the search makes this many trials, and more for each parameter. */
  private static final int FEWEST_TRIALS = 8;

  private static final int FEWEST_PER_PARAMETER = 16;
  private static final int MOST_PER_PARAMETER = 128;
  private static final int MOST_PATHS = 32;
  private static final int FEWEST_FRESH_PATHS = 8;

  /** The winner gets this many times a trial's runs, which makes its error a quarter as large. */
  private static final int FRESH_PER_PATH = 16;

  /**
   * The effort for runs of a given cost.
   *
   * @param count the number of trials, if the user has chosen it
   */
  static TuningEffort of(int parameters, double runCost, boolean random, OptionalInt count) {
    if (count.isPresent()
        && (count.getAsInt() < CubeSearch.GENERATION || count.getAsInt() > MOST_TRIALS)) {
      throw Refusal.ofArgument(
          "trials", "`trials` must be from " + CubeSearch.GENERATION + " to " + MOST_TRIALS);
    }
    double runs = WORK / runCost;
    int fewest = FEWEST_TRIALS + FEWEST_PER_PARAMETER * parameters;
    // What can be spared goes to more paths and more trials alike.
    int paths = random ? within(Math.sqrt(runs / fewest) * 2, 1, MOST_PATHS) : 1;
    int usual = within(runs / paths, fewest, MOST_PER_PARAMETER * parameters);
    int trials = count.orElse(usual - usual % CubeSearch.GENERATION);
    int fresh = Math.max(FEWEST_FRESH_PATHS, FRESH_PER_PATH * (paths - 1));
    return new TuningEffort(trials, paths, 2 * paths - 1, random ? fresh : 1);
  }

  private static int within(double wanted, int least, int most) {
    return (int) Math.max(least, Math.min(most, wanted));
  }
}
