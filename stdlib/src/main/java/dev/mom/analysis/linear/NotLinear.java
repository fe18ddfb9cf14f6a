package dev.mom.analysis.linear;

import dev.mom.work.Refusal;

/** A tuning that is not linear, or whose long run is asked for although it never settles. */
public final class NotLinear extends Refusal {
  private static final long serialVersionUID = 1;

  private final String fault;

  NotLinear(String method, String fault) {
    this(
        method,
        fault,
        "exact analysis needs a linear method",
        "`simulate` and `run` work for any method");
  }

  private NotLinear(String method, String fault, String... hints) {
    super("`" + method + "` " + fault, hints);
    this.fault = fault;
  }

  static NotLinear inTheLongRun(String method, String fault) {
    return new NotLinear(
        method,
        fault,
        "long-run measures need a tuning that is constant or periodic from some step on",
        "a period shows in `periodic(list)` or `k % n`, and may have up to "
            + RecurringNumber.LONGEST_PERIOD
            + " steps",
        "an analysis's `expected_gap(step)` works under any schedule, and so does `simulate`");
  }

  static NotLinear repeating(String method, int period) {
    return new NotLinear(
        method,
        "has a schedule that repeats every " + period + " steps, and this needs a constant tuning",
        "a periodic tuning has `stable`, `rate`, `efold`, `h2_squared`, `mean_gap` and `expected_gap`");
  }

  static NotLinear sharingErrors(String method) {
    return new NotLinear(
        method,
        "shares or keeps a batch, or takes an exact gradient, and this needs each gradient to have an error of its own",
        "its `rate` without noise is known",
        "`simulate` measures it under noise");
  }

  /** The same refusal, about the name that the user knows the tuning by. */
  public NotLinear about(String tuning) {
    return new NotLinear(tuning, fault, hints().toArray(new String[0]));
  }
}
