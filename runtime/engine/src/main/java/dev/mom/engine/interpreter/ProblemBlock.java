package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.library.problem.OpaqueCall;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.problem.GraphProblem;
import dev.mom.problem.Penalty;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs a problem block's lines, and traces its functions. */
final class ProblemBlock extends Code {
  static final List<String> VALUES = List.of("start", "mu", "L", "minimum", "minimizer", "penalty");
  static final List<String> FUNCTIONS = List.of("f", "grad");

  /** A line that gives a part of the problem, and the slot that it fills. */
  record Part(Span span, int slot) {}

  private final String name;
  private final Code lines;
  private final Map<String, Part> parts;

  ProblemBlock(Name name, Code lines, Map<String, Part> parts) {
    super(name.span());
    this.name = name.text();
    this.lines = lines;
    this.parts = parts;
  }

  @Override
  Object value(Object[] frame, Run run) {
    lines.value(frame, run);
    String current = "start";
    try {
      double[] start = vector(current, frame[part(current).slot()]);
      Node x = Node.input(start.length);
      current = "f";
      GraphProblem.Builder problem =
          GraphProblem.builder(start, x, objective(frame, x, start, run));
      for (String given : parts.keySet()) {
        current = given;
        Object value = frame[part(given).slot()];
        if (given.equals("grad")) {
          Node gradient = Values.node(traced(given, frame, x, start, run));
          problem.gradient(x.size() == 1 ? gradient.filled(1) : gradient);
        } else if (value != None.NONE) {
          give(problem, given, value);
        }
      }
      current = "";
      return ProblemFields.value(problem.build(), name);
    } catch (Refusal refusal) {
      Part blamed = parts.getOrDefault(refusal.argument().orElse(current), parts.get(current));
      throw Fault.of(blamed == null ? span : blamed.span(), refusal);
    }
  }

  private Part part(String word) {
    return Objects.requireNonNull(parts.get(word));
  }

  /** With a gradient given nothing is differentiated, so a function may do without a trace. */
  private Object traced(String word, Object[] frame, Node x, double[] start, Run run) {
    FunctionValue function = (FunctionValue) frame[part(word).slot()];
    try {
      return run.trace(function, x);
    } catch (Fault fault) {
      if (fault.isStop()) {
        throw fault;
      } else if (parts.containsKey("grad")) {
        return OpaqueCall.insteadOfTrace(word, function, x, start, run);
      }
      throw fault.getMessage().contains(Values.TRACED)
          ? fault.withHint("with a `grad(x)` line, `f` is not differentiated and may do anything")
          : fault;
    }
  }

  private Node objective(Object[] frame, Node x, double[] start, Run run) {
    Object value = traced("f", frame, x, start, run);
    if (value instanceof Double || (value instanceof Node node && node.size() == 1)) {
      return Values.node(value).element(0);
    }
    String got = value instanceof Node ? "a vector" : Values.describe(value);
    throw new Refusal("`f` must give a number, but gives " + got, "`sum` adds up a vector");
  }

  private static void give(GraphProblem.Builder problem, String word, Object value) {
    switch (word) {
      case "mu" -> problem.mu(number(word, value));
      case "L" -> problem.smoothness(number(word, value));
      case "minimum" -> problem.minimum(number(word, value));
      case "minimizer" -> problem.minimizer(vector(word, value));
      case "penalty" -> {
        if (!(value instanceof ObjectValue<?> object && object.content() instanceof Penalty p)) {
          throw wrong(word, "a penalty such as l1(0.1)", value);
        }
        problem.penalty(p);
      }
      default -> {}
    }
  }

  private static double number(String word, Object value) {
    if (value instanceof Double number) {
      return number;
    }
    throw wrong(word, "a number", value);
  }

  private static double[] vector(String word, Object value) {
    if (value instanceof Vector vector && vector.size() > 0) {
      return vector.array();
    }
    throw wrong(word, "a list of numbers", value);
  }

  private static Refusal wrong(String word, String wanted, Object value) {
    return new Refusal("`" + word + "` must be " + wanted + ", but is " + Values.describe(value));
  }
}
