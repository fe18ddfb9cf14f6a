package dev.mom.analysis.gain;

import dev.mom.analysis.linear.EigenvalueLimits;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.Root;
import org.apache.commons.numbers.core.DD;
import org.jspecify.annotations.Nullable;

/** How any linear tuning that settles behaves on each eigenvalue. */
final class SettledResponse implements ModeResponse {
  /**
   * What the gain curves of all modes share, if a step has one gradient. The polynomials are those
   * of {@link Polynomial#bilinear}.
   *
   * @param unit a power of 2 of about the step size, in which x's numerator is counted
   */
  private record Shared(Polynomial poles, Polynomial toPoint, Polynomial squaredToX, double unit) {
    static Shared of(TransferFunctions alone) {
      int order = alone.denominator().degree();
      Polynomial toX = alone.numerator(TransferFunctions.ITERATE, 0);
      double unit = Math.scalb(1.0, Math.getExponent(toX.size() + Double.MIN_NORMAL));
      return new Shared(
          alone.denominator().bilinear(order),
          alone.numerator(1, 0).bilinear(order),
          toX.times(1 / unit).bilinear(order).squaredOnAxis(),
          unit);
    }
  }

  private final SettledForm linear;

  /** It is immutable, so threads that race merely compute it twice. */
  private @Nullable Shared shared;

  SettledResponse(SettledForm linear) {
    this.linear = linear;
  }

  @Override
  public TransferFunctions transfer(double eigenvalue) {
    return linear.transfer(eigenvalue);
  }

  @Override
  public Root slowest(double eigenvalue) {
    return Root.slowestOf(linear.characteristic(eigenvalue));
  }

  @Override
  public Root slowest(double eigenvalue, Root known) {
    if (linear.steady().gradients() > 1) {
      Polynomial characteristic = linear.characteristic(eigenvalue);
      return known.isSurelySlowerThan(characteristic, 0, Polynomial.ZERO)
          ? known
          : known.orSlower(Root.slowestOf(characteristic));
    }
    EigenvalueLimits.requireInRange(eigenvalue);
    TransferFunctions alone = transfer(0);
    return known.isSurelySlowerThan(alone.denominator(), -eigenvalue, alone.numerator(1, 0))
        ? known
        : known.orSlower(slowest(eigenvalue));
  }

  @Override
  public GainCurve gain(double eigenvalue) {
    if (linear.steady().gradients() > 1) {
      return ModeResponse.super.gain(eigenvalue);
    }
    EigenvalueLimits.requireInRange(eigenvalue);
    Shared parts = shared;
    if (parts == null) {
      parts = Shared.of(transfer(0));
      shared = parts;
    }
    return new RationalGain(
        eigenvalue,
        1 / (2 * eigenvalue),
        parts.squaredToX().times(DD.ofSquare(eigenvalue * parts.unit())),
        parts.poles().plusTimes(parts.toPoint(), -eigenvalue));
  }
}
