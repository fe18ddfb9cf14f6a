package dev.mom.analysis.linear;

import dev.mom.work.Refusal;

/** A tuning that is not a linear method with constant coefficients. */
public final class NotLinear extends Refusal {
  private static final long serialVersionUID = 1;

  private final String fault;

  NotLinear(String method, String fault) {
    super(
        "`" + method + "` " + fault,
        "exact analysis needs a linear method that is constant after its first steps",
        "`simulate` and `run` work for any method");
    this.fault = fault;
  }

  /** The same refusal, about the name that the user knows the tuning by. */
  public NotLinear about(String tuning) {
    return new NotLinear(tuning, fault);
  }
}
