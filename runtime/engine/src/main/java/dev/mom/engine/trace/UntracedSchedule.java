package dev.mom.engine.trace;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;

/** A schedule that cannot be traced, and so is called with each step's number. */
record UntracedSchedule(FunctionValue function, String parameter, ContextFactory evaluator)
    implements Operator {
  static void requireOneParameter(FunctionValue function, String parameter) {
    try {
      function.signature().match(new String[1]);
    } catch (Signature.Mismatch mismatch) {
      throw new Refusal(
          "the schedule for `" + parameter + "` must be a function of the step k alone",
          String.valueOf(mismatch.getMessage()));
    }
  }

  static Refusal notANumber(String parameter, Object value) {
    return new Refusal(
        "the schedule for `" + parameter + "` must give a number, but gave " + Values.brief(value));
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    Context context = evaluator.open(budget, null);
    return (memory, arguments, result) -> {
      budget.poll();
      Object value = function.callAtStep(context, memory[arguments[0]]);
      if (!(value instanceof Double number)) {
        throw notANumber(parameter, value);
      }
      memory[result] = number;
    };
  }

  @Override
  public boolean isForeign() {
    return true;
  }

  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    return Node.ZERO;
  }
}
