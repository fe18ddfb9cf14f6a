package dev.mom.graph;

import dev.mom.work.Refusal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A number, a vector or a matrix in the expression graph that methods, objectives and noises share.
 * Nodes are immutable and compared by identity. The kernel compiler merges equal ones.
 */
public final class Node {
  public static final Node ZERO = constant(0);
  public static final Node ONE = constant(1);

  /** The step's number, k. */
  public static final Node STEP = new Node(Op.STEP, Shape.NUMBER, 0, null, List.of());

  /**
   * The index of a call that names no term: {@code grad} of the first, {@code prox} of the last.
   */
  public static final int USUAL_TERM = -1;

  /** The index that marks a constant as a literal. */
  private static final int LITERAL = 1;

  private static int made;

  private final Op op;
  private final Shape shape;
  private final int index;
  private final @Nullable Object payload;
  private final List<Node> arguments;
  private final int serial = nextSerial();

  Node(Op op, Shape shape, int index, @Nullable Object payload, List<Node> arguments) {
    this.op = op;
    this.shape = shape;
    this.index = index;
    this.payload = payload;
    this.arguments = arguments;
  }

  /**
   * Numbers the nodes for their hash codes. Threads may race to the same number, which is harmless.
   */
  private static int nextSerial() {
    return made++;
  }

  /** Neighbours in a graph get neighbouring places in a table, which makes large walks fast. */
  @Override
  public int hashCode() {
    return serial;
  }

  public static Node constant(double number) {
    return new Node(Op.CONSTANT, Shape.NUMBER, 0, number, List.of());
  }

  /** A constant of the library's own, which no script changes, so compiled code may hold it. */
  public static Node literal(double number) {
    return new Node(Op.CONSTANT, Shape.NUMBER, LITERAL, number, List.of());
  }

  /** A constant vector. The array is shared, and must not change afterwards. */
  public static Node data(double[] values) {
    return new Node(Op.DATA, Shape.vector(values.length), 0, values, List.of());
  }

  /** An input that is a vector. */
  public static Node input(int length) {
    return input(Shape.vector(length));
  }

  public static Node input(Shape shape) {
    return new Node(Op.INPUT, shape, 0, new Object(), List.of());
  }

  public static Node parameter(int index) {
    return new Node(Op.PARAMETER, Shape.NUMBER, index, null, List.of());
  }

  public static Node start(Shape shape) {
    return new Node(Op.START, shape, 0, null, List.of());
  }

  /** A fresh draw of the noise at each step, from a source of its own. */
  public static Node batch() {
    return new Node(Op.BATCH, Shape.NUMBER, 0, new Object(), List.of(STEP));
  }

  /** The gradient under a draw of the noise that no other gradient shares. */
  public static Node grad(Node point) {
    return grad(point, batch());
  }

  public static Node grad(Node point, Node batch) {
    return grad(point, batch, USUAL_TERM);
  }

  /** The gradient of the term of a sum at this position. */
  public static Node grad(Node point, Node batch, int term) {
    return new Node(Op.GRAD, point.shape, term, null, List.of(point, batch));
  }

  public static Node exactGrad(Node point) {
    return new Node(Op.EXACT_GRAD, point.shape, 0, null, List.of(point));
  }

  public static Node objective(Node point, Node batch) {
    return new Node(Op.OBJECTIVE, Shape.NUMBER, 0, null, List.of(point, batch));
  }

  public static Node objective(Node point) {
    return new Node(Op.OBJECTIVE, Shape.NUMBER, 0, null, List.of(point));
  }

  public static Node prox(Node point, Node step) {
    return prox(point, step, USUAL_TERM);
  }

  /** The proximal map of the term of a sum at this position. */
  public static Node prox(Node point, Node step, int term) {
    return new Node(Op.PROX, point.shape, term, null, List.of(point, step));
  }

  /** Whether this asks for another oracle than the first term's gradient or the second's prox. */
  public boolean asksUnusualTerm() {
    return (op == Op.GRAD || op == Op.PROX)
        && index != USUAL_TERM
        && index != (op == Op.GRAD ? 0 : 1);
  }

  public static Node normal(Shape shape) {
    return new Node(Op.NORMAL, shape, 0, new Object(), List.of());
  }

  public static Node uniform(Shape shape) {
    return new Node(Op.UNIFORM, shape, 0, new Object(), List.of());
  }

  /** The result of Java code that gives a vector. */
  public static Node call(Operator operator, int length, Node... arguments) {
    return call(operator, Shape.vector(length), arguments);
  }

  /** The result of Java code. */
  public static Node call(Operator operator, Shape shape, Node... arguments) {
    return new Node(Op.CALL, shape, 0, operator, List.of(arguments));
  }

  /** An elementwise operation. Refuses shapes that do not match. */
  public static Node apply(Op op, Node... arguments) {
    return Simplifier.elementwise(op, List.of(arguments));
  }

  /** One vector of the parts' entries, end to end. */
  public static Node concat(List<Node> parts) {
    return Simplifier.concat(parts);
  }

  public Node plus(Node other) {
    return apply(Op.ADD, this, other);
  }

  public Node plus(double number) {
    return plus(constant(number));
  }

  public Node minus(Node other) {
    return apply(Op.SUBTRACT, this, other);
  }

  public Node times(Node other) {
    return apply(Op.MULTIPLY, this, other);
  }

  public Node times(double number) {
    return times(constant(number));
  }

  public Node timesPlus(Node factor, Node term) {
    return apply(Op.MULTIPLY_ADD, this, factor, term);
  }

