package dev.mom.engine.trace;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.operation.TracedMatrices;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningSource;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one run of a block on traced values: its conditions, checks and sequences. */
public final class Tracer {
  /** Far above what people write, and about what the kernel compiler takes in some seconds. */
  private static final int MOST_OPERATIONS = 200_000;

  /** Only a recursion that waits for a traced value to end it nests conditions this deep. */
  private static final int MOST_CONDITIONS = 500;

  private final ContextFactory evaluator;
  private final ParameterAssumptions assumptions;
  private final @Nullable Sequences sequences;
  private final List<StepCondition> checks = new ArrayList<>();

  /**
   * The traced value of each schedule, by the schedule and the condition under which it was read.
   */
  private final Map<List<Object>, Object> schedules = new HashMap<>();

  private Node guard = Node.ONE;
  private int conditions;
  private int operations;

  Tracer(
      ContextFactory evaluator, ParameterAssumptions assumptions, @Nullable Sequences sequences) {
    this.evaluator = evaluator;
    this.assumptions = assumptions;
    this.sequences = sequences;
  }

  /** A function's result on a traced argument, outside any method or noise. */
  public static Object apply(
      FunctionValue function, Node argument, ContextFactory evaluator, Budget budget) {
    Tracer tracer = new Tracer(evaluator, new ParameterAssumptions(new double[0], 0), null);
    return function.call(evaluator.open(budget, tracer), argument);
  }

  /** The sequences of the block that is being traced. */
  public Sequences sequences() {
    if (sequences == null) {
      throw new Refusal("this works only in a method or noise block");
    }
    return sequences;
  }

  public boolean isInMethod() {
    return sequences != null && !sequences.isNoise();
  }

  List<StepCondition> checks() {
    return checks;
  }

  /** Whether the code at hand runs only under a condition that is known at run time. */
  public boolean isConditional() {
    return conditions > 0;
  }

  /** See {@link Context#known}. */
  public Object known(Object value) {
    if (!(value instanceof Node node)) {
      return value;
    } else if (node.isScalar()) {
      Double number = assumptions.valueOf(node);
      return number == null ? node : number;
    } else if (node.op() == Op.DATA) {
      return new Vector(node.values());
    } else if (node.op() != Op.CONCAT) {
      return node;
    }
    double[] entries = new double[node.size()];
    for (int i = 0; i < entries.length; i++) {
      if (!(known(node.element(i)) instanceof Double entry)) {
        return node;
      }
      entries[i] = entry;
    }
    return new Vector(entries);
  }

  /** Counts an operation towards the limit on a graph's size. */
  public void grow() {
    if (++operations > MOST_OPERATIONS) {
      throw new Refusal(
          "the block takes more than " + MOST_OPERATIONS + " operations",
          "a loop is unrolled, so work on whole vectors and slices in place of single entries");
    }
  }

  /**
   * Adds a check to the graph. A run fails at the first step at which it reaches this place and
   * {@code holds} is 0.
   */
  public void check(Node holds, LongFunction<RuntimeException> failure) {
    if (sequences != null) {
      checks.add(new StepCondition(guard.select(holds, Node.ONE), failure));
    }
  }

  /** Whether {@link #check} has any effect: a problem's functions have no steps to fail at. */
  public boolean canCheck() {
    return sequences != null;
  }

  /** Traces code that counts only where the condition is not 0. */
  public Object under(Node condition, Supplier<Object> code) {
    if (conditions == MOST_CONDITIONS) {
      throw new Refusal(
          "this recursion ends on a value that is known only during a run",
          "both branches of such an `if` are traced, so the recursion never ends");
    }
    Node outer = guard;
    guard = outer.select(condition, Node.ZERO);
    conditions++;
    try {
      return code.get();
    } finally {
      guard = outer;
      conditions--;
    }
  }

