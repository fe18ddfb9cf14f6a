package dev.mom.engine.library.problem;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.function.Function;

/**
 * An objective's {@code f} or {@code grad} that cannot be traced, and so is called at each point.
 *
 * @param contexts opens a context under the budget of the work that calls it
 */
record OpaqueCall(String name, FunctionValue function, Function<Budget, Context> contexts)
    implements Operator {
  @Override
  public Code prepare(Node call, Budget budget) {
    Context context = contexts.apply(budget);
    int dim = call.arguments().get(0).size();
    int length = call.size();
    return (memory, arguments, result) -> {
      budget.poll();
      // A fresh array each time, as the function may keep it.
      double[] point = Values.numbers(dim, budget);
      System.arraycopy(memory, arguments[0], point, 0, dim);
      Object value = function.call(context, new Vector(point));
      if (value instanceof Double number && length == 1) {
        memory[result] = number;
      } else if (value instanceof Vector vector && vector.size() == length) {
        System.arraycopy(vector.array(), 0, memory, result, length);
      } else {
        throw wrong(name, call.shape(), Values.describe(value));
      }
    };
  }

  static Refusal wrong(String name, Shape shape, String got) {
    String wanted = shape + (shape.isNumber() ? "" : ", like `start`");
    String message = "the objective's `" + name + "` must give " + wanted + ", but gave " + got;
    return shape.isNumber()
        ? Refusal.ofArgument(name, message, "`sum` adds up a vector")
        : Refusal.ofArgument(name, message);
  }

  @Override
  public boolean isForeign() {
    return true;
  }
}
