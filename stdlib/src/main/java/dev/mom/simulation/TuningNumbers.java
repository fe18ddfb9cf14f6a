package dev.mom.simulation;

import dev.mom.graph.GraphStructure;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;

/** A tuning as the structure of its equations and the numbers in them, a schedule's included. */
record TuningNumbers(Tuning tuning, Rule rule, GraphStructure structure) {
  static TuningNumbers of(Tuning tuning, Problem problem, Budget budget) {
    Rule rule = tuning.method().rule(problem.parts(), budget);
    List<Node> roots = new ArrayList<>();
    for (Update update : rule.updates()) {
      roots.addAll(List.of(update.sequence().now(), update.first(), update.next()));
    }
    rule.checks().stream().map(StepCondition::holds).forEach(roots::add);
    return new TuningNumbers(tuning, rule, GraphStructure.of(roots));
  }

  int count() {
    return structure.numbers().size();
  }

  double number(int position) {
    Node node = structure.numbers().get(position);
    return node.op() == Op.PARAMETER ? tuning.parameter(node.index()) : node.number();
  }
}
