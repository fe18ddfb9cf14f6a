package dev.mom.analysis.periodic;

import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.linear.PeriodicForm;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Root;

/**
 * How a periodic tuning behaves on each eigenvalue. It has a rate per step but no transfer
 * function, so every measure that rests on one refuses.
 *
 * @param leaks whether its fixed point is not the minimizer
 */
public record PeriodicResponse(PeriodicForm form, boolean leaks) implements ModeResponse {
  @Override
  public TransferFunctions transfer(double eigenvalue) {
    throw form.notConstant();
  }

  @Override
  public Root slowest(double eigenvalue) {
    return FloquetMultipliers.of(form, eigenvalue).perStep();
  }

  @Override
  public boolean findsEveryMinimizer(double low, double high) {
    return !leaks;
  }
}
