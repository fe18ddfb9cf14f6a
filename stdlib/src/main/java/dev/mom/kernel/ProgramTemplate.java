package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.work.Budget;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A program with a script's numbers, its data and its operators taken out. Programs that differ
 * only in those have equal keys, and share one {@link TemplatePlan}.
 */
final class ProgramTemplate {
  /**
   * With several paths, vectors up to this length are split into single numbers. That changes the
   * order of sums, which is why the limit does not depend on the number of paths.
   */
  private static final int LONGEST_UNROLLED_IN_LANES = 2;

  /** Stands in a key for a number that is taken out, before its position. */
  private static final long TAKEN_OUT = -1;

  final int paths;

  /** Whether short vectors are split into single numbers. */
  final boolean unrolls;

  // What is taken out, by position. Equal numbers have one position, and so has one array.
  final List<Double> numbers = new ArrayList<>();
  final List<double[]> data = new ArrayList<>();
  final List<Node> calls = new ArrayList<>();

  final LongBuffer key;

  private final KernelProgram program;
  private final List<Node> nodes;
  private final KeyWriter words = new KeyWriter();
  private final Map<Node, Integer> nodePositions = new HashMap<>();
  private final Map<Long, Integer> numberPositions = new HashMap<>();
  private final IdentityHashMap<double[], Integer> dataPositions = new IdentityHashMap<>();

  /** Numbers the inputs, sequences and operators, so that a key tells which are the same. */
  private final Map<Object, Integer> identities = new HashMap<>();

  ProgramTemplate(KernelProgram program, int paths) {
    this.program = program;
    this.paths = paths;
    nodes = program.nodes();
    unrolls = paths == 1 || nodes.stream().allMatch(it -> it.size() <= LONGEST_UNROLLED_IN_LANES);
    words.add(paths).add(nodes.size());
    words.add(program.inputs().size()).add(program.updates().size()).add(program.outputs().size());
    for (Node input : program.inputs()) {
      words.add(identity(input)).add(input.size());
    }
    for (Update update : program.updates()) {
      words.add(identity(update.sequence()));
    }
    nodes.forEach(this::describe);
    program.roots().forEach(this::refer);
    key = words.written();
  }

  int nodeCount() {
    return nodes.size();
  }

  private void refer(Node node) {
    words.add(nodePositions.getOrDefault(node, 0));
  }

  @SuppressWarnings("EnumOrdinal") // A key never leaves the process.
  private void describe(Node node) {
    nodePositions.put(node, nodePositions.size());
    Shape shape = node.shape();
    int axes = shape.isNumber() ? 0 : shape.isMatrix() ? 2 : 1;
    words.add(node.op().ordinal()).add(node.index()).add(node.arguments().size());
    words.add(axes).add(shape.rows()).add(shape.columns());
    switch (node.op()) {
      case CONSTANT -> describe(node.number(), node.isLiteral());
      case DATA -> {
        if (isUnrolled(node)) {
          for (double entry : node.values()) {
            describe(entry, false);
          }
        } else {
          words.add(positionOf(node.values(), dataPositions, node.values(), data));
        }
      }
      case INPUT -> words.add(identity(node));
      case PAST -> words.add(identity(node.sequence()));
      case CALL -> {
        calls.add(node);
        words.add(identity(node.operator()));
        words.add(Double.doubleToRawLongBits(node.operator().cost(node)));
      }
      default -> {}
    }
    node.arguments().forEach(this::refer);
  }

  private void describe(double number, boolean literal) {
    if (literal || simplifies(number)) {
      words.add(0).add(Double.doubleToRawLongBits(number));
    } else {
      words.add(TAKEN_OUT).add(positionOf(number));
    }
  }

  /** Whether a number spares operations, and so stays in the template. */
  private static boolean simplifies(double number) {
    return number == 0 || Math.abs(number) == 1 || Math.abs(number) == 2;
  }

  private boolean isUnrolled(Node constantVector) {
    return unrolls && constantVector.size() <= Expansions.LONGEST_UNROLLED;
  }

  private int identity(Object thing) {
    return identities.computeIfAbsent(thing, unused -> identities.size());
  }

  private int positionOf(double number) {
    // Double.equals takes all NaNs as one, but a constant may be a pattern of bits.
    return positionOf(Double.doubleToRawLongBits(number), numberPositions, number, numbers);
  }

  private static <K, T> int positionOf(K key, Map<K, Integer> positions, T value, List<T> values) {
    if (positions.putIfAbsent(key, values.size()) == null) {
      values.add(value);
    }
    return positions.getOrDefault(key, 0);
  }

  /**
   * The template as a program. A {@link Op#PARAMETER} stands for each number, a further input for
   * each array of data, and a {@link Placeholder} for each call's operator.
   */
  KernelProgram asProgram() {
    List<Node> arrays = data.stream().map(values -> Node.input(values.length)).toList();
    Map<Node, Node> opened = new HashMap<>();
    int callsSoFar = 0;
    for (Node node : nodes) {
      Node[] arguments = node.arguments().stream().map(opened::get).toArray(Node[]::new);
      Node replacement =
          switch (node.op()) {
            case CONSTANT -> node.isLiteral() ? node : opened(node.number());
            case DATA ->
                isUnrolled(node)
                    ? Node.concat(Arrays.stream(node.values()).mapToObj(this::opened).toList())
                    : arrays.get(dataPositions.getOrDefault(node.values(), 0));
            case CALL -> {
              Operator operator = node.operator();
              Operator placeholder =
                  new Placeholder(callsSoFar++, identity(operator), operator.cost(node));
              yield Node.call(placeholder, node.shape(), arguments);
            }
            default -> node.with(List.of(arguments));
          };
      opened.put(node, replacement);
    }
    List<Node> inputs = new ArrayList<>(program.inputs());
    inputs.addAll(arrays);
    return program.withInputs(inputs).mapped(root -> Objects.requireNonNull(opened.get(root)));
  }

  private Node opened(double number) {
    return simplifies(number) ? Node.constant(number) : Node.parameter(positionOf(number));
  }

  /** A growing array. The JDK's stream builder takes the JIT several times as long to compile. */
  private static final class KeyWriter {
    private long[] words = new long[1024];
    private int count;

    KeyWriter add(long word) {
      if (count == words.length) {
        words = Arrays.copyOf(words, 2 * count);
      }
      words[count++] = word;
      return this;
    }

    LongBuffer written() {
      return LongBuffer.wrap(Arrays.copyOf(words, count));
    }
  }

  /**
   * Stands for the operator of one of the {@link #calls}. Those for equal operators are equal, so
   * that their calls still merge.
   */
  record Placeholder(int position, int identity, double cost) implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      throw new IllegalStateException("a template cannot run");
    }

    @Override
    public double cost(Node call) {
      return cost;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Placeholder placeholder && identity == placeholder.identity;
    }

    @Override
    public int hashCode() {
      return identity;
    }
  }
}
