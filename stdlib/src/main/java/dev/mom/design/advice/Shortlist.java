package dev.mom.design.advice;

import dev.mom.analysis.GmmForm;
import dev.mom.analysis.gain.GmmMode;
import dev.mom.design.CurvatureRange;
import dev.mom.design.Design;
import dev.mom.design.GmmFamily;
import dev.mom.design.GmmSubfamily;
import dev.mom.design.Outcome;
import dev.mom.design.SearchEffort;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The best tuning of each shape by a forecast, of those that keep their margins. */
final class Shortlist {
  /** Just under a half, so that the exact loop gain seldom needs a second search. */
  private static final double MOST_LOOP_GAIN = 0.48;

  /** Under noise that grows with the error, a step this much larger must still be stable. */
  private static final double LARGER_STEP = 1.25;

  /** Gaps below this share of the first one are rounding, and then the faster tuning is better. */
  private static final double NO_GAP = 1e-30;

  /** A slight taste for speed keeps a tuning off the edge of stability where that gains nothing. */
  private static final double HASTE = 1e-3;

  /** A momentum that loses less than this over the whole run gains nothing more. */
  private static final double LEAST_DAMPING = 0.01;

  private final Forecast forecast;
  private final CurvatureRange curvatures;
  private final Predicate<GmmForm> allowed;
  private final double floor;

  Shortlist(Forecast forecast, CurvatureRange curvatures, Predicate<GmmForm> allowed) {
    this.forecast = forecast;
    this.curvatures = curvatures;
    this.allowed = allowed;
    floor = Math.max(NO_GAP * forecast.startingGap(), Double.MIN_NORMAL);
  }

  List<Option> of(List<GmmSubfamily> shapes, Budget budget) {
    List<Option> options = new ArrayList<>();
    for (GmmSubfamily shape : shapes) {
      GmmFamily family = new GmmFamily(shape, curvatures.mu(), curvatures.smoothness());
      new Design(family, SearchEffort.ESTIMATE, budget)
          .solve(numbers -> judge(form(shape, numbers)), 0)
          .map(trial -> form(shape, trial.parameters()))
          .ifPresent(form -> options.add(new Option(shape, form, gap(form))));
    }
    return options;
  }

  private static GmmForm form(GmmSubfamily shape, double[] numbers) {
    return new GmmForm(numbers[0], numbers[1], numbers[2], shape == GmmSubfamily.NESTEROV);
  }

  private Outcome judge(GmmForm form) {
    double efold = efold(form);
    boolean usual = form.beta() > 0 || (form.beta() == 0 && form.nu() == 0);
    if (!(usual
        && (1 - form.beta()) * forecast.steps() >= LEAST_DAMPING
        && efold > 0
        && Double.isFinite(efold)
        && allowed.test(form))) {
      return Outcome.REFUSED;
    }
    double strain = 0;
    if (forecast.terrain().feedsBack()) {
      GmmForm larger = new GmmForm(LARGER_STEP * form.alpha(), form.beta(), form.nu());
      strain = Math.max(forecast.loopGain(form) / MOST_LOOP_GAIN, forecast.loopGain(larger));
    }
    return strain <= 1
        ? Outcome.of(gap(form) * Math.pow(efold, HASTE), efold)
        : Outcome.failed(Math.log(Math.min(strain, Double.MAX_VALUE)));
  }

  private double gap(GmmForm form) {
    return forecast.gap(form) + floor * efold(form);
  }

  private double efold(GmmForm form) {
    return 1 / Math.min(margin(form, curvatures.mu()), margin(form, curvatures.smoothness()));
  }

  private static double margin(GmmForm form, double eigenvalue) {
    return new GmmMode(form.alpha(), form.beta(), form.nu(), eigenvalue).slowest().margin();
  }
}
