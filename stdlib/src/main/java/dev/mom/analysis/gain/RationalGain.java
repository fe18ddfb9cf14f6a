package dev.mom.analysis.gain;

import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.RoundedPolynomial;
import dev.mom.analysis.wide.Routh;
import org.apache.commons.numbers.core.DD;

/**
 * The gain curve of any linear method: scale N(w^2) / |P(i w)|^2, with w = tan(omega / 2). The
 * scale holds the problem's units, so that N and P stay far from overflow.
 */
public final class RationalGain implements GainCurve {
  /** At the wall Newton's method only halves its error, which starts at about 1. */
  private static final int MOST_NEWTON_STEPS = 64;

  private final double eigenvalue;
  private final double scale;
  private final Polynomial numerator;
  private final Polynomial poles;

  RationalGain(double eigenvalue, double scale, Polynomial numerator, Polynomial poles) {
    this.eigenvalue = eigenvalue;
    this.scale = scale;
    this.numerator = numerator;
    this.poles = poles;
  }

  /** The curve of one output. The errors of several gradients are independent, so theirs add. */
  public static RationalGain of(TransferFunctions transfer, int output, double eigenvalue) {
    int order = transfer.denominator().degree();
    Polynomial sum = Polynomial.ZERO;
    for (int input = 0; input < transfer.inputs(); input++) {
      sum =
          sum.plus(
              transfer.numerator(output, input).times(eigenvalue).bilinear(order).squaredOnAxis());
    }
    return new RationalGain(
        eigenvalue, 1 / (2 * eigenvalue), sum, transfer.denominator().bilinear(order));
  }

  /** This curve times a weighted sum of the spectra of autoregressions with variance 1. */
  public RationalGain colored(double[] weights, double[] correlations) {
    Polynomial sum = Polynomial.ZERO;
    Polynomial common = Polynomial.of(1);
    for (int i = 0; i < weights.length; i++) {
      Polynomial pole = Polynomial.of(-correlations[i], 1).bilinear(1);
      DD weight = pole.get(0).multiply(pole.get(1)).multiply(weights[i]);
      Polynomial own = Polynomial.of(1, 1).times(weight).times(common.squaredOnAxis());
      sum = sum.times(pole.squaredOnAxis()).plus(own);
      common = common.times(pole);
    }
    return new RationalGain(eigenvalue, scale, numerator.times(sum), poles.times(common));
  }

  @Override
  public double at(double omega) {
    double w = Math.tan(omega / 2);
    return atSquare(w * w, poles.squaredOnAxis());
  }

  private double atSquare(double square, Polynomial denominator) {
    return scale * numerator.scaledAt(square).divide(denominator.scaledAt(square)).doubleValue();
  }

  @Override
  public double mean() {
    return scale * new Routh(poles).mean(numerator);
  }

  /** The curve is the real part of a causal H, whose first coefficient is the curve's mean. */
  @Override
  public double relativeMeanSquare() {
    Routh table = new Routh(poles);
    double mean = table.mean(numerator);
    return (table.mean(table.split(numerator).squaredOnAxis()) / mean / mean + 1) / 2;
  }

  @Override
  public Peak peak() {
    Polynomial denominator = poles.squaredOnAxis();
    Peak peak = peakAt(0, denominator);
    // The two polynomials have one degree, so the slope's leading terms cancel.
    Polynomial slope = numerator.slopeOver(denominator);
    for (double square : Polynomial.of(slope.degree() - 1, slope::get).positiveCrossings()) {
      peak = peak.orHigher(peakAt(square, denominator));
    }
    return peak.orHigher(peakAt(Double.POSITIVE_INFINITY, denominator));
  }

  private Peak peakAt(double square, Polynomial denominator) {
    return new Peak(atSquare(square, denominator), square, eigenvalue);
  }

  @Override
  public boolean staysBelow(double level) {
    return RoundedPolynomial.staysBelow(numerator, poles, level / scale);
  }

  /**
   * Factors |P|^2 - tilt N as |P + shift|^2 by Wilson's Newton iteration. The mean of the logarithm
   * is then that of the factor's value at z = infinity, where s = 1.
   */
  @Override
  public double tiltedMean(double tilt) {
    // Rounding can leave a tilt at the wall just beyond it, where there is no factor.
    double unitless =
        staysBelow(1 / tilt)
            ? tilt * scale
            : Math.min(tilt * scale, (1 - Polynomial.DOUBLE_ROUNDING) * scale / peak().height());
    if (unitless < Polynomial.WIDE_ROUNDING * Polynomial.WIDE_ROUNDING) {
      return mean();
    }
    Polynomial target = numerator.times(-unitless);
    Polynomial shift = Polynomial.ZERO;
    double ratio = 0;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
      shift = new Routh(poles.plus(shift)).split(target.plus(shift.squaredOnAxis()).times(0.5));
      double previous = ratio;
      ratio = shift.atOne().divide(poles.atOne()).doubleValue();
      if (Math.abs(ratio - previous) <= Polynomial.DOUBLE_ROUNDING * Math.abs(ratio)) {
        break;
      }
    }
    return -2 * scale / unitless * Math.log1p(ratio);
  }
}
