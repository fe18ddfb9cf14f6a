package dev.mom.engine.library;

import dev.mom.work.Refusal;

/** Evenly spaced numbers that are not stored, so that a loop over them needs no memory. */
public record Range(double from, double step, long size) {
  /** The numbers from {@code from} up to, but without, {@code to}. */
  public static Range of(double from, double to, double step) {
    if (!Double.isFinite(from) || !Double.isFinite(to) || !Double.isFinite(step)) {
      throw new Refusal("range needs finite numbers");
    }
    if (step == 0) {
      throw Refusal.ofArgument("step", "`step` of range must not be 0");
    }
    double steps = (to - from) / step;
    // An end that is missed by rounding alone, as in range(1, 1.3, 0.1), is still left out.
    double slack = 4 * Math.ulp(Math.max(Math.abs(from), Math.abs(to))) / Math.abs(step);
    long size = (long) Math.ceil(steps - Math.min(slack, 1e-6));
    return new Range(from, step, Math.max(size, steps > 0 ? 1 : 0));
  }

  public double at(long index) {
    return from + index * step;
  }
}
