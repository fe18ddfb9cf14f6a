package dev.mom.design;

import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The least value of a measure at each of several speeds. */
public final class Frontier {
  /**
   * Each speed is searched from its neighbour's optimum. The whole space is searched too whenever
   * the efold has grown by this factor.
   */
  private static final double GLOBAL_SEARCH_EVERY = 2;

  /** A relative gain above this shows another local optimum, and not just a more accurate one. */
  private static final double NEW_OPTIMUM_GAIN = 1e-7;

  private final Family family;
  private final SearchEffort effort;
  private final Budget budget;
  private final Optional<Trial> fastest;

  /** The objective of {@code speed} is a tuning's efold. */
  public Frontier(Family family, Goal speed, SearchEffort effort, Budget budget) {
    this.family = family;
    this.effort = effort;
    this.budget = budget;
    MultistartSearch atLimit =
        new MultistartSearch(family.within(family.speedLimit()), speed, effort, budget);
    Trial corner = atLimit.trial(new double[atLimit.space.size()]);
    fastest =
        corner.outcome().objective() <= family.speedLimit() * (1 + BestFeasible.TOLERANCE)
            ? Optional.of(corner)
            : new Design(family, effort, budget)
                .solve(speed, 0)
                .filter(trial -> trial.outcome().isFinite());
  }

  /** The least efold of any member, or infinity if none converges. */
  public double fastest() {
    return fastest.isPresent() ? fastest.get().outcome().objective() : Double.POSITIVE_INFINITY;
  }

  public boolean reaches(double efold) {
    return fastest() <= efold * (1 + BestFeasible.TOLERANCE);
  }

  /**
   * The best tuning at each speed, or empty where none is that fast.
   *
   * @param efolds in rising order
   * @param within the measure as a goal, with the constraint that efold is at most the given one
   */
  public List<Optional<Trial>> at(double[] efolds, DoubleFunction<Goal> within) {
    @Nullable Trial[] found = new Trial[efolds.length];
    Trial previous = fastest.orElse(null);
    double searchedGlobally = 0;
    for (int i = 0; i < efolds.length && previous != null; i++) {
      if (!reaches(efolds[i])) {
        continue;
      }
      MultistartSearch search = searchAt(efolds[i], within);
      double[] point = Arrays.copyOf(previous.point(), search.space.size());
      // The faster tuning competes too, so that the frontier never rises.
      search.trial(point, previous.parameters());
      search.follow(point);
      Trial followed = search.board.best();
      if (efolds[i] > GLOBAL_SEARCH_EVERY * searchedGlobally || i == efolds.length - 1) {
        searchedGlobally = efolds[i];
        search.searchGlobally(List.of());
      }
      Trial best = search.board.best();
      found[i] = best;
      if (best != null) {
        previous = best;
        if (gains(best, followed)) {
          followBack(found, i, efolds, within);
        }
      }
      budget.progress("frontier", (i + 1.0) / efolds.length);
    }
    return neverRising(found);
  }

  private MultistartSearch searchAt(double efold, DoubleFunction<Goal> within) {
    return new MultistartSearch(family.within(efold), within.apply(efold), effort, budget);
  }

  private static boolean gains(Trial trial, @Nullable Trial before) {
    double value = trial.outcome().objective();
    return before == null
        || value + NEW_OPTIMUM_GAIN * Math.abs(value) < before.outcome().objective();
  }

  /** An optimum that a global search has found may be the best at the faster speeds too. */
  private void followBack(
      @Nullable Trial[] found, int from, double[] efolds, DoubleFunction<Goal> within) {
    Trial later = found[from];
    for (int i = from - 1; i >= 0 && later != null && found[i] != null; i--) {
      MultistartSearch search = searchAt(efolds[i], within);
      search.near(search.trial(later.point()));
      later = search.board.best();
      if (later == null || !gains(later, found[i])) {
        return;
      }
      found[i] = later;
    }
  }

  private static List<Optional<Trial>> neverRising(@Nullable Trial[] found) {
    List<Optional<Trial>> points = new ArrayList<>();
    Trial best = null;
    for (Trial trial : found) {
      if (best == null
          || (trial != null && trial.outcome().objective() <= best.outcome().objective())) {
        best = trial;
      }
      points.add(Optional.ofNullable(best));
    }
    return points;
  }
}
