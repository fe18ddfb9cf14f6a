package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.Arithmetic;
import dev.mom.engine.operation.BooleanLists;
import dev.mom.engine.trace.Tracer;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;

/**
 * {@code and} or {@code or}. The right side counts only where the left leaves the result open.
 * Lists of truths, such as {@code x > 0} gives, go entry by entry.
 */
public final class Logic extends Code {
  private final boolean isAnd;
  private final Code left;
  private final Code right;

  public Logic(Span span, boolean isAnd, Code left, Code right) {
    super(span);
    this.isAnd = isAnd;
    this.left = left;
    this.right = right;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    Object first = truths(left, frame, run);
    if (first instanceof Boolean truth) {
      return truth == isAnd ? truths(right, frame, run) : first;
    } else if (isList(first)) {
      Object second = truths(right, frame, run);
      return entrywise(isAnd ? Op.MIN : Op.MAX, first, second, this, run);
    }
    Node open = isAnd ? (Node) first : Tracer.not((Node) first);
    Object second = run.tracer().under(open, () -> truths(right, frame, run));
    return open.select(Values.node(Arithmetic.counted(second, run)), Values.node(!isAnd));
  }

  /** An operand as a condition, or as a list of them. */
  private static Object truths(Code operand, Object[] frame, RunState run) {
    Object value = operand.value(frame, run);
    return isList(value) ? value : run.truth(value, operand.span);
  }

  private static boolean isList(Object value) {
    if (value instanceof ListValue list) {
      return list.size() > 0 && (list.get(0) instanceof Boolean || isList(list.get(0)));
    }
    return value instanceof Node node
        ? !node.isScalar()
        : value instanceof Vector vector && vector.size() == 0;
  }

  private static Object entrywise(Op op, Object a, Object b, Code place, RunState run) {
    try {
      return run.counted(BooleanLists.connect(op, a, b, run));
    } catch (Refusal | Stopped failure) {
      throw Fault.of(place.span, failure);
    }
  }

  public static Code not(Span span, Code operand) {
    return new Code(span) {
      @Override
      public Object value(Object[] frame, RunState run) {
        Object truth = truths(operand, frame, run);
        return truth instanceof Boolean known
            ? (Object) !known
            : entrywise(Op.EQUAL, truth, false, this, run);
      }
    };
  }
}
