package dev.mom.engine.trace;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.FunctionValue;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.noise.Noise;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Traces a method or noise block. A sequence that starts as a number, as in {@code v[0] = 0}, may
 * turn out to hold vectors. The block is then traced again, until no shape changes.
 *
 * @param span where to report what no single line is to blame for
 */
record BlockTrace(FunctionValue block, Span span, ContextFactory evaluator) {
  Rule rule(
      Shape iterate,
      List<Shape> parts,
      Object[] arguments,
      ParameterAssumptions assumptions,
      Budget budget) {
    Tracer tracer =
        new Attempts(false, Node.start(iterate), parts, arguments, assumptions, budget)
            .traceUntilShapesSettle();
    List<Update> updates = tracer.sequences().updates(span);
    Rule rule = new Rule(updates, checks(tracer), tracer.sequences().ruleLines());
    try {
      Batches.check(rule);
    } catch (Refusal refusal) {
      throw Fault.of(span, refusal);
    }
    return rule;
  }

  Noise.Equations noise(Node point, Budget budget) {
    ParameterAssumptions none = new ParameterAssumptions(new double[0], 0);
    Tracer tracer =
        new Attempts(true, point, List.of(), new Object[0], none, budget).traceUntilShapesSettle();
    Sequences sequences = tracer.sequences();
    Node error = sequences.error(span);
    List<Update> updates = sequences.updates(span);
    return new Noise.Equations(sequences.finished(error), updates, checks(tracer));
  }

  private static List<StepCondition> checks(Tracer tracer) {
    return tracer.checks().stream()
        .map(
            check -> new StepCondition(tracer.sequences().finished(check.holds()), check.failure()))
        .toList();
  }

  private final class Attempts {
    private final boolean isNoise;
    private final Node x;
    private final List<Shape> parts;
    private final Object[] arguments;
    private final ParameterAssumptions assumptions;
    private final Budget budget;
    private Sequences last;

    Attempts(
        boolean isNoise,
        Node x,
        List<Shape> parts,
        Object[] arguments,
        ParameterAssumptions assumptions,
        Budget budget) {
      this.isNoise = isNoise;
      this.x = x;
      this.parts = parts;
      this.arguments = arguments;
      this.assumptions = assumptions;
      this.budget = budget;
      this.last = new Sequences(isNoise, x, parts, Map.of(), span);
    }

    Tracer traceUntilShapesSettle() {
      return attempt(Map.of(), 0);
    }

    /**
     * Traces with the given sequences as vectors.
     *
     * @param minProgress how many reads and lines an attempt must reach for a fault in it to be
     *     retried
     */
    private Tracer attempt(Map<String, Shape> shapes, int minProgress) {
      Map<String, Shape> known = new HashMap<>(shapes);
      while (true) {
        budget.poll();
        Sequences sequences = new Sequences(isNoise, x, parts, known, span);
        last = sequences;
        Tracer tracer = new Tracer(evaluator, assumptions, sequences);
        try {
          block.invoke(arguments.clone(), evaluator.open(budget, tracer));
          if (sequences.widened().isEmpty()) {
            return tracer;
          }
        } catch (Fault fault) {
          if (fault.isStop()) {
            throw fault;
          } else if (sequences.widened().isEmpty()) {
            if (known.size() == shapes.size() && sequences.progress() < minProgress) {
              throw fault;
            }
            return retryAsVectors(fault, sequences, known);
          }
        }
        known.putAll(sequences.widened());
      }
    }

    /**
     * Tries again with each doubtful sequence as a vector. After {@code v[0] = 0}, reading {@code
     * v[k][i]} fails before the update has shown that v is one.
     */
    private Tracer retryAsVectors(Fault fault, Sequences failed, Map<String, Shape> shapes) {
      for (String name : failed.possiblyVectors()) {
        try {
          return attempt(with(shapes, name, x.shape()), failed.progress() + 1);
        } catch (Fault later) {
          if (later.isStop() || last.progress() > failed.progress()) {
            throw later;
          }
        }
      }
      last = failed;
      throw fault;
    }
  }

  private static Map<String, Shape> with(Map<String, Shape> shapes, String name, Shape shape) {
    Map<String, Shape> more = new HashMap<>(shapes);
    more.put(name, shape);
    return more;
  }
}
