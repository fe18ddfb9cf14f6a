package dev.mom.analysis.linear;

import dev.mom.analysis.wide.WideMatrix;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.numbers.core.DD;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A {@link Step} whose entries are still expressions. The rows are the new state and then the
 * calls' points, and the columns are the old state and then the oracles' answers.
 */
final class SymbolicStep {
  /** The column of a source that a linear method must not have. */
  private static final int FORBIDDEN = -1;

  /** One entry of the matrix, whose value is that of the coefficient with this index. */
  private record Term(int row, int column, int coefficient, Node source) {}

  private final int inputs;
  private final int states;
  private final List<Oracle> oracles;
  private final List<Term> terms;
  private final List<Node> coefficients;

  /** Takes a node for each entry of the old state and of the new one. */
  static SymbolicStep of(List<Node> before, List<Node> after, Linearizer linearizer) {
    List<Node> calls = callsBehind(after, linearizer);
    List<Node> rows = new ArrayList<>(after);
    calls.forEach(call -> rows.add(Linearizer.point(call)));
    List<Node> coefficients = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (Map.Entry<Node, Node> term : linearizer.sum(rows.get(row)).entrySet()) {
        int call = calls.indexOf(term.getKey());
        int column = call >= 0 ? before.size() + call : before.indexOf(term.getKey());
        terms.add(new Term(row, column, coefficients.size(), term.getKey()));
        coefficients.add(term.getValue());
      }
    }
    List<Oracle> oracles = calls.stream().map(SymbolicStep::oracle).toList();
    return new SymbolicStep(before.size(), after.size(), oracles, terms, coefficients);
  }

  private SymbolicStep(
      int inputs, int states, List<Oracle> oracles, List<Term> terms, List<Node> coefficients) {
    this.inputs = inputs;
    this.states = states;
    this.oracles = oracles;
    this.terms = terms;
    this.coefficients = coefficients;
  }

  /** The calls of the step that has this new state, in the order of its inputs. */
  static List<OracleCall> calls(List<Node> after, Linearizer linearizer) {
    return callsBehind(after, linearizer).stream()
        .map(call -> new OracleCall(oracle(call), call.index()))
        .toList();
  }

  private static Oracle oracle(Node call) {
    return call.op() == Op.PROX ? Oracle.PROX : Oracle.GRAD;
  }

  private static List<Node> callsBehind(List<Node> roots, Linearizer linearizer) {
    Set<Node> read = new HashSet<>();
    for (Node root : roots) {
      read.addAll(linearizer.sum(root).keySet());
    }
    List<Node> behind = new ArrayList<>();
    for (int i = linearizer.calls().size() - 1; i >= 0; i--) {
      Node call = linearizer.calls().get(i);
      if (read.contains(call)) {
        behind.add(0, call);
        read.addAll(linearizer.sum(call.argument(0)).keySet());
      }
    }
    return behind;
  }

  /** With no penalty its subgradient is 0, so the rows and columns of {@code prox} drop out. */
  SymbolicStep withoutPenalty() {
    int call = oracles.indexOf(Oracle.PROX);
    if (call < 0) {
      return this;
    }
    List<Term> kept = new ArrayList<>();
    for (Term term : terms) {
      if (term.row() != states + call && term.column() != inputs + call) {
        int row = term.row() > states + call ? term.row() - 1 : term.row();
        int column = term.column() > inputs + call ? term.column() - 1 : term.column();
        kept.add(new Term(row, column, term.coefficient(), term.source()));
      }
    }
    List<Oracle> others = new ArrayList<>(oracles);
    others.remove(call);
    return new SymbolicStep(inputs, states, List.copyOf(others), kept, coefficients)
        .withoutPenalty();
  }

  List<Node> coefficients() {
    return coefficients;
  }

  List<Oracle> oracles() {
    return oracles;
  }

  /** All rows and columns as one matrix, for coefficients that {@link #step} accepts. */
  BigFraction[][] exact(BigFraction[] values) {
    BigFraction[][] all = new BigFraction[states + oracles.size()][inputs + oracles.size()];
    for (BigFraction[] row : all) {
      Arrays.fill(row, BigFraction.ZERO);
    }
    for (Term term : terms) {
      if (term.column() != FORBIDDEN) {
        all[term.row()][term.column()] = values[term.coefficient()];
      }
    }
    return all;
  }

  /** The matrix from the old state to the new one, with no check of the other coefficients. */
  WideMatrix transition(DD[] values) {
    return matrix(values).block(0, 0, states, inputs);
  }

  private WideMatrix matrix(DD[] values) {
    WideMatrix all = new WideMatrix(states + oracles.size(), inputs + oracles.size());
    for (Term term : terms) {
      if (term.column() != FORBIDDEN) {
        all.set(term.row(), term.column(), values[term.coefficient()]);
      }
    }
    return all;
  }

  /** The step, given an array that starts with the values of the {@link #coefficients}. */
  Step step(DD[] values, String method) {
    for (Term term : terms) {
      DD value = values[term.coefficient()];
      if (!value.isFinite()) {
        throw new NotLinear(method, "has a coefficient that is not finite");
      }
      if (term.column() == FORBIDDEN && !value.isZero()) {
        throw new NotLinear(method, Linearizer.fault(term.source()));
      }
    }
    WideMatrix all = matrix(values);
    int calls = oracles.size();
    return new Step(
        all.block(0, 0, states, inputs),
        all.block(0, inputs, states, calls),
        all.block(states, 0, calls, inputs),
        all.block(states, inputs, calls, calls));
  }
}
