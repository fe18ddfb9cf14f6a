package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Vector;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
              .optional("parts", Kind.LIST, "The shapes that x is made of, as in [[3, 2], [3]].")
              .returns(() -> ProblemFields.TYPE)
              .example("run(objective(f: x -> x[0]^2, start: [1]), gd(0.25), steps: 1).x", "[0.5]")
              .body(HostObjective::objective));

  private HostObjective() {}

  private static Object objective(Call call) {
    if (!call.has("grad") && call.function("f").isForeign()) {
      throw Refusal.ofArgument(
          "f",
          "objective needs `grad`, as a host's function cannot be differentiated",
          "give `grad`, a function from x to the gradient of f at x",
          "or write f in Mom, as in `x -> sum(x^2)`, and it is differentiated automatically");
    }
    Map<String, Object> parts = new HashMap<>();
    for (String name : ObjectiveParts.FUNCTIONS) {
      if (call.has(name)) {
        parts.put(name, functionOfX(name, call.function(name)));
      }
    }
    for (String name : ObjectiveParts.VALUES) {
      if (call.has(name)) {
        boolean isPoint = name.equals("start") || name.equals("minimizer");
        parts.put(name, isPoint ? new Vector(call.vector(name)) : call.value(name));
      }
    }
    return ProblemFields.value(new ObjectiveParts(parts, call.context()).build(), "objective");
  }

  private static FunctionValue functionOfX(String name, FunctionValue function) {
    try {
      function.signature().match(new String[1]);
      return function;
    } catch (Signature.Mismatch mismatch) {
      throw Refusal.ofArgument(
          name, "`" + name + "` must be a function of x alone", "it is " + function.signature());
    }
  }
}
