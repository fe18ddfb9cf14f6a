package dev.mom.certificate;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Repetition;
import dev.mom.certificate.check.Proof;
import dev.mom.certificate.check.Recurrence;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.solver.NormalizedMethod;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The step, or the period of steps, that a linear method repeats after its warm-up, in fractions.
 * Only the states that affect x are kept, and x is the first.
 */
final class ExactMethod {
  /** Coefficients such as 1.9 and -0.9 are meant to add up to 1, and miss it by up to this. */
  private static final double ROUNDING = 0x1p-50;

  /** A longer warm-up is taken to differ from the repeated step, without a look. */
  private static final int LONGEST_COMPARISON = 16;

  /** The states that exact elimination starts from. Its cost grows as their fifth power. */
  private static final int MOST_STATES_WRITTEN = 2 * Recurrence.MOST_STATES;

  /** The gradients of one step. */
  final int calls;

  /** Whether one step holds from k = 0, in the state in which it would stay at x[0]. */
  final boolean startsAtRest;

  private final String name;
  private final RationalMatrix rest;
  private final List<RationalMatrix> steps = new ArrayList<>();
  private final int[] asked;
  private final List<RationalMatrix> tilted = new ArrayList<>();
  private RationalMatrix first;

  /**
   * Takes a form without a penalty, and whether its fixed point {@code leaks} from the minimizer.
   */
  ExactMethod(String name, LinearForm form, Repetition repetition, boolean leaks, Budget budget) {
    this(name, form, new int[form.oracles().size()], 1, repetition, leaks, budget);
  }

  /** On a sum of so many {@code terms}, of which each call of a step has {@code asked} one. */
  ExactMethod(
      String name,
      LinearForm form,
      int[] asked,
      int terms,
      Repetition repetition,
      boolean leaks,
      Budget budget) {
    this.name = name;
    this.asked = asked;
    int period = repetition.period();
    long aligned = (repetition.from() + period - 1) / period * period;
    for (int phase = 0; phase < period; phase++) {
      steps.add(new RationalMatrix(form.exactStep(aligned + phase, budget)));
    }
    calls = form.oracles().size();
    requireStates(MOST_STATES_WRITTEN);
    RationalMatrix start = new RationalMatrix(form.exactFirst(budget));
    first = start.block(0, 0, states(), start.columns());
    requireNoWarmUp(form, repetition.from(), budget);
    boolean repeatsAtOnce = steps.get(0).is(new RationalMatrix(form.exactStep(0, budget)));
    if (repeatsAtOnce) {
      RationalMatrix moved =
          first
              .transposed()
              .above(stacked(step -> step.block(0, states(), states(), calls).transposed()))
              .closure(steps.stream().map(step -> a(step).transposed()).toList());
      changeState(moved.pivots().transposed(), moved.transposed());
    }
    budget.poll();
    RationalMatrix x = RationalMatrix.identity(states()).block(0, 0, 1, states());
    RationalMatrix seen =
        x.above(stacked(step -> step.block(states(), 0, calls, states())))
            .closure(steps.stream().map(this::a).toList());
    changeState(seen, seen.pivots());
    requireStates(Recurrence.MOST_STATES);
    rest = findRest();
    steps.replaceAll(step -> absorbRounding(step, leaks ? 0 : ROUNDING));
    for (int term = 0; term < terms - 1; term++) {
      tilted.add(restWithSlope(term, terms - 1));
    }
    RationalMatrix fromStart =
        RationalMatrix.identity(first.columns()).block(0, 0, 1, first.columns());
    startsAtRest = period == 1 && repeatsAtOnce && first.is(rest.times(fromStart));
  }

  /**
   * Step 0 may differ, as it only sets the start. A later step that differs could break the bounds.
   */
  private void requireNoWarmUp(LinearForm form, long warmUp, Budget budget) {
    for (long k = warmUp - 1; k > 0; k--) {
      if (k >= LONGEST_COMPARISON
          || !steps.get((int) k % period()).is(new RationalMatrix(form.exactStep(k, budget)))) {
        throw Refusal.ofArgument(
            "tuning",
            "`%s` cannot be certified: its coefficients %s until k = %d"
                .formatted(name, period() == 1 ? "change" : "do not repeat", k + 1),
            "certify the tuning that it ends with; those bounds hold from that step on");
      }
    }
  }

