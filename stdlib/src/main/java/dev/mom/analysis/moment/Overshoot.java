package dev.mom.analysis.moment;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import org.apache.commons.numbers.core.DD;

/**
 * The most that a stable tuning multiplies f - f* by, at any step, from any start, with no noise.
 */
public final class Overshoot {
  /** The search ends once no later step can beat the best by more than this factor. */
  private static final double CLOSE_ENOUGH = 1 + 1e-12;

  /** Enough to sum over 2^128 steps, by which any stable mode has died out. */
  private static final int MOST_DOUBLINGS = 128;

  private Overshoot() {}

  public static double of(SettledForm linear, Spectrum spectrum, Budget budget) {
    double worst = 1;
    for (int mode = spectrum.size() - 1; mode >= 0; mode--) {
      worst = onMode(linear, spectrum.eigenvalue(mode), worst, budget);
    }
    return worst;
  }

  private static double onMode(SettledForm linear, double eigenvalue, double known, Budget budget) {
    WideMatrix first = linear.first().onMode(eigenvalue).a();
    if (!first.block(0, 1, first.rows(), 1).isZero()) {
      throw new Refusal("the overshoot is unbounded: the method starts with a fixed push");
    }
    WideMatrix state = first.block(0, 0, first.rows(), 1);
    double worst = known;
    for (long k = 0; k < linear.warmUp(); k++) {
      budget.poll();
      state = linear.form().step(k, budget).onMode(eigenvalue).a().times(state);
      worst = Math.max(worst, Math.pow(state.rounded(0, 0), 2));
    }
    state = linear.toSteady().times(state);
    WideMatrix loop = linear.steady().onMode(eigenvalue).a();
    WideMatrix energy = energy(loop, linear.output(), eigenvalue);
    for (long stride = 1;
        boundFromHere(state, loop, energy) / eigenvalue > worst * CLOSE_ENOUGH;
        stride += 1 + stride / 4) {
      for (long k = 0; k < stride; k++) {
        budget.poll();
        worst = Math.max(worst, Math.pow(linear.output().times(state).rounded(0, 0), 2));
        state = loop.times(state);
      }
    }
    return worst;
  }

  /**
   * The quadratic form of a state that gives the sum of eigenvalue x^2 from there on. The factor
   * keeps the entries in range for states in the units of x and in those of the gradient.
   */
  private static WideMatrix energy(WideMatrix loop, WideMatrix output, double eigenvalue) {
    WideMatrix energy = output.transposed().times(eigenvalue).times(output);
    WideMatrix power = loop.transposed();
    for (int i = 0; i < MOST_DOUBLINGS && !power.isZero(); i++) {
      energy = energy.plus(power.around(energy));
      power = power.times(power);
    }
    return energy;
  }

  /**
   * Any later x^2 is a sum of terms (x[k] - x[k+1]) (x[k] + x[k+1]), which Cauchy-Schwarz bounds.
   */
  private static double boundFromHere(WideMatrix state, WideMatrix loop, WideMatrix energy) {
    double differences =
        loop.plusDiagonal(DD.of(-1)).times(state).transposed().around(energy).rounded(0, 0);
    double sums = loop.plusDiagonal(DD.ONE).times(state).transposed().around(energy).rounded(0, 0);
    return Math.sqrt(differences) * Math.sqrt(sums);
  }
}
