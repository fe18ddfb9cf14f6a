package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Simd;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** A graph as a function from one array to another. It is compiled on first use. Thread-safe. */
public final class CompiledFunction {
  private final Node input;
  private final Node output;
  private final Lazy<KernelPlan> plan;

  /** The function that gives {@code output} for a value of {@code input}, a {@link Node#input}. */
  public CompiledFunction(Node input, Node output) {
    this.input = input;
    this.output = output;
    plan =
        new Lazy<>(
            budget ->
                new KernelPlan(
                    new KernelProgram(List.of(input), List.of(), List.of(output)), 1, budget));
  }

  /** The value at a point. A number is an array of one entry. */
  public double[] apply(double[] x, Budget budget) {
    return prepare(budget).apply(x);
  }

  /** The function with its working memory, for many calls from one thread. */
  public UnaryOperator<double[]> prepare(Budget budget) {
    BiConsumer<double[], double[]> function = prepareWriting(budget);
    return x -> {
      budget.poll();
      double[] value = new double[output.size()];
      function.accept(x, value);
      return value;
    };
  }

  /** Like {@link #prepare}, for a function that writes its value into a second array. */
  public BiConsumer<double[], double[]> prepareWriting(Budget budget) {
    KernelPlan compiled = plan.get(budget);
    Kernel kernel = new Kernel(compiled, budget);
    Kernel.View argument = kernel.input(input);
    Kernel.View result = kernel.output(0);
    double cost = compiled.stepCost();
    Simd.Meter meter = new Simd.Meter();
    return (x, value) -> {
      if (meter.pays(cost)) {
        kernel.useVectors();
      }
      argument.write(0, x);
      kernel.start();
      result.read(0, value, 0);
    };
  }
}
