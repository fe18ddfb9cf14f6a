package dev.mom.design;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds the member of a family that does best by a goal. */
public final class Design {
  /** A constraint that no tuning meets, of those that meet the ones before it. */
  public static final class Infeasible extends Refusal {
    private static final long serialVersionUID = 1;

    private final int constraint;
    private final double bestValue;

    private Infeasible(int constraint, double bestValue) {
      super("no tuning meets the constraints");
      this.constraint = constraint;
      this.bestValue = bestValue;
    }

    public int constraint() {
      return constraint;
    }

    /** The constraint's value where it comes closest to its limit. */
    public double bestValue() {
      return bestValue;
    }
  }

  private final Family family;
  private final SearchEffort effort;
  private final Budget budget;

  public Design(Family family, SearchEffort effort, Budget budget) {
    this.family = family;
    this.effort = effort;
    this.budget = budget;
  }

  /**
   * The best tuning, whose objective may be infinite, or empty if every tuning fails.
   *
   * @throws Infeasible if the constraints cannot be met
   */
  public Optional<Trial> solve(Goal goal, int constraints) {
    Optional<Trial> best = search(goal, List.of());
    if (best.isEmpty() && constraints > 0) {
      List<Trial> feasible = meetOneByOne(goal, constraints);
      best = feasible.isEmpty() ? best : search(goal, feasible);
    }
    return best;
  }

  /** Whether the objective only gets better as the steps vanish, so that nothing is best. */
  public boolean hasVanishingStep(Trial best) {
    return family.hasVanishingStep(best);
  }

  private Optional<Trial> search(Goal goal, List<Trial> known) {
    MultistartSearch search = new MultistartSearch(family.all(), goal, effort, budget);
    List<double[]> hints = new ArrayList<>();
    for (Trial trial : known) {
      hints.add(search.trial(trial.point(), trial.parameters()).point());
    }
    search.searchGlobally(hints);
    return Optional.ofNullable(search.board.best());
  }

  /**
   * Minimizes the miss of each constraint in turn, subject to those before it, to find a tuning
   * that meets them all.
   */
  private List<Trial> meetOneByOne(Goal goal, int constraints) {
    List<Trial> feasible = List.of();
    for (int i = 0; i < constraints; i++) {
      int pushed = i;
      feasible =
          search(parameters -> missAsObjective(goal.at(parameters), pushed), feasible).stream()
              .toList();
      if (feasible.isEmpty()) {
        return feasible;
      }
      Outcome outcome = goal.at(feasible.get(0).parameters());
      if (new BestFeasible().miss(outcome, i) > BestFeasible.TOLERANCE) {
        throw new Infeasible(i, outcome.values()[i]);
      }
    }
    return feasible;
  }

  /** The outcome whose objective is one constraint's miss, and which keeps only those before it. */
  private static Outcome missAsObjective(Outcome outcome, int constraint) {
    if (outcome.hasFailed()) {
      return outcome;
    }
    double value = outcome.values()[constraint];
    double limit = outcome.limits()[constraint];
    return new Outcome(
        value <= limit ? 0 : Double.isNaN(value - limit) ? Double.POSITIVE_INFINITY : value - limit,
        Arrays.copyOf(outcome.values(), constraint),
        Arrays.copyOf(outcome.limits(), constraint),
        outcome.efold(),
        outcome.distress());
  }
}
