package dev.mom.analysis.linear;

import dev.mom.analysis.wide.WideMatrix;
import dev.mom.graph.Node;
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
 * gradients' points, and the columns are the old state and then the gradients.
 */
final class Equations {
  /** The column is negative for a source that a linear method must not have. */
  private record Term(int row, int column, Node source) {}

  private final List<Term> terms = new ArrayList<>();
  private final List<Node> coefficients = new ArrayList<>();
  private final int inputs;
  private final int states;
  private final int gradients;

  /** Takes a node for each entry of the old state and of the new one. */
  Equations(List<Node> before, List<Node> after, Linearizer linearizer) {
    List<Node> rows = new ArrayList<>(after);
    List<Node> columns = new ArrayList<>(before);
    for (Node gradient : gradientsBehind(after, linearizer)) {
      rows.add(gradient.argument(0));
      columns.add(gradient);
    }
    inputs = before.size();
    states = after.size();
    gradients = rows.size() - states;
    for (int row = 0; row < rows.size(); row++) {
      for (Map.Entry<Node, Node> term : linearizer.sum(rows.get(row)).entrySet()) {
        terms.add(new Term(row, columns.indexOf(term.getKey()), term.getKey()));
        coefficients.add(term.getValue());
      }
    }
  }

  private static List<Node> gradientsBehind(List<Node> roots, Linearizer linearizer) {
    Set<Node> read = new HashSet<>();
    for (Node root : roots) {
      read.addAll(linearizer.sum(root).keySet());
    }
    List<Node> behind = new ArrayList<>();
    for (int i = linearizer.gradients().size() - 1; i >= 0; i--) {
      Node gradient = linearizer.gradients().get(i);
      if (read.contains(gradient)) {
        behind.add(0, gradient);
        read.addAll(linearizer.sum(gradient.argument(0)).keySet());
      }
    }
    return behind;
  }

  List<Node> coefficients() {
    return coefficients;
  }

  int gradients() {
    return gradients;
  }

  /** All rows and columns as one matrix, for coefficients that {@link #step} accepts. */
  BigFraction[][] exact(BigFraction[] values) {
    BigFraction[][] all = new BigFraction[states + gradients][inputs + gradients];
    for (BigFraction[] row : all) {
      Arrays.fill(row, BigFraction.ZERO);
    }
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i).column() >= 0) {
        all[terms.get(i).row()][terms.get(i).column()] = values[i];
      }
    }
    return all;
  }

  /** The matrix from the old state to the new one, with no check of the other coefficients. */
  WideMatrix transition(DD[] values) {
    return matrix(values).block(0, 0, states, inputs);
  }

  private WideMatrix matrix(DD[] values) {
    WideMatrix all = new WideMatrix(states + gradients, inputs + gradients);
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i).column() >= 0) {
        all.set(terms.get(i).row(), terms.get(i).column(), values[i]);
      }
    }
    return all;
  }

  /** The step, given an array that starts with the values of the {@link #coefficients}. */
  Step step(DD[] values, String method) {
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (!values[i].isFinite()) {
        throw new NotLinear(method, "has a coefficient that is not finite");
      }
      if (term.column() < 0 && !values[i].isZero()) {
        throw new NotLinear(method, Linearizer.fault(term.source()));
      }
    }
    WideMatrix all = matrix(values);
    return new Step(
        all.block(0, 0, states, inputs),
        all.block(0, inputs, states, gradients),
        all.block(states, 0, gradients, inputs),
        all.block(states, inputs, gradients, gradients));
  }
}
