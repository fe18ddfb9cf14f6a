package dev.mom.engine.library.problem;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.function.Function;

/**
 * An objective's {@code f} or {@code grad} that cannot be traced, and so is called at each point.
 *
 * @param contexts opens a context under the budget of the work that calls it
 */
public record OpaqueCall(String name, FunctionValue function, Function<Budget, Context> contexts)
    implements Operator {
  /**
   * The function's result at x, where tracing it has failed. A call at the start tells a function
   * that is simply wrong from one that needs real numbers.
   */
  public static Node insteadOfTrace(
      String name, FunctionValue function, Node x, double[] start, Context context) {
    function.call(context, new Vector(start));
    int length = name.equals("f") ? Node.SCALAR : start.length;
    return Node.call(new OpaqueCall(name, function, context::within), length, x);
  }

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
        throw wrong(name, call.length(), Values.describe(value));
      }
    };
  }

  static Refusal wrong(String name, int length, String got) {
    String wanted =
        length == Node.SCALAR ? "a number" : "a vector of length " + length + ", like `start`";
    return new Refusal("the objective's `" + name + "` must give " + wanted + ", but gave " + got);
  }

  @Override
  public boolean isForeign() {
    return true;
  }
}
