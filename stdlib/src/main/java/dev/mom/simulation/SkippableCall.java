package dev.mom.simulation;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.graph.Rewriter;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A call that gives zeros, at no cost, while its last argument is true. */
record SkippableCall(Node inner) implements Operator {
  /** A function of a point, whose calls on that point are skipped while a condition holds. */
  static Node skipping(Node function, Node point, Node condition) {
    return new Rewriter(
            node -> {
              if (node.op() != Op.CALL || !Graphs.inOrder(List.of(node)).contains(point)) {
                return node;
              }
              List<Node> arguments = new ArrayList<>(node.arguments());
              arguments.add(condition);
              return Node.call(
                  new SkippableCall(node), node.shape(), arguments.toArray(Node[]::new));
            })
        .rewrite(function);
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    return gate(inner.operator().prepare(inner, budget), inner.size());
  }

  @Override
  public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return inner
        .operator()
        .prepareInterleaved(inner, paths, budget)
        .map(code -> gate(code, inner.size() * paths));
  }

  private Code gate(Code code, int size) {
    int last = inner.arguments().size();
    int[] passed = new int[last];
    return (memory, arguments, result) -> {
      if (memory[arguments[last]] != 0) {
        Arrays.fill(memory, result, result + size, 0);
      } else {
        System.arraycopy(arguments, 0, passed, 0, last);
        code.apply(memory, passed, result);
      }
    };
  }

  @Override
  public boolean readsMatrix() {
    return inner.operator().readsMatrix();
  }

  @Override
  public double cost(Node call) {
    return inner.operator().cost(inner);
  }

  @Override
  public boolean isForeign() {
    return inner.operator().isForeign();
  }
}
