package dev.mom.engine.library.guarantee;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Calls a script's function on values that stand for unknown vectors and numbers. */
final class TracedCall {
  private TracedCall() {}

  /** The result, or each item of it if it is a list. */
  static List<Object> results(
      FunctionValue function, String name, List<?> arguments, Context context) {
    if (function.isForeign()) {
      throw Refusal.ofArgument(
          name,
          "`" + name + "` must be written in Mom, as it is read and not run",
          "give the function that `mom.eval` makes of its text");
    }
    Builtin caller =
        Builtin.named(name)
            .doc("Calls the function inside a trace.")
            .param("unused", Kind.ANY, "Any traced value.")
            .body(call -> call.apply(function, arguments.toArray()));
    Object result = context.trace(caller, Node.ZERO);
    List<Object> items = new ArrayList<>();
    addItems(result, items);
    return items;
  }

  private static void addItems(Object value, List<Object> items) {
    if (value instanceof Node node && node.op() == Op.CONCAT) {
      node.arguments().forEach(part -> addItems(part, items));
    } else if (value instanceof Items list) {
      list.asList().forEach(item -> addItems(item, items));
    } else {
      items.add(value);
    }
  }

  static Node node(Object result, String name) {
    if (result instanceof Node || result instanceof Double) {
      return Values.node(result);
    }
    throw Refusal.ofArgument(name, "`" + name + "` cannot give " + Values.describe(result));
  }
}
