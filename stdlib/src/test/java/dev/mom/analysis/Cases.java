package dev.mom.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.method.Tuning;
import dev.mom.problem.Point;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Quadratics;
import dev.mom.work.Budget;

/** What the analysis tests share. */
final class Cases {
  static final Budget FREE = Budget.unlimited(1);
  static final Quadratic RAVINE = diagonal(1, 100);
  static final Tuning RS_HB = Methods.gmm(0.017527449039962072, 0.7527449039962067, 0);

  private Cases() {}

  static Quadratic diagonal(double... eigenvalues) {
    return Quadratics.diagonal(eigenvalues, Point.ONES, Point.ZEROS, FREE);
  }

  static Analysis onRavine(Tuning tuning) {
    return Analysis.of(RAVINE, tuning, FREE);
  }

  /** The analysis by the route for any linear method, even where there are closed forms. */
  static Analysis general(Quadratic problem, Tuning tuning) {
    return new Analysis(
        problem, tuning, ModeResponse.of(new SettledForm(tuning, FREE)), null, FREE);
  }

  static void assertClose(double actual, double expected, double relative) {
    if (actual != expected) {
      assertThat(expected).as("beside %s", actual).isFinite();
      assertThat(actual).isCloseTo(expected, within(relative * Math.abs(expected)));
    }
  }
}
