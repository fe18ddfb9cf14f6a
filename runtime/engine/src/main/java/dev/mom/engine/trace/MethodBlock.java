package dev.mom.engine.trace;

import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.method.Tuning;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A method's equations, and the traces that have been made of them. Numeric arguments are
 * placeholders in a trace, so all tunings that differ only in numbers share it. Any other argument,
 * such as a schedule or a boolean, is built into the trace.
 */
public final class MethodBlock {
  public static final String LIST_AS_SCHEDULE =
      "for a value at each step, give a schedule such as `k -> values[k]`";

  /** Vectors up to this length, such as Adam's betas, count as so many numbers. */
  private static final int LONGEST_TUPLE = 4;

  private static final int MOST_KEPT = 32;

  /** In a cache key, a numeric argument is replaced by its length. This marks a single number. */
  private static final Object NUMBER = Shape.NUMBER;

  private final BlockTrace trace;
  private final Traces forNumbers = new Traces();

  /** Soft, as a schedule holds on to the data of the run that made it. */
  private volatile SoftReference<Map<List<Object>, Traces>> others = new SoftReference<>(null);

  public MethodBlock(FunctionValue block, Span span, ContextFactory evaluator) {
    this.trace = new BlockTrace(block, span, evaluator);
  }

  /** The tuning for an argument to each parameter. */
  public Tuning tune(Object[] arguments, Budget budget) {
    double[] numbers = new double[arguments.length];
    for (int i = 0; i < numbers.length; i++) {
      if (!(arguments[i] instanceof Double number && Double.isFinite(number))) {
        return tuneMixed(arguments, budget);
      }
      numbers[i] = number;
    }
    return new Tuning(forNumbers.serving(arguments, numbers, budget), numbers);
  }

  private Tuning tuneMixed(Object[] arguments, Budget budget) {
    double[] numbers = new double[arguments.length * LONGEST_TUPLE];
    int count = 0;
    Object[] key = arguments.clone();
    for (int i = 0; i < key.length; i++) {
      if (key[i] instanceof Double number) {
        numbers[count++] = finite(number, i);
        key[i] = NUMBER;
      } else if (key[i] instanceof Vector vector) {
        for (double entry : vector.array()) {
          finite(entry, i);
        }
        if (isTuple(vector)) {
          System.arraycopy(vector.array(), 0, numbers, count, vector.size());
          count += vector.size();
          key[i] = vector.size();
        }
      } else if (key[i] instanceof Node) {
        throw Refusal.ofArgument(name(i), "`" + name(i) + "` is " + Values.describe(key[i]));
      }
    }
    double[] open = Arrays.copyOf(numbers, count);
    return new Tuning(tracesFor(Arrays.asList(key)).serving(arguments, open, budget), open);
  }

  private static boolean isTuple(Vector vector) {
    return vector.size() > 0 && vector.size() <= LONGEST_TUPLE;
  }

  private double finite(double number, int parameter) {
    if (!Double.isFinite(number)) {
      String name = name(parameter);
      throw Refusal.ofArgument(name, "`" + name + "` must be finite, not " + Values.brief(number));
    }
    return number;
  }

  private String name(int parameter) {
    return trace.block().signature().parameters().get(parameter).name();
  }

  private Traces tracesFor(List<Object> key) {
    Map<List<Object>, Traces> kept = others.get();
    Traces traces = kept == null ? null : kept.get(key);
    if (traces == null) {
      if (kept == null || kept.size() >= MOST_KEPT) {
        kept = new ConcurrentHashMap<>();
        others = new SoftReference<>(kept);
      }
      traces = new Traces();
      kept.put(key, traces);
    }
    return traces;
  }

  private TracedMethod trace(Object[] arguments, double[] numbers, Budget budget) {
    List<String> names = new ArrayList<>();
    Object[] traced = arguments.clone();
    for (int i = 0; i < traced.length; i++) {
      if (traced[i] instanceof Double) {
        traced[i] = Node.parameter(names.size());
        names.add(name(i));
      } else if (traced[i] instanceof Vector vector && isTuple(vector)) {
        List<Node> entries = new ArrayList<>();
        for (int j = 0; j < vector.size(); j++) {
          entries.add(Node.parameter(names.size()));
          names.add(name(i) + "[" + j + "]");
        }
        traced[i] = Node.concat(entries);
      }
    }
    return new TracedMethod(trace, traced, names, numbers, budget);
  }

  /** The traces for one choice of the other arguments, which differ in what they assume. */
  private final class Traces {
    private volatile TracedMethod[] all = new TracedMethod[0];

    TracedMethod serving(Object[] arguments, double[] numbers, Budget budget) {
      TracedMethod[] known = all;
      for (TracedMethod method : known) {
        if (method.serves(numbers)) {
          return method;
        }
      }
      // Threads that race here may each trace, which costs time and nothing else.
      TracedMethod[] more = new TracedMethod[Math.min(known.length + 1, MOST_KEPT)];
      more[0] = trace(arguments, numbers, budget);
      System.arraycopy(known, 0, more, 1, more.length - 1);
      all = more;
      return more[0];
    }
  }
}
