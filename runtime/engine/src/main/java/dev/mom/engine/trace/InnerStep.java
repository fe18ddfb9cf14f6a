package dev.mom.engine.trace;

import dev.mom.graph.DimensionNeeded;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Copies a tuning's equations into the method that is being traced. The copy has sequences and
 * batches of its own. It remembers its moves in place of its iterates, so that its momentum stays
 * as it was when the outer method moves the point.
 */
public final class InnerStep {
  private final Tuning tuning;
  private final Rule rule;
  private final Node point;
  private final Node start;
  private final BinaryOperator<Node> gradient;
  private final Sequence move;
  private final Map<Sequence, Sequence> copies = new HashMap<>();
  private final Map<Object, Node> batches = new HashMap<>();
  private boolean readsMoves;

  private InnerStep(
      Tuning tuning, Rule rule, Node point, Node start, BinaryOperator<Node> gradient) {
    this.tuning = tuning;
    this.rule = rule;
    this.point = point;
    this.start = start;
    this.gradient = gradient;
    this.move = new Sequence("move", point.shape());
  }

  /**
   * Where the tuning goes from a point.
   *
   * @param gradient what the tuning gets for a gradient, given its point and its batch
   */
  public static Node of(
      Tuning tuning, Node from, BinaryOperator<Node> gradient, Tracer tracer, Budget budget) {
    if (tracer.isConditional()) {
      throw new Refusal(
          "`step_of` cannot depend on a condition that is known only during a run",
          "take the step before the `if`, and choose there whether to use it");
    }
    Sequences outer = tracer.sequences();
    Node point = from.filled(outer.iterate().shape());
    Rule rule =
        point.shape().isOpen()
            ? tuning.method().ruleForAnyDimension().orElseThrow(DimensionNeeded::new)
            : tuning.method().rule(outer.parts(), budget);
    return new InnerStep(tuning, rule, point, outer.firstValue(point), gradient).copyInto(tracer);
  }

  private Node copyInto(Tracer tracer) {
    Sequences outer = tracer.sequences();
    Rewriter copier =
        new Rewriter(
            node -> {
              tracer.grow();
              return copy(node);
            });
    for (Update update : rule.updates().subList(1, rule.updates().size())) {
      Node first = outer.firstValue(copier.rewrite(update.first()));
      outer.add(new Update(copyOf(update.sequence()), first, copier.rewrite(update.next())));
    }
    for (StepCondition check : rule.checks()) {
      tracer.check(copier.rewrite(check.holds()), check.failure());
    }
    Node next = copier.rewrite(rule.iterate().next());
    if (readsMoves) {
      outer.add(new Update(move, Node.ZERO, next.minus(point)));
    }
    return next;
  }

  private Node copy(Node node) {
    return switch (node.op()) {
      case PARAMETER -> Node.constant(tuning.parameter(node.index()));
      case START -> start;
      case BATCH ->
          batches.computeIfAbsent(node.source(), unused -> Node.batch()).with(node.arguments());
      case GRAD ->
          node.asksUnusualTerm()
              ? node
              : gradient.apply(node.argument(0), node.argument(1)).filled(node.shape());
      case PAST ->
          node.sequence().equals(rule.iterate().sequence())
              ? earlierPoint(node.index())
              : copyOf(node.sequence()).past(node.index());
      case SUBTRACT -> isMoveUndone(node) ? node.argument(1).argument(1) : node;
      default -> node;
    };
  }

  /** Whether this is {@code point - (point - m)}, which as m loses nothing to rounding. */
  private boolean isMoveUndone(Node difference) {
    Node earlier = difference.argument(1);
    return earlier.op() == Op.SUBTRACT
        && earlier.argument(0).equals(difference.argument(0))
        && earlier.argument(1).op() == Op.PAST
        && earlier.argument(1).sequence().equals(move);
  }

  private Node earlierPoint(int lag) {
    Node earlier = point;
    for (int i = 0; i < lag; i++) {
      readsMoves = true;
      earlier = earlier.minus(move.past(i));
    }
    return earlier;
  }

  private Sequence copyOf(Sequence sequence) {
    return copies.computeIfAbsent(sequence, old -> new Sequence(old.name(), old.shape()));
  }
}
