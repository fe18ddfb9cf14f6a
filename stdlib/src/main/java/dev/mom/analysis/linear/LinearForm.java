package dev.mom.analysis.linear;

import dev.mom.analysis.wide.WideMatrix;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Update;
import dev.mom.method.Method;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.core.DD;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A tuning that is linear at every step, as the matrices of each {@link Step}. Its coefficients may
 * change for ever. {@link SettledForm} describes the long run of one whose coefficients settle.
 * Safe to share among threads, and quickest when steps are asked for in order.
 */
public final class LinearForm {
  private final LinearMethod method;
  private final Coefficients coefficients;
  private final SymbolicStep first;
  private final SymbolicStep next;
  private final String name;

  /** The coefficients of step 0. */
  private final DD[] atZero;

  private final Step firstStep;
  private final Step stepZero;

  /** Throws {@link NotLinear} unless step 0 is linear. A later step is checked when it is read. */
  public static LinearForm of(Tuning tuning, Budget budget) {
    LinearForm form = withAnyBatches(tuning, budget);
    form.requireOwnErrors();
    return form;
  }

  /** The same for a caller that will {@link #requireOwnErrors} before it adds any noise. */
  public static LinearForm withAnyBatches(Tuning tuning, Budget budget) {
    LinearMethod method = LinearMethod.of(tuning.method());
    if (method.needsSum) {
      throw new NotLinear(tuning.method().name(), "names a `term` that only a sum of classes has");
    }
    return of(method, tuning, budget);
  }

  /**
   * The form on a sum, any term of which may be asked for its gradient or its prox. It may have any
   * batches.
   *
   * @param records whether the state also holds every sequence of vectors, as {@link #recorded}
   *     lists
   */
  public static LinearForm onSum(Tuning tuning, boolean records, Budget budget) {
    return of(LinearMethod.of(tuning.method(), records), tuning, budget);
  }

  /** Throws {@link NotLinear} unless step 0 is linear on some sum. */
  public static void requireLinear(Tuning tuning, Budget budget) {
    onSum(tuning, false, budget);
  }

  private static LinearForm of(LinearMethod method, Tuning tuning, Budget budget) {
    Coefficients coefficients = new Coefficients(method, tuning, budget);
    DD[] atZero = coefficients.at(0, budget);
    return new LinearForm(
        method, coefficients, atZero, method.first, method.next, tuning.method().name());
  }

  private LinearForm(
      LinearMethod method,
      Coefficients coefficients,
      DD[] atZero,
      SymbolicStep first,
      SymbolicStep next,
      String name) {
    this.method = method;
    this.coefficients = coefficients;
    this.atZero = atZero;
    this.first = first;
    this.next = next;
    this.name = name;
    firstStep = first.step(coefficients.first(), name);
    stepZero = next.step(atZero, name);
  }

  /** Whether each gradient has an error of its own, which no other shares. */
  public boolean hasOwnErrors() {
    return !method.sharesErrors;
  }

  public void requireOwnErrors() {
    if (!hasOwnErrors()) {
      throw NotLinear.sharingErrors(name);
    }
  }

  /** Whether a method, linear or not, calls {@code prox}. */
  public static boolean callsProx(Method method) {
    List<Node> values = new ArrayList<>();
    method.ruleForAnyDimension().stream()
        .flatMap(rule -> rule.updates().stream())
        .forEach((Update update) -> values.addAll(List.of(update.first(), update.next())));
    return Graphs.uses(values, Op.PROX);
  }

  /** The form on a problem with no penalty, where {@code prox} returns its point. */
  public LinearForm withoutPenalty() {
    return !first.oracles().contains(Oracle.PROX) && !next.oracles().contains(Oracle.PROX)
        ? this
        : new LinearForm(
            method, coefficients, atZero, first.withoutPenalty(), next.withoutPenalty(), name);
  }

  /** The method's name, for messages. */
  String name() {
    return name;
  }

  /** The name of the sequence behind each entry of the state. */
  public List<String> stateNames() {
    return method.stateNames;
  }

  /** The lines whose latest values follow x in the state. */
  public List<Rule.Line> recorded() {
    return method.recorded;
  }

  /** {@link #firstOracles} with their terms, for a form that is {@link #onSum}. */
  public List<OracleCall> firstCalls() {
    return method.firstCalls;
  }

  /** {@link #oracles} with their terms, for a form that is {@link #onSum}. */
  public List<OracleCall> calls() {
    return method.calls;
  }

  /** What each input of {@link #first} comes from. */
  public List<Oracle> firstOracles() {
    return first.oracles();
  }

  /** What each input of {@link #step} comes from. It is the same at every step. */
  public List<Oracle> oracles() {
    return next.oracles();
  }

  /** The step whose old state is the start and the number 1, and whose new one is that at k = 0. */
  public Step first() {
    return firstStep;
  }

  /** The step from k to k + 1, on a state whose first entry is x. */
  public Step step(long k, Budget budget) {
    return k == 0 ? stepZero : next.step(coefficients.at(k, budget), name);
  }

  /** {@link #first} in fractions, as the one matrix [a b; c d]. */
  public BigFraction[][] exactFirst(Budget budget) {
    return first.exact(coefficients.exactFirst(budget));
  }

  /** {@link #step} in fractions, as the one matrix [a b; c d]. */
  public BigFraction[][] exactStep(long k, Budget budget) {
    return next.exact(coefficients.exactAt(k, budget));
  }

  /**
   * The first step after k that may differ from step k, or {@link Long#MAX_VALUE} if none does. A
   * caller can take the equal steps in between all at once.
   */
  public long nextChange(long k, Budget budget) {
    return coefficients.nextChange(k, budget);
  }

  /** The step from which all steps are equal. Throws {@link NotLinear} if there is none. */
  public long constantFrom(Budget budget) {
    return coefficients.constantFrom(budget);
  }

  /**
   * How the steps repeat, where the formulas of the schedules prove that they do. A form that
   * becomes constant has a period of 1, or is empty here.
   */
  public Optional<Repetition> repetition(Budget budget) {
    return coefficients.repetition(budget);
  }

  /** The matrix a of step k, with each coefficient that may have been rounded moved a little. */
  WideMatrix perturbedTransition(long k, Budget budget) {
    DD[] values = coefficients.perturbedAt(k, budget);
    return next.transition(values);
  }
}
