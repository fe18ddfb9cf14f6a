package dev.mom.analysis.gain;

import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.work.Refusal;
import java.util.List;

/** The largest |w| / |grad f(y)| that a tuning survives on every curvature from mu to L. */
public final class StabilityRadius {
  private StabilityRadius() {}

  /**
   * The least |1 + H / eigenvalue| over frequencies and eigenvalues, where -1 / H is the method's
   * transfer function from the gradient to y. The tuning is stable at mu and L.
   */
  public static double of(ModeResponse dynamics, double mu, double smoothness) {
    TransferFunctions alone = dynamics.transfer(0);
    if (alone.inputs() > 1) {
      throw new Refusal("the stability radius is known only for methods with one `grad` a step");
    }
    double radius = Math.min(at(dynamics, mu), at(dynamics, smoothness));
    // Between mu and L, the least value is the sine of H's phase. So it is where that phase is
    // stationary or 0. With w = tan(omega / 2), -L / H = (real + i w imaginary) / |P|^2.
    int order = alone.denominator().degree();
    Polynomial zeros = alone.numerator(1, 0).times(smoothness).bilinear(order);
    Polynomial poles = alone.denominator().bilinear(order);
    Polynomial product = zeros.timesConjugate(poles);
    Polynomial real = product.realOnAxis();
    Polynomial imaginary = product.imaginaryOnAxis();
    Polynomial turning = imaginary.slopeOver(real).shifted(1).times(2).plus(imaginary.times(real));
    for (Polynomial condition : List.of(turning, imaginary)) {
      for (double square : condition.positiveCrossings()) {
        double re = real.at(square).doubleValue();
        double im = Math.sqrt(square) * imaginary.at(square).doubleValue();
        double eigenvalue = smoothness * poles.squaredOnAxis().at(square).doubleValue() / re;
        if (eigenvalue >= mu && eigenvalue <= smoothness) {
          radius = Math.min(radius, condition == imaginary ? 0 : Math.abs(im) / Math.hypot(re, im));
        }
      }
    }
    return radius;
  }

  private static double at(ModeResponse dynamics, double eigenvalue) {
    double height = RationalGain.of(dynamics.transfer(eigenvalue), 1, eigenvalue).peak().height();
    return 1 / Math.sqrt(2 * eigenvalue * height);
  }
}
