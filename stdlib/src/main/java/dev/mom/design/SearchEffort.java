package dev.mom.design;

/**
 * How hard a search tries. It is counted in trials, not in time, so that every run gives one
 * answer.
 *
 * @param samples for each coordinate, the points that are tried before any local search
 * @param starts how many of those a rough local search starts from
 * @param tolerance the relative change in the objective that ends the last search
 * @param patience how many restarts in a row must gain nothing
 */
public record SearchEffort(int samples, int starts, double tolerance, int patience) {
  /** For a single design by exact measures. */
  public static final SearchEffort THOROUGH = new SearchEffort(96, 8, 1e-11, 4);

  /** For each speed of a frontier, where the neighbouring speeds supply good starts. */
  public static final SearchEffort QUICK = new SearchEffort(24, 3, 1e-9, 1);

  /** For a forecast, which is good to a percent or so. */
  public static final SearchEffort ESTIMATE = new SearchEffort(32, 3, 1e-5, 2);

  /** Whether trials are cheap, and the search goes on past the accuracy of the constraints. */
  boolean isExact() {
    return tolerance < BestFeasible.TOLERANCE;
  }

  /** This effort for measures that take milliseconds. */
  public SearchEffort sparing() {
    return new SearchEffort(
        Math.max(12, samples / 4), 2 + starts / 8, 1e-6, Math.max(1, patience - 1));
  }
}
