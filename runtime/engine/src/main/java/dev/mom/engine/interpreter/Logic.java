package dev.mom.engine.interpreter;

import dev.mom.engine.trace.Tracer;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.syntax.Span;

/** {@code and} or {@code or}. The right side counts only where the left leaves the result open. */
final class Logic extends Code {
  final boolean isAnd;
  final Code left;
  final Code right;

  Logic(Span span, boolean isAnd, Code left, Code right) {
    super(span);
    this.isAnd = isAnd;
    this.left = left;
    this.right = right;
  }

  @Override
  Object value(Object[] frame, Run run) {
    Object first = run.truth(left.value(frame, run), left.span);
    if (first instanceof Boolean truth) {
      return truth == isAnd ? run.truth(right.value(frame, run), right.span) : first;
    }
    Node open = isAnd ? (Node) first : Tracer.not((Node) first);
    Object second = run.tracer().under(open, () -> run.truth(right.value(frame, run), right.span));
    return open.select(Values.node(second), Values.node(!isAnd));
  }

  static final class Not extends Code {
    private final Code operand;

    Not(Span span, Code operand) {
      super(span);
      this.operand = operand;
    }

    @Override
    Object value(Object[] frame, Run run) {
      Object truth = run.truth(operand.value(frame, run), operand.span);
      return truth instanceof Boolean known ? (Object) !known : Tracer.not((Node) truth);
    }
  }
}
