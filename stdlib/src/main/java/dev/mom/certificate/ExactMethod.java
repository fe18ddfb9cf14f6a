package dev.mom.certificate;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.certificate.check.Rational;
import dev.mom.certificate.check.Recurrence;
import dev.mom.certificate.solver.NormalizedMethod;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The step that a linear method repeats after its warm-up, in fractions. Only the states that
 * affect x are kept, and x is the first.
 */
final class ExactMethod {
  /** Coefficients such as 1.9 and -0.9 are meant to add up to 1, and miss it by up to this. */
  private static final double ROUNDING = 0x1p-50;

  /** A longer warm-up is taken to differ from the repeated step, without a look. */
  private static final int LONGEST_COMPARISON = 16;

  /** The states that exact elimination starts from. Its cost grows as their fifth power. */
  private static final int MOST_STATES_WRITTEN = 2 * Recurrence.MOST_STATES;

  final int calls;

  /** Whether the repeated step holds from k = 0, in the state in which it would stay at x[0]. */
  final boolean startsAtRest;

  private final String name;
  private final RationalMatrix rest;
  private RationalMatrix step;
  private RationalMatrix first;

  ExactMethod(String name, SettledForm linear, Budget budget) {
    this.name = name;
    step = new RationalMatrix(linear.form().exactStep(linear.warmUp(), budget));
    calls = linear.steady().gradients();
    requireStates(MOST_STATES_WRITTEN);
    RationalMatrix start = new RationalMatrix(linear.form().exactFirst(budget));
    first = start.block(0, 0, states(), start.columns());
    requireNoSchedule(linear, budget);
    boolean constant = step.is(new RationalMatrix(linear.form().exactStep(0, budget)));
    if (constant) {
      RationalMatrix moved = first.beside(b()).transposed().closure(a().transposed());
      changeState(moved.pivots().transposed(), moved.transposed());
    }
    budget.poll();
    RationalMatrix x = RationalMatrix.identity(states()).block(0, 0, 1, states());
    RationalMatrix seen = x.above(step.block(states(), 0, calls, states())).closure(a());
    changeState(seen, seen.pivots());
    requireStates(Recurrence.MOST_STATES);
    rest = findRest();
    absorbRounding(linear.leaks() ? 0 : ROUNDING);
    RationalMatrix fromStart =
        RationalMatrix.identity(first.columns()).block(0, 0, 1, first.columns());
    startsAtRest = constant && first.is(rest.times(fromStart));
  }

  /**
   * Step 0 may differ, as it only sets the start. A later step that differs could break the bounds.
   */
  private void requireNoSchedule(SettledForm linear, Budget budget) {
    for (long k = linear.warmUp() - 1; k > 0; k--) {
      if (k >= LONGEST_COMPARISON
          || !step.is(new RationalMatrix(linear.form().exactStep(k, budget)))) {
        throw Refusal.ofArgument(
            "tuning",
            "`" + name + "` cannot be certified: its coefficients change until k = " + (k + 1),
            "certify the constant tuning that it ends with; those bounds hold from that step on");
      }
    }
  }

  private int states() {
    return step.rows() - calls;
  }

  private RationalMatrix a() {
    return step.block(0, 0, states(), states());
  }

  private RationalMatrix b() {
    return step.block(0, states(), states(), calls);
  }

  private void requireStates(int most) {
    if (states() > most) {
      throw Refusal.ofArgument(
          "tuning",
          "`" + name + "` remembers " + states() + " vectors, too many for a certificate",
          "the limit is " + Recurrence.MOST_STATES);
    }
  }

  private void changeState(RationalMatrix toNew, RationalMatrix toOld) {
    if (toNew.rows() < states()) {
      RationalMatrix same = RationalMatrix.identity(calls);
      step = toNew.joined(same).times(step).times(toOld.joined(same));
      first = toNew.times(first);
    }
  }

  /** Each row times the state at rest is 0: the state stays, and each gradient's point is x. */
  private RationalMatrix restEquations() {
    RationalMatrix wanted = RationalMatrix.identity(step.rows()).block(0, 0, step.rows(), states());
    for (int call = 0; call < calls; call++) {
      wanted = wanted.with(states() + call, 0, BigFraction.ONE);
    }
    return step.block(0, 0, step.rows(), states()).minus(wanted);
  }

  /** The state with x = 1 that best meets the equations. As all states are seen, it is unique. */
  private RationalMatrix findRest() {
    RationalMatrix equations = restEquations();
    int others = states() - 1;
    RationalMatrix solved =
        equations
            .block(0, 1, step.rows(), others)
            .beside(equations.block(0, 0, step.rows(), 1))
            .reduced(others);
    BigFraction[][] state = new BigFraction[states()][];
    Arrays.setAll(
        state,
        i -> new BigFraction[] {i == 0 ? BigFraction.ONE : solved.get(i - 1, others).negate()});
    return new RationalMatrix(state);
  }

  private void absorbRounding(double rounding) {
    RationalMatrix misses = restEquations().times(rest);
    for (int i = 0; i < step.rows(); i++) {
      BigFraction miss = misses.get(i, 0);
      if (miss.isZero()) {
        continue;
      }
      double terms = 0;
      for (int j = 0; j < states(); j++) {
        terms += Math.abs(step.get(i, j).doubleValue() * rest.get(j, 0).doubleValue());
      }
      if (!(Math.abs(miss.doubleValue()) <= rounding * terms)) {
        throw Refusal.ofArgument(
            "tuning",
            "`" + name + "` cannot be certified: its fixed point is not the minimizer",
            "weight decay does this; put it in the problem as a ridge, and certify the rest");
      }
      step = step.with(i, 0, step.get(i, 0).subtract(miss));
    }
  }

  Recurrence recurrence() {
    return new Recurrence(exact(step), exact(rest.transposed())[0]);
  }

  private static Rational[][] exact(RationalMatrix matrix) {
    Rational[][] exact = new Rational[matrix.rows()][matrix.columns()];
    for (int i = 0; i < exact.length; i++) {
      for (int j = 0; j < matrix.columns(); j++) {
        exact[i][j] =
            Rational.of(matrix.get(i, j).getNumerator(), matrix.get(i, j).getDenominator());
      }
    }
    return exact;
  }

  /** The map to x and the other states' distances from rest, in which no large terms cancel. */
  RationalMatrix differences() {
    RationalMatrix map = RationalMatrix.identity(states());
    for (int i = 1; i < states(); i++) {
      map = map.with(i, 0, rest.get(i, 0).negate());
    }
    return map;
  }

  double[] rest() {
    return rest.transposed().rounded()[0];
  }

  /** The method in other coordinates, with gradients in units of L, rounded only at the end. */
  NormalizedMethod plant(RationalMatrix basis, double mu, double smoothness) {
    RationalMatrix inverse = basis.inverse();
    RationalMatrix changed =
        basis
            .joined(RationalMatrix.identity(calls))
            .times(step)
            .times(inverse.joined(RationalMatrix.diagonal(calls, BigFraction.from(smoothness))));
    return new NormalizedMethod(mu / smoothness, changed.rounded(), inverse.rounded()[0]);
  }
}
