package dev.mom.graph;

import dev.mom.work.Budget;

/** The largest or the smallest entry of a vector. */
public record Extremum(Op which) implements Operator {
  @Override
  public Code prepare(Node call, Budget budget) {
    int size = call.argument(0).size();
    return (memory, arguments, result) -> {
      double extreme = memory[arguments[0]];
      for (int i = 1; i < size; i++) {
        extreme = which.apply(extreme, memory[arguments[0] + i]);
      }
      memory[result] = extreme;
    };
  }

  /** Tied entries share the derivative. */
  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    Node reaches = Node.apply(Op.EQUAL, call.argument(0), call);
    return reaches.select(resultAdjoint.over(reaches.sum()), Node.ZERO);
  }
}
