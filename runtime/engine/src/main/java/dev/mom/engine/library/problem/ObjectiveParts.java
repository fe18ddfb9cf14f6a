package dev.mom.engine.library.problem;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemArguments;
import dev.mom.problem.objective.GraphProblem;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Map;

/**
 * Builds a problem from the lines of a {@code problem} block, or the arguments of {@code
 * objective}. Each refusal names the part at fault as its argument.
 */
public record ObjectiveParts(Map<String, Object> parts, Context context) {
  public static final List<String> FUNCTIONS = List.of("f", "grad");
  public static final List<String> VALUES =
      List.of("start", "parts", "mu", "L", "minimum", "minimizer", "penalty");

  public Problem build() {
    double[] start = start();
    Node x = Node.input(start.length);
    GraphProblem.Builder problem = GraphProblem.builder(start, x, at("f", x, start, Shape.NUMBER));
    if (has("grad")) {
      problem.gradient(at("grad", x, start, x.shape()));
    }
    if (has("parts")) {
      problem.parts(shapes());
    }
    if (has("mu")) {
      problem.mu(number("mu"));
    }
    if (has("L")) {
      problem.smoothness(number("L"));
    }
    if (has("minimum")) {
      problem.minimum(number("minimum"));
    }
    if (has("minimizer")) {
      problem.minimizer(vector("minimizer"));
    }
    if (has("penalty")) {
      problem.penalty(
          PenaltyBuiltins.penalty(part("penalty"), start.length, entry -> false, context));
    }
    return problem.declaredByUser().build();
  }

  /** The operator that {@code grad} is by itself, with no {@code f}. */
  Problem operator() {
    double[] start = ProblemArguments.finite("start", start());
    Node x = Node.input(start.length);
    Node map = at("grad", x, start, x.shape());
    return OperatorProblem.of(point -> Graphs.substitute(map, x, point), start);
  }

  private double[] start() {
    double[] start = vector("start");
    if (start.length == 0) {
      throw Refusal.ofArgument("start", "`start` needs at least one entry");
    }
    return start;
  }

  private Object part(String name) {
    return parts.getOrDefault(name, None.NONE);
  }

  private boolean has(String name) {
    return part(name) != None.NONE;
  }

  /** A function's result at x: traced where it can be, as that is far faster. */
  private Node at(String name, Node x, double[] start, Shape shape) {
    FunctionValue function = (FunctionValue) part(name);
    if (!function.isForeign()) {
      try {
        return fitted(name, context.trace(function, x), shape);
      } catch (Fault fault) {
        if (fault.isStop()) {
          throw fault;
        }
        // A function that fails on real numbers too is simply wrong, and this reports how.
        function.call(context, new Vector(start));
        if (!has("grad")) {
          throw fault.withHint("with a `grad(x)` line or argument, `f` may do anything");
        }
      }
    }
    return Node.call(new OpaqueCall(name, function, context::within), shape, x);
  }

  static Node fitted(String name, Object value, Shape shape) {
    if (value instanceof Node || value instanceof Double || value instanceof Vector) {
      Node node = Values.node(value);
      if (node.size() == shape.size()) {
        return node.reshaped(shape);
      }
      throw OpaqueCall.wrong(name, shape, node.shape().toString());
    }
    throw OpaqueCall.wrong(name, shape, Values.describe(value));
  }

  private List<Shape> shapes() {
    if (!(part("parts") instanceof Items sizes) || sizes instanceof Vector) {
      throw wrong("parts", "a list of shapes, such as [[3, 2], [3]]");
    }
    return sizes.asList().stream().map(each -> TracedMatrices.shape(each, "parts")).toList();
  }

  private double number(String name) {
    if (part(name) instanceof Double number) {
      return number;
    }
    throw wrong(name, "a number");
  }

  private double[] vector(String name) {
    if (part(name) instanceof Vector vector) {
      return vector.array();
    }
    throw wrong(name, "a list of numbers");
  }

  private Refusal wrong(String name, String wanted) {
    return Refusal.ofArgument(
        name, "`" + name + "` must be " + wanted + ", but is " + Values.describe(part(name)));
  }
}
