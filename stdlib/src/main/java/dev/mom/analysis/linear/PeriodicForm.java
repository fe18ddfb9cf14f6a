package dev.mom.analysis.linear;

import dev.mom.analysis.wide.WideMatrix;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.core.DD;

/** The long run of a linear tuning whose schedule repeats, on a problem with no penalty. */
public final class PeriodicForm {
  /** A product is rescaled when its size leaves 2^-64 to 2^64, long before it could overflow. */
  private static final int LARGEST_EXPONENT = 64;

  /** The matrix times 2^exponent. A long period's product need not fit in a double. */
  public record Scaled(WideMatrix matrix, int exponent) {}

  private final LinearForm form;
  private final Repetition repetition;
  private final List<Step> steps = new ArrayList<>();

  /** For gradient descent and its like, each step's factor is a + eigenvalue bc. */
  private final List<DD[]> factors = new ArrayList<>();

  // These leave out the states that do not matter, such as a buffer with no momentum.
  private WideMatrix toKept;
  private WideMatrix fromKept;

  /** Empty unless the form is known to repeat with a period of 2 or more. */
  public static Optional<PeriodicForm> of(LinearForm form, Budget budget) {
    return form.repetition(budget)
        .filter(repetition -> repetition.period() > 1)
        .map(repetition -> new PeriodicForm(form.withoutPenalty(), repetition, budget));
  }

  private PeriodicForm(LinearForm form, Repetition repetition, Budget budget) {
    this.form = form;
    this.repetition = repetition;
    if (form.oracles().isEmpty()) {
      throw new NotLinear(form.name(), "never moves x by a gradient");
    }
    Step first = form.first();
    int size = first.states() + form.oracles().size();
    budget.reserve(64L * period() * size * size);
    for (int phase = 0; phase < period(); phase++) {
      budget.poll();
      Step step = form.step(repetition.from() + phase, budget);
      steps.add(step);
      if (size == 2) {
        factors.add(new DD[] {step.a().get(0, 0), step.b().times(step.c()).get(0, 0)});
      }
    }
    toKept = WideMatrix.identity(first.states());
    fromKept = toKept;
    dropIdleStates(first);
  }

  /** Drops what stays 0, and then what reaches neither x nor a gradient's point. */
  private void dropIdleStates(Step first) {
    WideMatrix period = WideMatrix.identity(first.states());
    WideMatrix moved = first.a().transposed().above(first.b().transposed());
    WideMatrix seen = new WideMatrix(0, first.states());
    WideMatrix pushed = seen;
    for (Step step : steps) {
      seen = spanOf(seen.above(period.row(0)).above(step.c().times(period)));
      pushed = spanOf(pushed.times(step.a().transposed()).above(step.b().transposed()));
      period = rescaled(step.a().times(period), 0).matrix();
    }
    if (repetition.from() == 0) {
      Subspace reached = new Subspace(moved.above(pushed), period.transposed());
      toKept = reached.coordinates().transposed();
      fromKept = reached.basis().transposed();
    }
    Subspace read = new Subspace(seen.times(fromKept), toKept.times(period).times(fromKept));
    toKept = read.basis().times(toKept);
    fromKept = fromKept.times(read.coordinates());
  }

  private static WideMatrix spanOf(WideMatrix rows) {
    return new Subspace(rows, new WideMatrix(rows.columns(), rows.columns())).basis();
  }

  /** Every step, those before the schedule repeats included. */
  public LinearForm form() {
    return form;
  }

  public Repetition repetition() {
    return repetition;
  }

  public int period() {
    return repetition.period();
  }

  /** The gradients that a period takes. It bounds the degree of {@link #overPeriod}'s entries. */
  public int gradients() {
    return period() * form.oracles().size();
  }

  /** The refusal of what only a constant tuning has. */
  public NotLinear notConstant() {
    return NotLinear.repeating(form.name(), period());
  }

  /** Whether x drifts at some step where there is no gradient, as under weight decay. */
  public boolean leaks(Budget budget) {
    for (int phase = 0; phase < period(); phase++) {
      if (SettledForm.leaksAt(form, repetition.from() + phase, budget)) {
        return true;
      }
    }
    return false;
  }

  /** What one period does to the state on a mode: the monodromy matrix. */
  public Scaled overPeriod(double eigenvalue) {
    if (!factors.isEmpty()) {
      return productOfFactors(eigenvalue);
    }
    Scaled product = new Scaled(fromKept, 0);
    for (Step step : steps) {
      product = rescaled(step.onMode(eigenvalue).a().times(product.matrix()), product.exponent());
    }
    return rescaled(toKept.times(product.matrix()), product.exponent());
  }

  /** The same for one state and one gradient. Periods are longest there, and matrices are slow. */
  private Scaled productOfFactors(double eigenvalue) {
    EigenvalueLimits.requireInRange(eigenvalue);
    DD product = DD.ONE;
    int exponent = 0;
    for (DD[] factor : factors) {
      product = product.multiply(factor[0].add(factor[1].multiply(eigenvalue)));
      int excess = excess(product.hi());
      product = excess == 0 ? product : product.scalb(-excess);
      exponent += excess;
    }
    return new Scaled(new WideMatrix(1, 1).plusDiagonal(product), exponent);
  }

  private static Scaled rescaled(WideMatrix matrix, int exponent) {
    int excess = excess(matrix.largest());
    return new Scaled(
        excess == 0 ? matrix : matrix.times(Math.scalb(1.0, -excess)), exponent + excess);
  }

  private static int excess(double size) {
    int exponent = Math.getExponent(size);
    return size != 0 && Math.abs(exponent) > LARGEST_EXPONENT ? exponent : 0;
  }
}
