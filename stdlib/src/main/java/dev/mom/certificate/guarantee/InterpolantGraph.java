package dev.mom.certificate.guarantee;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.problem.Penalty;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** An {@link Interpolant} in the expression graph, as a problem's smooth part or as its penalty. */
record InterpolantGraph(Interpolant function) implements Penalty {
  /** Gives the gradient, and then the value. */
  private record Evaluation(Interpolant function) implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int dim = call.size() - 1;
      return (memory, arguments, result) -> {
        Interpolant.Sample sample =
            function.at(Arrays.copyOfRange(memory, arguments[0], arguments[0] + dim));
        System.arraycopy(sample.g(), 0, memory, result, dim);
        memory[result + dim] = sample.f();
      };
    }
  }

  private record ProximalStep(Interpolant function) implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int dim = call.size();
      return (memory, arguments, result) -> {
        double[] point = Arrays.copyOfRange(memory, arguments[0], arguments[0] + dim);
        System.arraycopy(function.prox(point, memory[arguments[1]]), 0, memory, result, dim);
      };
    }
  }

  private Node evaluated(Node x) {
    return Node.call(new Evaluation(function), x.size() + 1, x);
  }

  @Override
  public Node value(Node x) {
    return evaluated(x).element(x.size());
  }

  Node gradient(Node x) {
    return evaluated(x).slice(0, x.size());
  }

  @Override
  public Node prox(Node point, Node step) {
    if (!step.isScalar()) {
      throw new Refusal("a worst case's `prox` takes one step size for all coordinates");
    }
    return Node.call(new ProximalStep(function), point.size(), point, step);
  }
}
