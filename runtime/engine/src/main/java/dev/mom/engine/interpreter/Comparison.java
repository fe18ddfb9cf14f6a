package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.BooleanLists;
import dev.mom.engine.trace.Tracer;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.ArrayList;
import java.util.List;

/**
 * A comparison. {@code <} and its like take lists entry by entry. {@code ==} and {@code !=} compare
 * whole values, except that one number, string or boolean is compared with each entry of a list of
 * its kind.
 */
public final class Comparison extends BinaryCode {
  private final boolean ifLess;
  private final boolean ifEqual;
  private final boolean ifGreater;

  public Comparison(Span span, BinaryOp op, Code left, Code right) {
    super(span, op, left, right);
    ifLess = op == BinaryOp.LESS || op == BinaryOp.LESS_EQUAL || op == BinaryOp.NOT_EQUAL;
    ifEqual = op == BinaryOp.EQUAL || op == BinaryOp.LESS_EQUAL || op == BinaryOp.GREATER_EQUAL;
    ifGreater = op == BinaryOp.GREATER || op == BinaryOp.GREATER_EQUAL || op == BinaryOp.NOT_EQUAL;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    double a = leftNumber(frame, run);
    if (Double.isNaN(a)) {
      return apply(run.box(a), right.value(frame, run), run);
    }
    double b = rightNumber(frame, run);
    if (Double.isNaN(b)) {
      return apply(a, run.box(b), run);
    }
    return holds(a, b);
  }

  /** The result for numbers that are not NaN. */
  boolean holds(double a, double b) {
    return a < b ? ifLess : a > b ? ifGreater : ifEqual;
  }

  private Object apply(Object a, Object b, RunState run) {
    try {
      Object result = ifLess == ifGreater ? equality(a, b, run) : order(a, b, run);
      return run.counted(result) instanceof Node node && node.isScalar()
          ? run.truth(node, span)
          : result;
    } catch (Refusal | Stopped failure) {
      throw Fault.of(span, failure);
    }
  }

  private Object equality(Object a, Object b, RunState run) {
    if (broadcasts(b, a)) {
      return equalEntrywise(a, b, run);
    } else if (broadcasts(a, b)) {
      return equalEntrywise(b, a, run);
    }
    if (!(a instanceof Node || b instanceof Node)
        || !Tracer.isTraceable(a)
        || !Tracer.isTraceable(b)) {
      return Values.equal(a, b, run) == ifEqual;
    }
    Node x = Values.node(a);
    Node y = Values.node(b);
    if (!x.shape().equals(y.shape()) && (x.isScalar() || y.isScalar() || x.size() != y.size())) {
      return !ifEqual;
    }
    Node same = Node.apply(Op.EQUAL, x, y);
    same = same.isScalar() ? same : Tracer.not(Tracer.not(same).sum());
    return ifEqual ? same : Tracer.not(same);
  }

  private static boolean broadcasts(Object one, Object list) {
    if (one instanceof String || one instanceof Boolean) {
      return list instanceof ListValue items
          && items.size() > 0
          && one.getClass().isInstance(items.get(0));
    }
    return (one instanceof Double || (one instanceof Node number && number.isScalar()))
        && (list instanceof Node vector
            ? !vector.isScalar()
            : Kind.NUMERIC.accepts(list) && list instanceof Items);
  }

  private Object equalEntrywise(Object list, Object one, RunState run) {
    if (list instanceof Node || (list instanceof Vector && one instanceof Node)) {
      Node same = Node.apply(Op.EQUAL, Values.node(list), Values.node(one));
      return ifEqual ? same : Tracer.not(same);
    }
    if (list instanceof Vector) {
      Object same = BooleanLists.compare(Op.EQUAL, list, one, run);
      return ifEqual ? same : BooleanLists.connect(Op.EQUAL, same, false, run);
    }
    List<Object> truths = new ArrayList<>();
    for (Object item : ((Items) list).asList()) {
      run.reserve(Long.BYTES);
      truths.add(equality(item, one, run));
    }
    return Values.list(truths, run);
  }

  private Object order(Object a, Object b, RunState run) {
    if (a instanceof String x && b instanceof String y) {
      int sign = x.compareTo(y);
      return sign < 0 ? ifLess : sign > 0 ? ifGreater : ifEqual;
    }
    if (!Kind.NUMERIC.accepts(a) || !Kind.NUMERIC.accepts(b)) {
      throw new Refusal(cannotTake(a, b));
    }
    Op test = ifEqual ? Op.LESS_OR_EQUAL : Op.LESS;
    return BooleanLists.compare(test, ifLess ? a : b, ifLess ? b : a, run);
  }
}
