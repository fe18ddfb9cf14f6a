package dev.mom.method;

import dev.mom.graph.Node;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method's update equations as a graph over parameters, k, past values and the problem's oracles.
 *
 * @param updates the sequences that carry over, with the iterate x first
 * @param checks conditions on values that are known only during a run
 * @param lines every sequence but x that a line sets, whether it carries over or not
 */
public record Rule(List<Update> updates, List<StepCondition> checks, List<Line> lines) {
  /**
   * What a step sets one sequence to.
   *
   * @param first its value at step 0, if it has a line for that
   * @param setsNext whether the line is for step k + 1, and not for k
   */
  public record Line(String name, @Nullable Node first, Node value, boolean setsNext) {}

  public Rule(List<Update> updates, List<StepCondition> checks) {
    this(updates, checks, List.of());
  }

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
