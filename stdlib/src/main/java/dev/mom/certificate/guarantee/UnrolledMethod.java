package dev.mom.certificate.guarantee;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Oracle;
import dev.mom.analysis.linear.OracleCall;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.graph.Node;
import dev.mom.method.Rule;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a linear method on an unknown function, so that each iterate is a combination of answers.
 */
public final class UnrolledMethod {
  /**
   * A product of N steps' coefficients has N times their digits. Each is cut to this many, which is
   * far more than a run in doubles keeps, and the proof is about the coefficients that result.
   */
  private static final int DIGITS = 100;

  /** A step may add no free vector, so this limit is needed beside the one on those. */
  public static final int MOST_STEPS = 200;

  /**
   * One run.
   *
   * @param sequences each recorded sequence's values by step, with null where it has none
   */
  public record Run(
      List<RationalVector> iterates, Map<String, List<@Nullable RationalVector>> sequences) {}

  private final OraclePath path;
  private final LinearForm form;
  private final List<String> free;
  private final Budget budget;
  private final List<RationalVector[]> rows = new ArrayList<>();

  /** Where the first run's vectors start, and how far those of the present run lie behind them. */
  private final int firstVector;

  private int twinDistance;

  /** Takes the names of the sequences whose first values are arbitrary. */
  public UnrolledMethod(
      OraclePath path, LinearForm form, int steps, List<String> free, Budget budget) {
    if (steps > MOST_STEPS) {
      throw Refusal.ofArgument(
          "steps",
          "a guarantee can span at most " + MOST_STEPS + " steps",
          "`certify` proves a rate for all steps at once");
    }
    this.path = path;
    this.form = form;
    this.free = free;
    this.budget = budget;
    firstVector = path.size();
    for (String name : free) {
      if (name.equals("x") || !form.stateNames().contains(name)) {
        throw Refusal.ofArgument(
            "free",
            "`free` must name sequences of vectors other than x, and `" + name + "` is none");
      }
    }
    rows.add(exact(form.exactFirst(budget)));
    for (int k = 0; k < steps; k++) {
      form.step(k, budget);
      rows.add(exact(form.exactStep(k, budget)));
    }
  }

  private static RationalVector[] exact(BigFraction[][] matrix) {
    return Arrays.stream(matrix)
        .map(
            row ->
                RationalVector.of(
                    row.length, j -> Rational.of(row[j].getNumerator(), row[j].getDenominator())))
        .toArray(RationalVector[]::new);
  }

  /** Adds a run from a start of its own to the path. Call it at most twice, before any measure. */
  public Run run() {
    twinDistance = path.size() - firstVector;
    if (Arrays.stream(rows.get(0)).anyMatch(row -> row.has(1))) {
      throw Refusal.ofArgument(
          "tuning", "a guarantee needs sequences that start at 0 or at combinations of x[0]");
    }
    RationalVector start = RationalVector.unit(path.add(Origin.START, twin()));
    List<RationalVector> state =
        step(rows.get(0), List.of(start, RationalVector.ZERO), form.firstCalls());
    for (String name : free) {
      RationalVector offset = RationalVector.unit(path.add(Origin.OFFSET, twin()));
      for (int i = 0; i < state.size(); i++) {
        state.set(
            i, form.stateNames().get(i).equals(name) ? state.get(i).plus(offset) : state.get(i));
      }
    }
    List<List<RationalVector>> states = new ArrayList<>(List.of(state));
    for (RationalVector[] step : rows.subList(1, rows.size())) {
      budget.poll();
      state = step(step, state, form.calls());
      states.add(state);
    }
    return new Run(states.stream().map(each -> each.get(0)).toList(), sequences(states));
  }

  private Map<String, List<@Nullable RationalVector>> sequences(List<List<RationalVector>> states) {
    Map<String, List<@Nullable RationalVector>> sequences = new LinkedHashMap<>();
    for (int i = 0; i < form.recorded().size(); i++) {
      Rule.Line line = form.recorded().get(i);
      List<@Nullable RationalVector> values = new ArrayList<>();
      for (int k = line.setsNext() ? 0 : 1; k < states.size(); k++) {
        values.add(k == 0 && line.first() == null ? null : states.get(k).get(1 + i));
      }
      sequences.put(line.name(), values);
    }
    return sequences;
  }

  private int twin() {
    return twinDistance == 0 ? OraclePath.NONE : path.size() - twinDistance;
  }

  private List<RationalVector> step(
      RationalVector[] step, List<RationalVector> state, List<OracleCall> calls) {
    List<RationalVector> known = new ArrayList<>(state);
    int states = step.length - calls.size();
    for (OracleCall call : calls) {
      int own = known.size();
      known.add(RationalVector.unit(path.size()));
      known.set(own, answer(call, combination(step[states + own - state.size()], known)));
    }
    List<RationalVector> next = new ArrayList<>();
    for (int i = 0; i < states; i++) {
      next.add(combination(step[i], known));
    }
    return next;
  }

  private static RationalVector combination(RationalVector weights, List<RationalVector> vectors) {
    return weights.combine(vectors).map(entry -> entry.truncated(DIGITS));
  }

  /**
   * On a single class, a method that takes its gradient has no penalty left for its {@code prox}.
   */
  private boolean lacksPenalty(OracleCall prox) {
    return path.terms().size() == 1
        && prox.term() == Node.USUAL_TERM
        && form.oracles().contains(Oracle.GRAD);
  }

  private RationalVector answer(OracleCall call, RationalVector point) {
    int terms = path.terms().size();
    boolean isProx = call.oracle() == Oracle.PROX;
    int term = call.term() != Node.USUAL_TERM ? call.term() : isProx ? terms - 1 : 0;
    if (term >= terms) {
      throw Refusal.ofArgument(
          "tuning",
          "the method asks for `term: " + term + "`, but the class's last term is " + (terms - 1),
          "terms count from 0");
    }
    if (isProx && (!point.has(path.size()) || lacksPenalty(call))) {
      return RationalVector.ZERO;
    }
    boolean noisy = !isProx && path.relativeError() > 0;
    int earlier = noisy ? OraclePath.NONE : path.find(term, point);
    if (earlier != OraclePath.NONE && path.terms().get(term).isSingleValued()) {
      return path.answer(earlier).g();
    }
    RationalVector answer =
        RationalVector.unit(path.add(new FreeVector(Origin.ANSWER, term, point, twin())));
    return noisy ? answer.plus(RationalVector.unit(path.add(Origin.ERROR, twin()))) : answer;
  }
}
