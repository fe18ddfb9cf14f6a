package dev.mom.engine.construct;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.List;

/** The code and the functions that exist only in method and noise blocks. */
public final class EquationCode {
  public static final List<Builtin> ORACLES =
      List.of(
          Builtin.named("grad")
              .doc("The problem's gradient at a point, plus the noise.")
              .param("point", Kind.NUMERIC, "A vector as long as x.")
              .optional(
                  "batch",
                  Kind.ANY,
                  "The draw of the noise, from `batch()`. Left out, a fresh one.")
              .optional("exact", Kind.BOOLEAN, false, "Whether to leave out the noise.")
              .optional(
                  "term",
                  Kind.COUNT,
                  "In a sum of classes, the term's position, from 0. By default the first.")
              .body(EquationCode::grad),
          Builtin.named("batch")
              .doc("One draw of the noise, such as a minibatch's rows, for several calls to share.")
              .body(call -> Node.batch()),
          Builtin.named("f")
              .doc("The problem's value at a point, penalty included.")
              .param("point", Kind.NUMERIC, "A vector as long as x.")
              .optional("batch", Kind.ANY, "A draw from `batch()`, whose rows stand in for all.")
              .body(
                  call ->
                      call.has("batch")
                          ? Node.objective(point(call), batch(call))
                          : Node.objective(point(call))),
          Builtin.named("prox")
              .doc("The proximal map of the problem's penalty.")
              .param("point", Kind.NUMERIC, "A vector as long as x.")
              .param("step", Kind.NUMERIC, "The step size.")
              .optional(
                  "term",
                  Kind.COUNT,
                  "In a sum of classes, the term's position, from 0. By default the last.")
              .body(EquationCode::prox));

  public static final List<Builtin> DRAWS =
      List.of(
          Builtin.named("normal")
              .doc("A fresh standard normal number for each coordinate.")
              .body(call -> Node.normal(iterate(call).shape())),
          Builtin.named("uniform")
              .doc("A fresh number between 0 and 1 for each coordinate.")
              .body(call -> Node.uniform(iterate(call).shape())));

  private EquationCode() {}

  private static Node iterate(Call call) {
    return ((RunState) call.context()).tracer().sequences().iterate();
  }

  private static Node point(Call call) {
    return Values.node(call.value("point")).filled(iterate(call).shape());
  }

  private static Node batch(Call call) {
    if (call.value("batch") instanceof Node batch && batch.isScalar()) {
      return batch;
    }
    throw Refusal.ofArgument(
        "batch",
        "`batch` must come from `batch()`, but is " + Values.describe(call.value("batch")),
        "draw one with `b[k] = batch()`, and use it as in `grad(x[k], b[k])`");
  }

  private static Node grad(Call call) {
    if (!call.flag("exact")) {
      return answerable(
          Node.grad(point(call), call.has("batch") ? batch(call) : Node.batch(), term(call)));
    }
    if (call.has("batch")) {
      throw Refusal.ofArgument("exact", "an exact gradient takes no batch");
    }
    if (call.has("term")) {
      throw Refusal.ofArgument("exact", "an exact gradient takes no `term`");
    }
    return Node.exactGrad(point(call));
  }

  private static Node prox(Call call) {
    Node point = point(call);
    Node step = Values.node(call.value("step"));
    return answerable(
        Node.prox(point, step.isScalar() ? step : step.filled(point.shape()), term(call)));
  }

  /** A trace in a known dimension is for a run, on a problem of at most two terms. */
  private static Node answerable(Node oracle) {
    if (oracle.asksUnusualTerm() && !oracle.shape().isOpen()) {
      throw Refusal.ofArgument(
          "term",
          "a problem has the `grad` of term 0, and the `prox` of term 1, which is its penalty",
          "`guarantee` takes any term of a sum of classes");
    }
    return oracle;
  }

  private static int term(Call call) {
    return call.has("term") ? call.count("term") : Node.USUAL_TERM;
  }

  /** {@code name[index]}. */
  public static Code read(Span span, String name, Code index) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        try {
          return run.tracer().sequences().read(name, index.value(frame, run), span, run.tracer());
        } catch (Refusal refusal) {
          throw Fault.of(span, refusal);
        }
      }
    };
  }

  /** {@code name[index] = value}. */
  public static Code line(Span span, String name, Code index, Code value) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Object at = index.value(frame, run);
        try {
          Node node = TracedMatrices.node(value.value(frame, run), run);
          run.tracer().sequences().set(name, at, node, span, run.tracer());
          return None.NONE;
        } catch (Refusal refusal) {
          throw Fault.of(span, refusal);
        }
      }
    };
  }

  /** A method's parameter, which may be a schedule. */
  public static final class Scheduled extends Code {
    public final Code argument;
    private final String name;

    public Scheduled(Code argument, String name) {
      super(argument.span);
      this.argument = argument;
      this.name = name;
    }

    @Override
    public Object value(Object[] frame, RunState run) {
      try {
        return run.tracer().atThisStep(argument.value(frame, run), name, span, run);
      } catch (Refusal refusal) {
        // The call that gave the schedule is to blame, not the line that reads it.
        throw Fault.of(null, refusal);
      }
    }
  }

  /** A noise's {@code dim}. */
  public static Code dimension(Span span) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        return (double) run.tracer().sequences().iterate().size();
      }
    };
  }
}