  /** A period that is too long to span twice gets a proof that reads only the state. */
  int usableMemory(int memory) {
    int most = Proof.MOST_GRADIENTS / (period() * calls) - 1;
    if (most < 1 && period() > 1) {
      if (memory != 1) {
        throw Refusal.ofArgument("memory", "`memory` cannot be chosen for a period this long");
      }
      return 0;
    }
    if (most < 1) {
      throw Refusal.ofArgument(
          "tuning",
          "`" + name + "` calls `grad` " + calls + " times a step, too many to certify",
          "the limit is " + Proof.MOST_GRADIENTS / 2);
    }
    if (memory < 1 || memory > most) {
      throw Refusal.ofArgument("memory", "`memory` must be from 1 to " + most);
    }
    return memory;
  }

  int period() {
    return steps.size();
  }

  int states() {
    return steps.get(0).rows() - calls;
  }

  private RationalMatrix a(RationalMatrix step) {
    return step.block(0, 0, states(), states());
  }

  /** Some rows from each step, one above the other. */
  private RationalMatrix stacked(UnaryOperator<RationalMatrix> rows) {
    return steps.stream().map(rows).reduce(RationalMatrix::above).orElseThrow();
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
      steps.replaceAll(step -> toNew.joined(same).times(step).times(toOld.joined(same)));
      first = toNew.times(first);
    }
  }

  /** Each row times the state at rest is 0: the state stays, and each gradient's point is x. */
  private RationalMatrix restEquations(RationalMatrix step) {
    RationalMatrix wanted = RationalMatrix.identity(step.rows()).block(0, 0, step.rows(), states());
    for (int call = 0; call < calls; call++) {
      wanted = wanted.with(states() + call, 0, BigFraction.ONE);
    }
    return step.block(0, 0, step.rows(), states()).minus(wanted);
  }

  /** The state with x = 1 that best meets the equations. As all states are seen, it is unique. */
  private RationalMatrix findRest() {
    RationalMatrix equations = stacked(this::restEquations);
    int others = states() - 1;
    RationalMatrix solved =
        equations
            .block(0, 1, equations.rows(), others)
            .beside(equations.block(0, 0, equations.rows(), 1))
            .reduced(others);
    BigFraction[][] state = new BigFraction[states()][];
    Arrays.setAll(
        state,
        i -> new BigFraction[] {i == 0 ? BigFraction.ONE : solved.get(i - 1, others).negate()});
    return new RationalMatrix(state);
  }

  private RationalMatrix absorbRounding(RationalMatrix step, double rounding) {
    RationalMatrix mended = step;
    RationalMatrix misses = restEquations(step).times(rest);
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
      mended = mended.with(i, 0, step.get(i, 0).subtract(miss));
    }
    return mended;
  }

  /** The state that stays while x* is 0, one term's answers are 1, and the last term's are -1. */
  private RationalMatrix restWithSlope(int term, int last) {
    BigFraction[][] slopes = new BigFraction[calls][];
    Arrays.setAll(
        slopes,
        i -> new BigFraction[] {BigFraction.of(asked[i] == term ? 1 : asked[i] == last ? -1 : 0)});
    RationalMatrix answers = new RationalMatrix(slopes);
    RationalMatrix equations = stacked(this::drift);
    RationalMatrix pushes = equations.block(0, states(), equations.rows(), calls).times(answers);
    RationalMatrix solved =
        equations.block(0, 0, equations.rows(), states()).beside(pushes).reduced(states());
    if (solved.rows() < states()) {
      throw restsElsewhere();
    }
    double noise = ROUNDING * largest(equations.block(0, states(), equations.rows(), calls));
    BigFraction[][] entries = new BigFraction[states()][1];
    for (int i = 0; i < states(); i++) {
      BigFraction entry = solved.get(i, states()).negate();
      entries[i][0] = Math.abs(entry.doubleValue()) <= noise ? BigFraction.ZERO : entry;
    }
    RationalMatrix state = new RationalMatrix(entries);
    steps.replaceAll(step -> absorbSlopeRounding(step, state.above(answers), term));
    return state;
  }

  /** The step less the old state: what must be 0 at rest where x* is 0. */
  private RationalMatrix drift(RationalMatrix step) {
    return step.minus(
        RationalMatrix.identity(states()).joined(RationalMatrix.diagonal(calls, BigFraction.ZERO)));
  }

  private static double largest(RationalMatrix matrix) {
    return Arrays.stream(matrix.rounded())
        .flatMapToDouble(Arrays::stream)
        .map(Math::abs)
        .max()
        .orElse(0);
  }

  /** Step sizes such as 1 / L in `prox` and in `grad(x) / L` are meant to be equal. */
  private RationalMatrix absorbSlopeRounding(RationalMatrix step, RationalMatrix inputs, int term) {
    RationalMatrix mended = step;
    RationalMatrix misses = drift(step).times(inputs);
    for (int i = 0; i < step.rows(); i++) {
      BigFraction miss = misses.get(i, 0);
      for (int j = states(); j < step.columns() && !miss.isZero(); j++) {
        if (asked[j - states()] == term
            && Math.abs(miss.doubleValue()) < ROUNDING * Math.abs(step.get(i, j).doubleValue())) {
          mended = mended.with(i, j, step.get(i, j).subtract(miss));
          miss = BigFraction.ZERO;
        }
      }
      if (!miss.isZero()) {
        throw restsElsewhere();
      }
    }
    return mended;
  }

  private Refusal restsElsewhere() {
    return Refusal.ofArgument(
        "tuning",
        "`" + name + "` cannot be certified: its fixed point is not the minimizer of the sum",
        "a method must ask every term, and give `prox` the step size that its gradient has");
  }

  Recurrence recurrence() {
    return new Recurrence(
        steps.stream().map(ExactMethod::exact).toList(),
        exact(rest.transposed())[0],
        asked,
        tilted.stream().map(state -> exact(state.transposed())[0]).toArray(Rational[][]::new));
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

  /** A whole period as one step, which takes all the period's gradients. */
  private RationalMatrix lifted() {
    int size = states() + period() * calls;
    RationalMatrix inputs = RationalMatrix.identity(size);
    RationalMatrix state = inputs.block(0, 0, states(), size);
    RationalMatrix points = inputs.block(0, 0, 0, size);
    for (RationalMatrix step : steps) {
      RationalMatrix gradients = inputs.block(states() + points.rows(), 0, calls, size);
      RationalMatrix rows = step.times(state.above(gradients));
      state = rows.block(0, 0, states(), size);
      points = points.above(rows.block(states(), 0, calls, size));
    }
    return state.above(points);
  }

  boolean isProx(int call) {
    return !steps.get(0).get(states() + call, states() + call).isZero();
  }

  /** The largest weight that a call's answer has in x or in a point: about its step size. */
  double stepSize(int call) {
    double size = 0;
    for (RationalMatrix step : steps) {
      int column = states() + call;
      RationalMatrix weights =
          step.block(0, column, 1, 1).above(step.block(states(), column, calls, 1));
      size = Math.max(size, largest(weights));
    }
    return size;
  }

  /**
   * A period on the first term alone, in other coordinates, with gradients in units of L, rounded
   * only at the end.
   */
  NormalizedMethod plant(RationalMatrix basis, double mu, double smoothness) {
    RationalMatrix inverse = basis.inverse();
    int gradients = period() * calls;
    RationalMatrix units = RationalMatrix.diagonal(gradients, BigFraction.from(smoothness));
    for (int call = 0; call < gradients; call++) {
      units = asked[call % calls] == 0 ? units : units.with(call, call, BigFraction.ZERO);
    }
    RationalMatrix changed =
        basis
            .joined(RationalMatrix.identity(gradients))
            .times(lifted())
            .times(inverse.joined(units));
    return new NormalizedMethod(mu / smoothness, changed.rounded(), inverse.rounded()[0]);
  }
}
