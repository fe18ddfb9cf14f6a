package dev.mom.design.advice;

import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import java.util.Optional;
import java.util.OptionalDouble;

/** Tries certified tunings under minibatches, for a problem that has no exact theory of them. */
final class Audition {
  /**
   * A tuning that has passed.
   *
   * @param asForecast whether its runs bore out the forecast
   */
  record Passed(Option option, Rehearsal rehearsal, boolean asForecast) {}

  /** A few runs' mean gap is seldom above this times the true one. */
  private static final double AGREEMENT = 1.5;

  /** From a start at the minimizer, any noise raises f a little. */
  private static final double NO_RISE = 1e-3;

  private static final int MOST_HALVINGS = 30;

  private final Problem problem;
  private final Noise noise;
  private final Forecast forecast;
  private final Workshop workshop;
  private final Budget budget;
  private final double start;
  private final OptionalDouble minimum;

  Audition(Problem problem, Noise noise, Forecast forecast, Workshop workshop, Budget budget) {
    this.problem = problem;
    this.noise = noise;
    this.forecast = forecast;
    this.workshop = workshop;
    this.budget = budget;
    start = forecast.terrain().startingValue();
    minimum = problem.minimum(budget);
  }

  /** Halves the step for as long as the runs end above their start, or clearly gain by it. */
  Optional<Passed> of(Option first) {
    Option option = first;
    Rehearsal runs = rehearse(option);
    double expected = new Forecast(forecast.terrain(), runs.steps(), 1).gap(option.form());
    if (isSafe(runs) && minimum.isPresent() && gap(runs) <= AGREEMENT * expected) {
      return Optional.of(new Passed(option, runs, true));
    }
    for (int i = 0; i < MOST_HALVINGS; i++) {
      Option slower = forecast.slowed(option, 0.5);
      Rehearsal other = rehearse(slower);
      if (isSafe(runs) && !other.clearlyBeats(runs)) {
        return workshop.isCertified(option)
            ? Optional.of(new Passed(option, runs, false))
            : Optional.empty();
      }
      option = slower;
      runs = other;
    }
    return Optional.empty();
  }

  private double gap(Rehearsal runs) {
    return Math.max(0, runs.last() - minimum.orElseThrow());
  }

  private boolean isSafe(Rehearsal runs) {
    return runs.last() <= start + NO_RISE * Math.abs(start);
  }

  private Rehearsal rehearse(Option option) {
    return Rehearsal.of(problem, workshop.tuning(option), noise, forecast.steps(), budget);
  }
}
