package dev.mom.design.tune;

import dev.mom.simulation.TrialRuns;
import dev.mom.simulation.TrialRuns.Checkpoint;
import dev.mom.simulation.TrialScore;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Stops a trial whose f is well above where the best trials were at the same step. A large step
 * that decays often trails for half of a run and then wins, so the limit is generous.
 */
final class EarlyStopping {
  /** Checkpoints come after these shares of the steps. */
  private static final double[] SHARES = {0.125, 0.25, 0.5};

  /** Checkpoints are left out where they would add more than this share to a run's cost. */
  private static final double MOST_OVERHEAD = 0.25;

  /** The limit comes from the best third of the trials that finished, and at least this many. */
  private static final int FEWEST_LEADERS = 4;

  /** The limit lies above the worst leader by this share of the range of the leaders. */
  private static final double SLACK = 0.5;

  /** A shorter run has no time to show where it is going. */
  private static final int FEWEST_STEPS = 64;

  private final TrialRuns runs;
  private final boolean pays;
  private final double lowestLimit;

  EarlyStopping(TrialRuns runs, double runCost) {
    this.runs = runs;
    pays =
        runs.steps() >= FEWEST_STEPS && SHARES.length * runs.valueCost() <= MOST_OVERHEAD * runCost;
    // A higher f may well be better by another measure, unless it is higher than at the start.
    lowestLimit = runs.scoresByValue() ? Double.NEGATIVE_INFINITY : runs.startingValue();
  }

  /** The checkpoints for the next trials, given those that have finished, best first. */
  List<Checkpoint> checkpoints(List<TrialScore> ranked) {
    List<Checkpoint> checkpoints = new ArrayList<>();
    for (int i = 0; pays && i < SHARES.length; i++) {
      checkpoints.add(new Checkpoint((long) (SHARES[i] * runs.steps()), limit(ranked, i)));
    }
    return checkpoints;
  }

  private double limit(List<TrialScore> ranked, int checkpoint) {
    if (ranked.size() < FEWEST_LEADERS) {
      return Double.POSITIVE_INFINITY;
    }
    DoubleSummaryStatistics leaders =
        ranked.stream()
            .limit(Math.max(FEWEST_LEADERS, ranked.size() / 3))
            .mapToDouble(score -> score.progress().get(checkpoint))
            .summaryStatistics();
    return Math.max(lowestLimit, leaders.getMax() + SLACK * (leaders.getMax() - leaders.getMin()));
  }
}
