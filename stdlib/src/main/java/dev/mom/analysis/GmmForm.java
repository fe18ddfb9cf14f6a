package dev.mom.analysis;

import dev.mom.analysis.linear.NotLinear;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.util.Optional;
import org.apache.commons.numbers.core.DD;

/**
 * A member of the family of the generalized momentum method.
 *
 * @param lookAhead whether the reported iterate is GMM's y, where the gradient is taken, as in the
 *     frameworks' Nesterov and in QHM. It is false where nu is 0, as x and y are then the same.
 */
public record GmmForm(double alpha, double beta, double nu, boolean lookAhead) {
  /** Far above rounding, and far below the effect of any real difference in the first steps. */
  private static final double SAME_ITERATE = 1e-13;

  public GmmForm(double alpha, double beta, double nu) {
    this(alpha, beta, nu, false);
  }

  /**
   * The form of a tuning after its first steps, however its method is spelled. It is empty for a
   * tuning outside the family.
   */
  public static Optional<GmmForm> of(Tuning tuning, Budget budget) {
    GmmForm direct = GmmShortcut.of(tuning, budget);
    if (direct != null) {
      return Optional.of(direct);
    }
    try {
      return of(new SettledForm(tuning, budget));
    } catch (NotLinear e) {
      return Optional.empty();
    }
  }

  /**
   * Matches the transfer functions from the gradient to x and to y with GMM's. Those have the
   * denominator (z - 1) (z - beta), and the numerators -alpha z and -alpha ((1 + nu) z - nu).
   */
  static Optional<GmmForm> of(SettledForm linear) {
    if (linear.steady().gradients() != 1 || linear.leaks() || linear.comesToRest()) {
      return Optional.empty();
    }
    TransferFunctions transfer = linear.transfer(0);
    int extra = transfer.denominator().degree() - 2;
    Polynomial poles = transfer.denominator();
    Polynomial toX = transfer.numerator(TransferFunctions.ITERATE, 0);
    Polynomial toY = transfer.numerator(1, 0);
    if (!(startsAt(poles, extra) && startsAt(toY, extra) && vanishes(poles.at(1), poles))) {
      return Optional.empty();
    }
    boolean plain = startsAt(toX, extra + 1) && vanishes(toX.minus(toY).at(1), toY);
    boolean lookAhead = !plain && vanishes(DD.of(toX.minus(toY).size()), toY);
    DD alpha = toX.at(1).negate();
    if (!(plain || lookAhead) || (alpha.isZero() && toY.size() > 0)) {
      return Optional.empty();
    }
    double beta = vanishes(poles.get(extra), poles) ? 0 : poles.get(extra).doubleValue();
    double nu = vanishes(toY.get(extra), toY) ? 0 : toY.get(extra).divide(alpha).doubleValue();
    return Optional.of(new GmmForm(alpha.doubleValue() + 0.0, beta, nu, lookAhead));
  }

  private static boolean startsAt(Polynomial p, int power) {
    for (int lower = 0; lower < power; lower++) {
      if (!vanishes(p.get(lower), p)) {
        return false;
      }
    }
    return true;
  }

  private static boolean vanishes(DD number, Polynomial scale) {
    return Math.abs(number.hi()) <= Polynomial.DOUBLE_ROUNDING / 2 * scale.size();
  }

  /**
   * Whether a tuning of this form has GMM's iterates from the very first step. One with a warm-up,
   * a start that is not at rest, or PyTorch's dampening does not.
   */
  public boolean holdsFromFirstStep(Tuning tuning, Budget budget) {
    SettledForm linear = new SettledForm(tuning, budget);
    // An irrational curvature keeps different rules from giving equal iterates by chance.
    double eigenvalue = alpha == 0 ? 1 : 1 / (alpha * (Math.PI + Math.abs(nu)));
    double u = alpha * eigenvalue;
    WideMatrix state = linear.first().onMode(eigenvalue).a();
    double expected = 1;
    double move = -u * (lookAhead ? 1 + nu : 1);
    for (long k = 0; k <= linear.warmUp() + state.rows() + 1; k++) {
      budget.poll();
      double scale = Math.abs(expected) + Math.abs(move);
      double x = state.rounded(0, 0);
      if (Math.abs(x - expected) > SAME_ITERATE * scale || state.rounded(0, 1) != 0) {
        return false;
      }
      // Rescaling keeps a long warm-up from underflowing.
      state = linear.form().step(k, budget).onMode(eigenvalue).a().times(state).times(1 / scale);
      expected = (x + move) / scale;
      double moved = state.rounded(0, 0) - x / scale;
      move = (beta - u * nu) * moved - u * state.rounded(0, 0);
    }
    return true;
  }
}