  /** Traces both branches of an {@code if}, and merges their values and their sequence lines. */
  public Object branch(
      Node condition, Supplier<Object> whenTrue, Supplier<Object> whenFalse, Budget budget) {
    Map<Sequences.Key, Sequences.Line> before = sequences == null ? Map.of() : sequences.lines();
    Object first = under(condition, whenTrue);
    Map<Sequences.Key, Sequences.Line> set = sequences == null ? before : sequences.rewind(before);
    Object second = under(not(condition), whenFalse);
    if (sequences != null) {
      sequences.merge(condition, set);
    }
    return select(condition, first, second, budget);
  }

  public static Node not(Node condition) {
    return Node.apply(Op.EQUAL, condition, Node.ZERO);
  }

  /** The traced value that is {@code a} where the condition holds, and {@code b} otherwise. */
  public static Object select(Node condition, Object a, Object b, Budget budget) {
    if (a.equals(b)) {
      return a;
    }
    if (a instanceof RecordValue left
        && b instanceof RecordValue right
        && left.fieldNames().equals(right.fieldNames())) {
      Map<String, Object> fields = new LinkedHashMap<>();
      for (String name : left.fieldNames()) {
        int at = fields.size();
        fields.put(name, select(condition, left.get(at), right.get(at), budget));
      }
      return RecordValue.of(fields);
    }
    if (TracedMatrices.isOne(a) || TracedMatrices.isOne(b)) {
      return condition.select(TracedMatrices.node(a, budget), TracedMatrices.node(b, budget));
    }
    if (isTraceable(a) && isTraceable(b)) {
      return condition.select(Values.node(a), Values.node(b));
    }
    if (a instanceof Items left && b instanceof Items right && left.size() == right.size()) {
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < left.size(); i++) {
        items.add(select(condition, left.get(i), right.get(i), budget));
      }
      return Values.list(items, budget);
    }
    throw new Refusal(
        "a condition that is known only during a run cannot choose between "
            + Values.describe(a)
            + " and "
            + Values.describe(b),
        "both branches must give numbers or vectors");
  }

  /** Whether {@link Values#node} can make a node of this value. */
  public static boolean isTraceable(Object value) {
    return value instanceof Node
        || value instanceof Double
        || value instanceof Boolean
        || value instanceof Vector;
  }

  /** What a method's parameter stands for at step k: a schedule's value, or else the argument. */
  public Object atThisStep(Object argument, String name, Span span, Context context) {
    if (argument instanceof ListValue list) {
      return Values.list(
          list.asList().stream().map(item -> atThisStep(item, name, span, context)).toList(),
          context);
    }
    if (!(argument instanceof FunctionValue schedule) || argument instanceof TuningSource) {
      return argument;
    }
    Object value = schedules.get(List.of(schedule, Node.ONE));
    List<Object> read = List.of(schedule, guard);
    value = value != null ? value : schedules.get(read);
    if (value == null) {
      value = traceSchedule(schedule, name, context);
      if (value instanceof Node || value instanceof Double || value instanceof Vector) {
        Node largest = Values.node(value).map(Op.ABS).sum();
        Node finite = Node.apply(Op.LESS, largest, Node.constant(Double.POSITIVE_INFINITY));
        if (!finite.isConstant(1)) {
          check(finite, step -> new Fault(span, "`" + name + "` is not finite at step " + step));
        }
      } else if (!(value instanceof Boolean || value instanceof ListValue)) {
        throw UntracedSchedule.notANumber(name, value);
      }
      schedules.put(read, value);
    }
    return value;
  }

  private Object traceSchedule(FunctionValue schedule, String name, Context context) {
    UntracedSchedule.requireOneParameter(schedule, name);
    int checksBefore = checks.size();
    int operationsBefore = operations;
    try {
      return schedule.call(context, Node.STEP);
    } catch (Fault | Refusal untraceable) {
      if (untraceable instanceof Fault fault && fault.isStop()) {
        throw fault;
      }
      // If the schedule is simply wrong, its first call on a number will say so.
      checks.subList(checksBefore, checks.size()).clear();
      operations = operationsBefore;
      return Node.call(new UntracedSchedule(schedule, name, evaluator), Shape.NUMBER, Node.STEP);
    }
  }
}