  public Node over(Node other) {
    return apply(Op.DIVIDE, this, other);
  }

  public Node map(Op function) {
    return apply(function, this);
  }

  /** {@code whenTrue} where this node is not 0, else {@code whenFalse}. Both are computed. */
  public Node select(Node whenTrue, Node whenFalse) {
    return apply(Op.SELECT, this, whenTrue, whenFalse);
  }

  /** A bitwise operation on this node's bits and a literal pattern. */
  public Node bitwise(Op op, long pattern) {
    return apply(op, this, literal(Double.longBitsToDouble(pattern)));
  }

  /** The bits moved left, or right for a negative count. */
  public Node shifted(int bits) {
    return new Node(Op.BITS_SHIFT, shape, bits, null, List.of(this));
  }

  /** The sum of the entries. A number is its own sum. */
  public Node sum() {
    if (shape.isEmpty()) {
      return ZERO;
    }
    return isScalar() ? this : new Node(Op.SUM, Shape.NUMBER, 0, null, List.of(this));
  }

  public Node dot(Node other) {
    return times(other).sum();
  }

  /** The Euclidean length, which neither underflows nor overflows on the way. */
  public Node norm() {
    return isScalar() ? map(Op.ABS) : call(new EuclideanNorm(), Shape.NUMBER, this, dot(this));
  }

  /** As {@link #norm} and faster, for a use that only needs lengths of about 1e-140 to 1e150. */
  public Node plainNorm() {
    return dot(this).map(Op.SQRT);
  }

  /** The largest or smallest entry, for {@link Op#MAX} or {@link Op#MIN}. */
  public Node extreme(Op which) {
    if (shape.isEmpty()) {
      throw new Refusal("an empty vector has no largest or smallest entry");
    }
    return isScalar() ? this : call(new Extremum(which), Shape.NUMBER, this);
  }

  /** The entries from {@code from} up to, but without, {@code to}. */
  public Node slice(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    return part(from, Shape.vector(to - from));
  }

  /** The entries from {@code from} on, read in the given shape. Nothing is copied. */
  public Node part(int from, Shape wanted) {
    Objects.checkFromIndexSize(from, wanted.size(), size());
    return wanted.isNumber() ? element(from) : Simplifier.slice(this, from, wanted);
  }

  /** The same entries in another shape of their size. */
  public Node reshaped(Shape wanted) {
    if (shape.equals(wanted)) {
      return this;
    }
    if (size() != wanted.size()) {
      throw new Refusal(shape + " cannot be read as " + wanted);
    }
    return part(0, wanted);
  }

  public Node element(int at) {
    return Simplifier.element(this, Objects.checkIndex(at, size()));
  }

  /** An entry of a vector, or a row of a matrix. */
  public Node item(int at) {
    int columns = shape.columns();
    return shape.isMatrix() ? slice(at * columns, (at + 1) * columns) : element(at);
  }

  /** The entry at a position known only at run time. It is NaN where there is no such entry. */
  public Node element(Node at) {
    return call(
        op == Op.DATA ? new Lookup.InData(values()) : new Lookup.InVector(),
        Shape.NUMBER,
        op == Op.DATA ? new Node[] {at} : new Node[] {this, at});
  }

  /** The entries at fixed positions, which may repeat. */
  public Node gather(int[] positions) {
    return call(new Gather(positions, size(), false), positions.length, this);
  }

  /** This node as a vector of the given length. */
  public Node filled(int length) {
    return filled(Shape.vector(length));
  }

  /** This node with the given shape: a number is repeated, and others must have it already. */
  public Node filled(Shape wanted) {
    if (shape.broadcast(wanted).equals(shape)) {
      return this;
    }
    return new Node(Op.FILL, wanted, 0, null, List.of(this));
  }

  /** The same operation on other arguments, which have the shapes of the present ones. */
  public Node with(List<Node> replaced) {
    if (replaced.equals(arguments)) {
      return this;
    }
    return switch (op) {
      case SLICE -> replaced.get(0).part(index, shape);
      case ELEMENT -> replaced.get(0).element(index);
      case CONCAT -> concat(replaced);
      case BITS_SHIFT -> replaced.get(0).shifted(index);
      default ->
          op.isElementwise()
              ? Simplifier.elementwise(op, List.copyOf(replaced))
              : new Node(op, shape, index, payload, List.copyOf(replaced));
    };
  }

  public Op op() {
    return op;
  }

  public Shape shape() {
    return shape;
  }

  /** How many numbers the node holds. Throws {@link DimensionNeeded} for an open vector. */
  public int size() {
    return shape.size();
  }

  public boolean isScalar() {
    return shape.isNumber();
  }

  public boolean isConstant(double number) {
    return op == Op.CONSTANT && number() == number;
  }

  public boolean isLiteral() {
    return op == Op.CONSTANT && index == LITERAL;
  }

  public List<Node> arguments() {
    return arguments;
  }

  public Node argument(int position) {
    return arguments.get(position);
  }

  public int index() {
    return index;
  }

  public double number() {
    return (Double) Objects.requireNonNull(payload);
  }

  public double[] values() {
    return (double[]) Objects.requireNonNull(payload);
  }

  public Sequence sequence() {
    return (Sequence) Objects.requireNonNull(payload);
  }

  /** What a {@link Op#BATCH} draws from, known by its identity. It survives a rewrite. */
  public Object source() {
    return Objects.requireNonNull(payload);
  }

  public Operator operator() {
    return (Operator) Objects.requireNonNull(payload);
  }

  @Nullable Object payload() {
    return payload;
  }
}
