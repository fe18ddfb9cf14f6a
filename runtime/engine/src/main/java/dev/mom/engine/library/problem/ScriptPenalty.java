package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.problem.Penalty;
import dev.mom.problem.penalty.GraphPenalty;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** A penalty that a script or a host gives as two functions. */
record ScriptPenalty(FunctionValue value, FunctionValue prox, boolean convex) {
  /** The penalty on vectors of one length. */
  Penalty traced(int dim, Context context) {
    Shape point = Shape.vector(dim);
    UnaryOperator<Node> formula =
        inGraph("value", value, value.isForeign(), dim, Shape.NUMBER, context);
    UnaryOperator<Node> oneStep =
        inGraph("prox", joined(dim, false), prox.isForeign(), dim + 1, point, context);
    UnaryOperator<Node> stepForEach =
        inGraph("prox", joined(dim, true), prox.isForeign(), 2 * dim, point, context);
    return new GraphPenalty(
        dim,
        formula,
        (x, step) -> (step.isScalar() ? oneStep : stepForEach).apply(Node.concat(List.of(x, step))),
        convex);
  }

  /** The proximal map as a function of one vector: the point, and then the step. */
  private FunctionValue joined(int dim, boolean stepForEach) {
    return Builtin.named("prox")
        .doc("A penalty's proximal map.")
        .param("both", Kind.ANY, "The point and the step.")
        .body(
            call -> {
              if (call.value("both") instanceof Node both) {
                Node step = stepForEach ? both.slice(dim, 2 * dim) : both.element(dim);
                return call.apply(prox, both.slice(0, dim), step);
              }
              double[] both = call.vector("both");
              Object step =
                  stepForEach
                      ? new Vector(Arrays.copyOfRange(both, dim, 2 * dim))
                      : (Object) both[dim];
              return call.apply(prox, new Vector(Arrays.copyOf(both, dim)), step);
            });
  }

  /**
   * Traces a function where that is possible, as it is far faster. Otherwise it is called at each
   * point, and a mistake in it is reported then.
   */
  private static UnaryOperator<Node> inGraph(
      String name,
      FunctionValue function,
      boolean foreign,
      int length,
      Shape shape,
      Context context) {
    if (!foreign) {
      try {
        Node input = Node.input(length);
        Node result = ObjectiveParts.fitted(name, context.trace(function, input), shape);
        return argument -> Graphs.substitute(result, input, argument);
      } catch (Fault | Refusal untraceable) {
        if (untraceable instanceof Fault fault && fault.isStop()) {
          throw fault;
        }
      }
    }
    OpaqueCall opaque = new OpaqueCall(name, function, context::within);
    return argument -> Node.call(opaque, shape, argument);
  }
}
