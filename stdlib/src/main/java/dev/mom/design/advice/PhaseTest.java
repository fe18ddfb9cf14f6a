package dev.mom.design.advice;

import dev.mom.analysis.GmmForm;

/**
 * Zames and Falb's criterion with one step of memory, on a grid of frequencies. It proves nothing,
 * but tells in microseconds where a certificate will be found.
 */
final class PhaseTest {
  private static final int FREQUENCIES = 96;

  private final double mu;
  private final double smoothness;
  private final double[] sines = new double[FREQUENCIES];
  private final double[] cosines = new double[FREQUENCIES];

  PhaseTest(double mu, double smoothness) {
    this.mu = mu;
    this.smoothness = smoothness;
    double lowest = 1e-3 * Math.sqrt(mu / smoothness);
    for (int i = 0; i < FREQUENCIES; i++) {
      // A square spaces them closely at the top, where the phase turns fastest.
      double omega = Math.PI * Math.pow(lowest, Math.pow(i / (FREQUENCIES - 1.0), 2));
      sines[i] = Math.sin(omega);
      cosines[i] = Math.cos(omega);
    }
  }

  /**
   * Whether some h from 0 to 1 gives (1 - h / z) p_L(z) / p_mu(z) a positive real part all round
   * the unit circle, where p is a mode's characteristic polynomial.
   */
  boolean passes(GmmForm form) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < FREQUENCIES && low < high; i++) {
      double[] steep = at(form, smoothness, i);
      double[] flat = at(form, mu, i);
      double real = steep[0] * flat[0] + steep[1] * flat[1];
      double delayed = real * cosines[i] + (steep[1] * flat[0] - steep[0] * flat[1]) * sines[i];
      if (delayed > 0) {
        high = Math.min(high, real / delayed);
      } else {
        low = Math.max(low, real / -Math.abs(delayed));
      }
    }
    return low < high;
  }

  /** p(z) / z. */
  private double[] at(GmmForm form, double eigenvalue, int frequency) {
    double u = form.alpha() * eigenvalue;
    double e = 1 - form.beta() + u * form.nu();
    return new double[] {u - (2 - e) * (1 - cosines[frequency]), e * sines[frequency]};
  }
}
