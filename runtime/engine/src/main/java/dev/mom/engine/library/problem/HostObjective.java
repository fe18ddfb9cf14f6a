package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.problem.GraphProblem;
import dev.mom.problem.Penalty;
import dev.mom.work.Refusal;
import java.util.List;

/** {@code objective}, which makes a problem of a host's functions. */
public final class HostObjective {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("objective")
              .doc(
                  "A problem that is given by functions, which may be a host's. Each must give the"
                      + " same result whenever it is called at the same point.")
              .param("f", Kind.FUNCTION, "Gives a number for a vector x.")
              .optional(
                  "grad",
                  Kind.FUNCTION,
                  "Gives the gradient of f at x. Only an f that is written in Mom can do without.")
              .param("start", Kind.VECTOR, "The first iterate.")
              .optional("mu", Kind.NUMBER, "The least curvature, for tunings that need it.")
              .optional("L", Kind.NUMBER, "The greatest curvature, for tunings that need it.")
              .optional("minimum", Kind.NUMBER, "The least value of f, from which gaps count.")
              .optional("minimizer", Kind.VECTOR, "Where f is least.")
              .optional("penalty", Kind.ANY, "A term such as l1(0.1), which is added to f.")
              .returns(() -> ProblemFields.TYPE)
              .example("run(objective(f: x -> x[0]^2, start: [1]), gd(0.25), steps: 1).x", "[0.5]")
              .body(HostObjective::objective));

  private HostObjective() {}

  private static Object objective(Call call) {
    double[] start = call.vector("start");
    if (start.length == 0) {
      throw Refusal.ofArgument("start", "`start` needs at least one entry");
    }
    if (!call.has("grad") && call.function("f").isForeign()) {
      throw Refusal.ofArgument(
          "f",
          "objective needs `grad`, as a host's function cannot be differentiated",
          "give `grad`, a function from x to the gradient of f at x",
          "or write f in Mom, as in `x -> sum(x^2)`, and it is differentiated automatically");
    }
    Node x = Node.input(start.length);
    GraphProblem.Builder problem = GraphProblem.builder(start, x, at(call, "f", x, Node.SCALAR));
    if (call.has("grad")) {
      problem.gradient(at(call, "grad", x, start.length));
    }
    if (call.has("mu")) {
      problem.mu(call.number("mu"));
    }
    if (call.has("L")) {
      problem.smoothness(call.number("L"));
    }
    if (call.has("minimum")) {
      problem.minimum(call.number("minimum"));
    }
    if (call.has("minimizer")) {
      problem.minimizer(call.vector("minimizer"));
    }
    if (call.has("penalty")) {
      problem.penalty(penalty(call.value("penalty")));
    }
    return ProblemFields.value(problem.build(), "objective");
  }

  private static Penalty penalty(Object value) {
    if (value instanceof ObjectValue<?> object && object.content() instanceof Penalty penalty) {
      return penalty;
    }
    throw Refusal.ofArgument(
        "penalty", "`penalty` must be one such as l1(0.1), but is " + Values.describe(value));
  }

  /** The named function's result at x: traced where it can be, as that is far faster. */
  private static Node at(Call call, String name, Node x, int length) {
    FunctionValue function = call.function(name);
    try {
      function.signature().match(new String[1]);
    } catch (Signature.Mismatch mismatch) {
      throw Refusal.ofArgument(
          name, "`" + name + "` must be a function of x alone", "it is " + function.signature());
    }
    if (!function.isForeign()) {
      try {
        return fitted(name, call.context().trace(function, x), length);
      } catch (Fault fault) {
        // A script's function may call the host's, and with a gradient it need not be traced.
        if (fault.isStop() || !call.has("grad")) {
          throw fault;
        }
      }
    }
    return Node.call(new OpaqueCall(name, function, call.context()::within), length, x);
  }

  private static Node fitted(String name, Object value, int length) {
    if (value instanceof Node || value instanceof Double || value instanceof Vector) {
      Node node = Values.node(value);
      if (node.size() == Math.max(1, length)) {
        return length == Node.SCALAR ? node.element(0) : node;
      }
      String got = node.isScalar() ? "a number" : "a vector of length " + node.size();
      throw OpaqueCall.wrong(name, length, got);
    }
    throw OpaqueCall.wrong(name, length, Values.describe(value));
  }
}
