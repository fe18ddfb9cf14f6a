package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A graph as a function from one array to another. It is compiled on first use. Thread-safe. */
public final class CompiledFunction {
  private final Node input;
  private final Node output;
  private volatile @Nullable Plan plan;

  /** The function that gives {@code output} for a value of {@code input}, a {@link Node#input}. */
  public CompiledFunction(Node input, Node output) {
    this.input = input;
    this.output = output;
  }

  /** The value at a point. A number is an array of one entry. */
  public double[] apply(double[] x, Budget budget) {
    return prepare(budget).apply(x);
  }

  /** The function with its working memory, for many calls from one thread. */
  public UnaryOperator<double[]> prepare(Budget budget) {
    Plan compiled = plan;
    if (compiled == null) {
      compiled = new Plan(new Program(List.of(input), List.of(), List.of(output)), 1, budget);
      plan = compiled;
    }
    Kernel kernel = new Kernel(compiled, budget);
    Kernel.View result = kernel.output(0);
    return x -> {
      budget.poll();
      kernel.set(input, 0, x);
      kernel.start();
      return result.vector(0);
    };
  }
}
