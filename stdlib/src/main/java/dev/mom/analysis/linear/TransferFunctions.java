package dev.mom.analysis.linear;

import dev.mom.analysis.wide.Polynomial;

/**
 * Transfer functions in z, over one monic denominator. Input j is that of the j-th {@code grad}
 * call. Output 0 is x, and output 1 + j is the point of the j-th call.
 */
public final class TransferFunctions {
  public static final int ITERATE = 0;

  private final Polynomial denominator;
  private final Polynomial[][] numerators;

  /** The relative miss of the minimizer that is put down to rounding. */
  private final double rounding;

  /** Takes over the numerators, by output and then by input. */
  public TransferFunctions(Polynomial denominator, Polynomial[][] numerators) {
    this(denominator, numerators, Polynomial.DOUBLE_ROUNDING);
  }

  private TransferFunctions(Polynomial denominator, Polynomial[][] numerators, double rounding) {
    this.denominator = denominator;
    this.numerators = numerators;
    this.rounding = rounding;
  }

  /** The same functions, of a tuning that {@link SettledForm#leaks}. */
  TransferFunctions leaking() {
    return new TransferFunctions(denominator, numerators, 0);
  }

  public Polynomial denominator() {
    return denominator;
  }

  public Polynomial numerator(int output, int input) {
    return numerators[output][input];
  }

  public int inputs() {
    return numerators[ITERATE].length;
  }

  /** For a method alone, with one input: feeding the gradient back moves only the poles. */
  public TransferFunctions onMode(double eigenvalue) {
    return new TransferFunctions(denominatorOnMode(eigenvalue), numerators);
  }

  Polynomial denominatorOnMode(double eigenvalue) {
    EigenvalueLimits.requireInRange(eigenvalue);
    return denominator.plusTimes(numerators[1][0], -eigenvalue);
  }

  /**
   * Where an output settles on a mode, less the minimizer.
   *
   * @param minimizer the minimizer's component on the mode
   * @param bias the component of the gradient's mean error
   */
  public double restingError(int output, double eigenvalue, double minimizer, double bias) {
    Polynomial all = Polynomial.ZERO;
    for (Polynomial numerator : numerators[output]) {
      all = all.plus(numerator);
    }
    // The minimizer enters each gradient as the error -eigenvalue minimizer.
    Polynomial miss = denominator.plus(all.times(eigenvalue));
    double missed = miss.at(1).doubleValue();
    double shift = Math.abs(missed) <= rounding * miss.size() ? 0 : missed;
    return (all.at(1).doubleValue() * bias - shift * minimizer) / denominator.at(1).doubleValue();
  }
}
