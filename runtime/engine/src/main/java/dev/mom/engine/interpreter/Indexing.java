package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.BooleanLists;
import dev.mom.engine.operation.ItemSelection;
import dev.mom.engine.operation.ItemSelection.Progression;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Applies subscripts. One may be a position, which counts from the end if it is negative, a slice,
 * a list of positions, a list of booleans, or a field's name.
 */
final class Indexing {
  /** A slice's three parts, each of which may be none. */
  record Slice(Object from, Object to, Object step) {}

  private final Object[] subscripts;
  private final Span span;
  private final RunState run;

  Indexing(Object[] subscripts, Span span, RunState run) {
    this.subscripts = subscripts;
    this.span = span;
    this.run = run;
  }

  /** Applies the subscripts from the given one on. */
  Object apply(Object target, int level) {
    if (level == subscripts.length) {
      return target;
    }
    Object subscript = run.known(subscripts[level]);
    if (subscript instanceof String name && target instanceof HasFields) {
      return apply(FieldAccess.get(target, name, run), level + 1);
    } else if (subscript instanceof Node position && position.isScalar()) {
      return apply(lookUp(target, position), level + 1);
    } else if (subscript instanceof Double index) {
      return item(target, position(index, size(target)), level + 1);
    }
    boolean isLast = level + 1 == subscripts.length;
    if (isLast && subscript instanceof Slice slice && target instanceof Items items) {
      return ItemSelection.of(items, progression(slice, items.size()), run);
    }
    int[] positions = positions(subscript, size(target));
    if (isLast) {
      return pick(target, positions);
    }
    // A matrix is read in place, so that taking a column does not copy every row.
    Items rows =
        target instanceof MatrixValue matrix
            ? matrix
            : Values.asItems(pick(target, positions), run);
    List<Object> parts = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      run.tick(span);
      parts.add(item(rows, target instanceof MatrixValue ? positions[i] : i, level + 1));
    }
    return Values.list(parts, run);
  }

  /** An item, with the further subscripts applied to it. */
  private Object item(Object target, int at, int level) {
    if (target instanceof MatrixValue matrix
        && level < subscripts.length
        && subscripts[level] instanceof Double column) {
      return apply(matrix.entry(at, position(column, matrix.columns())), level + 1);
    } else if (target instanceof MatrixValue matrix) {
      run.reserve((long) Double.BYTES * matrix.columns());
    } else if (target instanceof Node vector) {
      return apply(vector.item(at), level);
    }
    return apply(
        target instanceof Items items ? items.get(at) : pick(target, new int[] {at}), level);
  }

  private static int size(Object target) {
    if (target instanceof Items items) {
      return items.size();
    } else if (target instanceof String text) {
      return text.codePointCount(0, text.length());
    } else if (target instanceof Node vector && !vector.isScalar()) {
      return vector.shape().rows();
    }
    throw new Refusal(Values.describe(target) + " cannot be indexed");
  }

  private static int position(double index, int size) {
    if (index == (int) index && (int) index >= 0 && (int) index < size) {
      return (int) index;
    }
    long whole = whole(index);
    if (whole < -size || whole >= size) {
      throw new Refusal("index " + whole + " is outside a list of length " + size);
    }
    return (int) (whole < 0 ? whole + size : whole);
  }

  private static long whole(Object index) {
    if (!Kind.INTEGER.accepts(index)) {
      throw new Refusal(
          "an index must be " + Kind.INTEGER.wantedOf(index) + ", but is " + Values.brief(index));
    }
    return ((Double) index).longValue();
  }

  private int[] positions(Object subscript, int size) {
    if (subscript instanceof Slice slice) {
      return progression(slice, size).positions(run);
    }
    if (subscript instanceof Node) {
      throw new Refusal(
          "a list as an index cannot be " + Values.TRACED,
          "to leave entries out, write `where(x > 0, x, 0)`");
    } else if (!(subscript instanceof Vector || subscript instanceof ListValue)) {
      throw new Refusal("an index must be a whole number, but is " + Values.brief(subscript));
    }
    if (subscript instanceof Vector indices) {
      run.reserve((long) Integer.BYTES * indices.size());
      int[] positions = new int[indices.size()];
      for (int i = 0; i < positions.length; i++) {
        positions[i] = position(indices.at(i), size);
      }
      return positions;
    }
    ListValue list = (ListValue) subscript;
    if (list.size() != size || !list.isBooleans()) {
      throw new Refusal("a list as an index needs whole numbers, or a boolean for each item");
    }
    return BooleanLists.positions(list, run);
  }

  /** A slice's ends are cut to the list, as in Python. */
  private static Progression progression(Slice slice, int size) {
    long step = slice.step() == None.NONE ? 1 : whole(slice.step());
    if (step == 0) {
      throw new Refusal("a slice's step cannot be 0");
    }
    long low = step > 0 ? 0 : -1;
    long high = low + size;
    long from = end(slice.from(), step > 0 ? low : high, low, size);
    long to = end(slice.to(), step > 0 ? high : low, low, size);
    int count = (int) Math.max(0, -Math.floorDiv(from - to, step));
    return new Progression((int) from, step, count);
  }

  private static long end(Object given, long fallback, long low, int size) {
    if (given == None.NONE) {
      return fallback;
    }
    long end = whole(given);
    return Math.max(low, Math.min(low + size, end < 0 ? end + size : end));
  }

  private Object pick(Object target, int[] positions) {
    if (target instanceof Items items) {
      return ItemSelection.of(items, positions, run);
    }
    if (target instanceof String text) {
      run.reserve(8L * text.length());
      int[] letters = text.codePoints().toArray();
      int[] picked = Arrays.stream(positions).map(at -> letters[at]).toArray();
      return new String(picked, 0, picked.length);
    }
    Node vector = (Node) target;
    if (vector.shape().isMatrix()) {
      return pick(Values.asItems(vector, run), positions);
    }
    for (int i = 1; i < positions.length; i++) {
      if (positions[i] != positions[0] + i) {
        return vector.gather(positions);
      }
    }
    return positions.length == 0
        ? Vector.EMPTY
        : vector.slice(positions[0], positions[0] + positions.length);
  }

  /** The entry at a position that only a run knows, as in a schedule's {@code rates[k]}. */
  private Node lookUp(Object target, Node position) {
    int size = size(target);
    if (!(target instanceof Vector || target instanceof Node) || TracedMatrices.isOne(target)) {
      throw new Refusal(
          "only a list of numbers takes an index that is known only during a run",
          "this is " + Values.describe(target));
    }
    Node fromEnd = Node.apply(Op.LESS, position, Node.ZERO);
    Node at = position.op() == Op.STEP ? position : fromEnd.select(position.plus(size), position);
    Node within =
        Node.apply(Op.LESS, at, Node.constant(size))
            .times(Node.apply(Op.EQUAL, at, at.map(Op.FLOOR).map(Op.ABS)));
    Span place = span;
    String failure = "the index is outside a list of length " + size + ", at step ";
    run.tracer().check(within, step -> new Fault(place, failure + step));
    return Values.node(target).element(at);
  }
}
