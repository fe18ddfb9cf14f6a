package dev.mom.method;

import dev.mom.graph.Node;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.List;

/**
 * A method's update equations as a graph over parameters, k, past values and the problem's oracles.
 *
 * @param updates the sequences that carry over, with the iterate x first
 * @param checks conditions on values that are known only during a run
 */
public record Rule(List<Update> updates, List<StepCondition> checks) {
  public Rule {
    updates = List.copyOf(updates);
    checks = List.copyOf(checks);
  }

  /** The nodes from which the whole graph can be reached. */
  public List<Node> roots() {
    List<Node> roots = new ArrayList<>();
    updates.forEach(update -> roots.addAll(List.of(update.first(), update.next())));
    checks.forEach(check -> roots.add(check.holds()));
    return roots;
  }

  /** The sequence that is reported and measured. */
  public Update iterate() {
    return updates.get(0);
  }
}
