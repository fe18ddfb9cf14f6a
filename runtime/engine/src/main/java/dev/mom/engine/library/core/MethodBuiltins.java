package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.trace.InnerStep;
import dev.mom.engine.trace.Sequences;
import dev.mom.engine.trace.Tracer;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Values;
import dev.mom.graph.EachPart;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.method.Tuning;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** What a method block calls to work on the parts of x, or to take another method's step. */
public final class MethodBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("each_part")
              .doc(
                  "In a method, cuts vectors into the matrices and vectors that x is made of,"
                      + " applies a function to each, and joins the results into one vector.")
              .param(
                  "function",
                  Kind.FUNCTION,
                  "Takes one part of each vector, and gives a value of that shape or a number.")
              .rest("vectors", Kind.NUMERIC, "One or more vectors as long as x.")
              .example(
                  """
                  method unit() { x[k+1] = each_part(p -> p / norm(p), x[k]) }
                  problem two { start = [3, 4, 7]; parts = [[2], [1]]; f(x) = sum(x^2) }
                  run(two, unit(), steps: 1).x""",
                  "[0.6, 0.8, 1]")
              .body(MethodBuiltins::eachPart),
          Builtin.named("step_of")
              .doc(
                  "In a method, the point to which another tuning steps. Each call in the block"
                      + " keeps its own copy of that tuning's state, such as its momentum.")
              .param("tuning", Kind.TUNING, "The tuning whose step is taken.")
              .param("point", Kind.NUMERIC, "Where the step starts.")
              .optional(
                  "grad",
                  Kind.FUNCTION,
                  "What the tuning calls in place of `grad`, with a point and a batch.")
              .example(
                  """
                  method positive(inner) { x[k+1] = max(step_of(inner, x[k]), 0) }
                  run(quadratic(eigenvalues: [1, 4]), positive(gd(0.5)), steps: 1).x""",
                  "[0.5, 0]")
              .body(MethodBuiltins::stepOf));

  private MethodBuiltins() {}

  private static Tracer tracer(Call call, String name) {
    return ((RunState) call.context()).tracerOfMethod(name);
  }

  private static Node eachPart(Call call) {
    Sequences sequences = tracer(call, "each_part").sequences();
    Shape whole = sequences.iterate().shape();
    List<Node> vectors =
        call.rest("vectors").stream().map(v -> Values.node(v).filled(whole)).toList();
    if (vectors.isEmpty()) {
      throw new Refusal("`each_part` needs a vector to cut into parts");
    }
    Function<List<Node>, Node> function =
        parts ->
            TracedMatrices.node(
                call.function("function").call(call.context(), parts.toArray()), call.budget());
    if (whole.isOpen()) {
      return EachPart.of(vectors, function);
    }
    List<Node> results = new ArrayList<>();
    int end = 0;
    for (Shape shape : sequences.parts()) {
      int from = end;
      Node result = function.apply(vectors.stream().map(v -> v.part(from, shape)).toList());
      if (!result.isScalar() && !result.shape().equals(shape)) {
        throw Refusal.ofArgument(
            "function", "the function gives " + result.shape() + " for " + shape);
      }
      results.add(result.filled(shape).reshaped(Shape.vector(shape.size())));
      end += shape.size();
    }
    return Node.concat(results);
  }

  private static Node stepOf(Call call) {
    Tracer tracer = tracer(call, "step_of");
    Tuning tuning = call.tuning("tuning", null).tuning();
    BinaryOperator<Node> gradient = Node::grad;
    if (call.has("grad")) {
      FunctionValue given = call.function("grad");
      gradient = (point, batch) -> Values.node(given.call(call.context(), point, batch));
    }
    return InnerStep.of(tuning, Values.node(call.value("point")), gradient, tracer, call.budget());
  }
}
