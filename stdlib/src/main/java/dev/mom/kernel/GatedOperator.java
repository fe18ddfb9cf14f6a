package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An operator with a gate as one more argument. {@link CallStage} skips the call where the gate is
 * 0, which leaves stale numbers in the result.
 */
record GatedOperator(Operator inner) implements Operator {
  static Node call(Node call, Node gate) {
    List<Node> arguments = new ArrayList<>(call.arguments());
    arguments.add(gate);
    return Node.call(
        new GatedOperator(call.operator()), call.shape(), arguments.toArray(Node[]::new));
  }

  private Node withoutGate(Node call) {
    List<Node> arguments = call.arguments().subList(0, call.arguments().size() - 1);
    return Node.call(inner, call.shape(), arguments.toArray(Node[]::new));
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    return inner.prepare(withoutGate(call), budget);
  }

  @Override
  public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return inner.prepareInterleaved(withoutGate(call), paths, budget);
  }

  @Override
  public boolean readsMatrix() {
    return inner.readsMatrix();
  }

  @Override
  public double cost(Node call) {
    return inner.cost(withoutGate(call));
  }

  @Override
  public boolean isForeign() {
    return inner.isForeign();
  }
}
