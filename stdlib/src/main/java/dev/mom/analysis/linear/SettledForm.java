package dev.mom.analysis.linear;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.method.Method;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;

/**
 * The long run of a linear tuning that is constant after a warm-up, on a problem with no penalty.
 */
public final class SettledForm {
  /** A relative drift per step that is too large to come from rounded coefficients. */
  private static final double SURE_LEAK = 1e-12;

  private final LinearForm form;
  private final long warmUp;
  private final Step first;
  private final Step last;
  private Step steady;
  private WideMatrix toSteady;
  private WideMatrix fromSteady;
  private final TransferFunctions alone;
  private final boolean leaks;
  private final boolean comesToRest;

  /** Throws {@link NotLinear} unless the tuning is linear, and constant after its first steps. */
  public SettledForm(Tuning tuning, Budget budget) {
    this(LinearForm.of(tuning, budget), budget);
  }

  /** Throws {@link NotLinear} unless the form is constant after its first steps. */
  public SettledForm(LinearForm form, Budget budget) {
    this(form.withoutPenalty(), form.constantFrom(budget), budget);
    if (last.gradients() == 0) {
      throw new NotLinear(form.name(), "never moves x by a gradient");
    }
  }

  private SettledForm(LinearForm form, long warmUp, Budget budget) {
    this.form = form;
    this.warmUp = warmUp;
    first = form.first();
    last = form.step(warmUp, budget);
    steady = last;
    toSteady = WideMatrix.identity(last.states());
    fromSteady = toSteady;
    dropUnmoved();
    dropUnseen();
    alone = steady.transfer(output());
    leaks = findLeak(budget);
    comesToRest = warmUp > 0 && !last.movesX() && (warmUp > 1 || form.step(0, budget).movesX());
  }

  /** Whether a tuning {@link #leaks} if it keeps the coefficients of one step. */
  public static boolean leaksAt(LinearForm form, long step, Budget budget) {
    return new SettledForm(form.withoutPenalty(), step, budget).leaks;
  }

  /** Whether a schedule ends with a step size of 0, so that gradients stop moving x. */
  public boolean comesToRest() {
    return comesToRest;
  }

  /** Every step, those of the warm-up included. */
  public LinearForm form() {
    return form;
  }

  /**
   * A small drift is put down to rounding only if perturbing the rounded numbers changes it by at
   * least its own size.
   */
  private boolean findLeak(Budget budget) {
    Polynomial poles = alone.denominator();
    double leak = poles.atOne().doubleValue();
    if (Math.abs(leak) <= Polynomial.WIDE_ROUNDING * poles.size()) {
      return false;
    }
    if (Math.abs(leak) > SURE_LEAK * poles.size()) {
      return true;
    }
    WideMatrix nudged = toSteady.times(form.perturbedTransition(warmUp, budget)).times(fromSteady);
    return Math.abs(nudged.characteristic().at(1).doubleValue() - leak) < Math.abs(leak);
  }

  /**
   * Whether x drifts where there is no gradient, as under weight decay, however slowly.
   * Coefficients such as 1.9 and -0.9, which miss a sum of 1 by their rounding, are no leak.
   */
  public boolean leaks() {
    return leaks;
  }

  /** Whether all coefficients are polynomials in the parameters, with no schedule or switch. */
  public static boolean isPolynomial(Method method) {
    LinearMethod linear = LinearMethod.of(method);
    return linear.firstTape.isPolynomial()
        && linear.nextTape.isPolynomial()
        && linear.checks.isEmpty();
  }

  /** Drops the combinations of states that stay 0, such as the difference of two copies of x. */
  private void dropUnmoved() {
    if (warmUp() > 0) {
      return;
    }
    WideMatrix seeds = first.a().transposed().above(first.b().transposed());
    Subspace moved = new Subspace(seeds.above(last.b().transposed()), last.a().transposed());
    if (!moved.isEverything()) {
      changeState(moved.coordinates().transposed(), moved.basis().transposed());
    }
  }

  /** Drops the combinations of states that reach neither x nor a gradient's point. */
  private void dropUnseen() {
    Subspace seen = new Subspace(output().above(steady.c()), steady.a());
    if (!seen.isEverything()) {
      changeState(seen.basis(), seen.coordinates());
    }
  }

  private void changeState(WideMatrix toNew, WideMatrix toOld) {
    steady =
        new Step(
            toNew.times(steady.a()).times(toOld),
            toNew.times(steady.b()),
            steady.c().times(toOld),
            steady.d());
    fromSteady = fromSteady.times(toOld);
    toSteady = toNew.times(toSteady);
  }

  /** The step whose old state is the start and the number 1, and whose new one is that at k = 0. */
  public Step first() {
    return first;
  }

  /** How many steps come before the coefficients are constant. */
  public long warmUp() {
    return warmUp;
  }

  /** The step after the warm-up, less the states that do not matter. */
  public Step steady() {
    return steady;
  }

  /** The matrix that gives the state of {@link #steady} from that of {@link #form}. */
  public WideMatrix toSteady() {
    return toSteady;
  }

  /** The row that gives x from the state of {@link #steady}. */
  public WideMatrix output() {
    return fromSteady.row(0);
  }

  /** The denominator of {@link #transfer}. */
  public Polynomial characteristic(double eigenvalue) {
    return steady.gradients() == 1
        ? alone.denominatorOnMode(eigenvalue)
        : steady.onMode(eigenvalue).a().characteristic();
  }

  /** From the gradients' errors to x and y on a mode. An eigenvalue of 0 gives the method alone. */
  public TransferFunctions transfer(double eigenvalue) {
    TransferFunctions transfer =
        eigenvalue == 0
            ? alone
            : steady.gradients() == 1
                ? alone.onMode(eigenvalue)
                : steady.onMode(eigenvalue).transfer(output());
    return leaks ? transfer.leaking() : transfer;
  }
}
