package dev.mom.engine.trace;

import dev.mom.engine.fault.Fault;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sequences of a method or noise block, as its lines set and read them. A sequence is set
 * either at {@code [k+1]}, and carries over from its {@code [0]} line, or at {@code [k]}. One that
 * is set at {@code [k]} may be read at {@code [k-1]} too: before step 0 that gives its {@code [0]}
 * line if it has one, and otherwise its value at step 0.
 */
public final class Sequences {
  public static final String ABOUT_X =
      "x starts at the problem's start, and a method sets `x[k+1]`";

  private static final int LONGEST_MEMORY = 10_000;

  private enum When {
    FIRST("[0]"),
    NOW("[k]"),
    NEXT("[k+1]");

    final String index;

    When(String index) {
      this.index = index;
    }
  }

  /**
   * The left side of a line. It spells out equals and hashCode, because the JVM takes 15 ms to link
   * a record's generated ones, which a short script would notice.
   */
  record Key(String name, When when) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && name.equals(key.name) && when == key.when;
    }

    @Override
    public int hashCode() {
      return 31 * name.hashCode() + when.index.hashCode();
    }

    @Override
    public String toString() {
      return "`" + name + when.index + "`";
    }
  }

  /** What a line has set. The value is null if only one branch of an {@code if} has the line. */
  record Line(@Nullable Node value, Span span) {}

  /** A sequence that has been read from an earlier step, with where that first happened. */
  private record Carried(Sequence sequence, Span read) {}

  private final boolean isNoise;
  private final Node x;
  private final List<Shape> parts;
  private final Map<String, Shape> shapes;
  private Map<Key, Line> lines = new LinkedHashMap<>();
  private final Map<String, Carried> carried = new LinkedHashMap<>();
  private final Map<String, Span> readNow = new HashMap<>();
  private final Map<String, List<Node>> histories = new HashMap<>();
  private final List<Update> unnamed = new ArrayList<>();
  private final Map<String, Shape> widened = new HashMap<>();
  private int progress;
  private @Nullable Rewriter finish;

  /**
   * Starts a block.
   *
   * @param x a method's start, or the point at which a noise is added
   * @param parts what x is made of, or none where that is unknown
   * @param shapes the sequences that are known to hold vectors though they start as a number
   */
  Sequences(boolean isNoise, Node x, List<Shape> parts, Map<String, Shape> shapes, Span block) {
    this.parts = parts;
    this.isNoise = isNoise;
    this.x = x;
    this.shapes = shapes;
    lines.put(new Key("x", isNoise ? When.NOW : When.FIRST), new Line(x, block));
  }

  /** A vector as long as the iterate, whose length may be open. */
  public Node iterate() {
    return x;
  }

  boolean isNoise() {
    return isNoise;
  }

  /** The matrices and vectors that the iterate is made of. */
  public List<Shape> parts() {
    if (parts.isEmpty()) {
      throw new Refusal("the parts of x are known only on a problem");
    }
    return parts;
  }

  /** Adds a sequence that no line names. */
  void add(Update update) {
    unnamed.add(update);
  }

  /** What a node of this block is at step 0. */
  Node firstValue(Node value) {
    Map<Sequence, Node> firsts = new HashMap<>();
    unnamed.forEach(update -> firsts.put(update.sequence(), update.first()));
    carried.forEach(
        (name, known) -> firsts.put(known.sequence(), required(new Key(name, When.FIRST))));
    return new Rewriter(
            node ->
                switch (node.op()) {
                  case STEP -> Node.ZERO;
                  case PAST -> firsts.getOrDefault(node.sequence(), node);
                  default -> node;
                })
        .rewrite(value);
  }

  /** Reads {@code name[index]}. */
  public Node read(String name, Object index, Span span, Tracer tracer) {
    progress++;
    Integer offset = offset(index, tracer);
    if (offset == null || offset == 1) {
      return required(new Key(name, offset == null ? When.FIRST : When.NEXT));
    }
    if (offset > 1) {
      throw new Refusal("`" + span.text() + "` lies beyond the next step");
    }
    Key now = new Key(name, When.NOW);
    Key first = new Key(name, When.FIRST);
    boolean setNow = lines.containsKey(now);
    if (setNow && (offset == 0 || !lines.containsKey(first))) {
      return history(name, required(now), -offset);
    }
    if (!lines.containsKey(first)) {
      throw readTooEarly(span.text(), name);
    }
    if (offset == 0) {
      readNow.putIfAbsent(name, span);
    }
    return carry(name, span).past(-offset);
  }

  /**
   * Refuses a read that comes before its line.
   *
   * @param unstarted the sequence's name, if a {@code [0]} line would make the read good
   */
  public static Refusal readTooEarly(String read, @Nullable String unstarted) {
    String start = ", and a sequence that carries over needs a line such as `" + unstarted;
    return new Refusal(
        "`" + read + "` is read before it is set",
        "lines run in order" + (unstarted == null ? "" : start + "[0] = 0` first"));
  }

  private Node required(Key key) {
    Line line = lines.get(key);
    if (line == null) {
      throw readTooEarly(key.name() + key.when().index, null);
    }
    if (line.value() == null) {
      throw inOneBranch(key, line);
    }
    return line.value();
  }

  private static Fault inOneBranch(Key key, Line line) {
    return new Fault(
        line.span(), key + " is set in only one branch of an `if`", "set it in an `else` too");
  }

  private Sequence carry(String name, Span span) {
    Carried known = carried.get(name);
    if (known == null) {
      Shape shape = required(new Key(name, When.FIRST)).shape();
      known = new Carried(new Sequence(name, shape), span);
      carried.put(name, known);
    }
    return known.sequence();
  }

  /** The value {@code lag} steps ago of a sequence that has no {@code [0]} line. */
  private Node history(String name, Node now, int lag) {
    if (lag == 0) {
      return now;
    }
    List<Node> values = histories.computeIfAbsent(name, unused -> new ArrayList<>(List.of(now)));
    if (!values.get(0).equals(now)) {
      throw new Refusal("read the past of `" + name + "` after the `if` that sets it");
    }
    while (values.size() <= lag) {
      Sequence delay = new Sequence(name, now.shape());
      unnamed.add(new Update(delay, Node.ZERO, values.get(values.size() - 1)));
      values.add(Node.apply(Op.EQUAL, Node.STEP, Node.ZERO).select(now, delay.now()));
    }
    return values.get(lag);
  }

  /** Runs the line {@code name[index] = value}. */
  public void set(String name, Object index, Node value, Span span, Tracer tracer) {
    progress++;
    Integer offset = offset(index, tracer);
    if (offset != null && offset != 0 && offset != 1) {
      throw new Refusal("a line sets a sequence at `[0]`, `[k]` or `[k+1]`");
    }
    Key key = new Key(name, offset == null ? When.FIRST : offset == 0 ? When.NOW : When.NEXT);
    requireSettable(key, tracer);
    Node node = value;
    Line first = lines.get(new Key(name, When.FIRST));
    if (key.when() == When.FIRST) {
      node = atStepZero(node, key);
      node = node.filled(shapes.getOrDefault(name, node.shape()));
    } else if (first != null) {
      Shape shape = Objects.requireNonNull(first.value()).shape();
      if (shape.isNumber() && !node.isScalar()) {
        shape = node.shape();
        widen(name, first, shape);
      }
      node = node.filled(shape);
    } else if (isNoise && name.equals("w") && !node.isScalar()) {
      node = node.filled(x.shape());
    }
    lines.put(key, new Line(node, span));
  }

  /**
   * Notes that a sequence which started as a number holds vectors. This trace will be discarded,
   * and goes on only to find more such sequences for the next attempt.
   */
  private void widen(String name, Line first, Shape shape) {
    // Once one shape was wrong, only the iterate's length is trusted: others may follow from that
    // error.
    if (widened.isEmpty() || shape.equals(x.shape())) {
      widened.put(name, shape);
    }
    Node start = Objects.requireNonNull(first.value()).filled(shape);
    lines.put(new Key(name, When.FIRST), new Line(start, first.span()));
    carried.remove(name);
  }

  /** The shapes of the sequences that start as a number and have turned out to hold vectors. */
  Map<String, Shape> widened() {
    return widened;
  }

  private void requireSettable(Key key, Tracer tracer) {
    String name = key.name();
    if (name.equals("x") && (isNoise || key.when() != When.NEXT)) {
      throw new Refusal(
          key + " cannot be set",
          isNoise ? "in a noise, `x[k]` is the point at which the gradient is taken" : ABOUT_X);
    }
    Line earlier = lines.get(key);
    if (earlier != null) {
      throw new Refusal(key + " is set twice", "line " + earlier.span().line() + " sets it too");
    }
    boolean setNow = lines.containsKey(new Key(name, When.NOW));
    boolean setNext = lines.containsKey(new Key(name, When.NEXT));
    if (key.when() == When.FIRST) {
      if (tracer.isConditional()) {
        throw new Refusal(key + " cannot depend on a condition that is known only during a run");
      } else if (setNow || setNext) {
        throw new Refusal(key + " must come before the other lines for `" + name + "`");
      }
    } else if (setNow || setNext) {
      throw new Refusal(
          "`" + name + "` is set at both `[k]` and `[k+1]`", "give one of them another name");
    } else if (key.when() == When.NOW && readNow.containsKey(name)) {
      throw Fault.of(readNow.get(name), readTooEarly(name + When.NOW.index, null));
    }
  }

  private static Node atStepZero(Node node, Key key) {
    if (Graphs.uses(List.of(node), Op.PAST)) {
      throw new Refusal(key + " may read only other sequences' `[0]`");
    }
    return new Rewriter(part -> part.op() == Op.STEP ? Node.ZERO : part).rewrite(node);
  }

  /** How many steps after k an index lies, or null for the index 0. */
  private static @Nullable Integer offset(Object index, Tracer tracer) {
    double offset = index instanceof Node node ? afterStep(node, tracer) : Double.NaN;
    if (Double.isNaN(offset) && tracer.known(index) instanceof Double number && number == 0) {
      return null;
    }
    if (offset != Math.rint(offset)) {
      throw new Refusal(
          "a sequence's first index is time: 0, or k plus or minus a whole number",
          !Double.isNaN(offset)
              ? "give a point in between a name of its own, as in `y[k]`"
              : tracer.known(index) instanceof Double time && time < 0
                  ? "before step 0 a sequence repeats its `[0]` line"
                  : "for one coordinate, write `x[k][i]`");
    }
    if (offset < -LONGEST_MEMORY) {
      throw new Refusal("a sequence is remembered for at most " + LONGEST_MEMORY + " steps");
    }
    return (int) offset;
  }

  private static double afterStep(Node node, Tracer tracer) {
    if (node.op() == Op.STEP) {
      return 0;
    }
    if (node.op() == Op.ADD || node.op() == Op.SUBTRACT) {
      if (tracer.known(node.argument(1)) instanceof Double shift) {
        return node.op().apply(afterStep(node.argument(0), tracer), shift);
      }
      if (node.op() == Op.ADD && tracer.known(node.argument(0)) instanceof Double shift) {
        return shift + afterStep(node.argument(1), tracer);
      }
    }
    return Double.NaN;
  }

  Map<Key, Line> lines() {
    return new LinkedHashMap<>(lines);
  }

  /** Goes back to an earlier state, and gives the one that it leaves. */
  Map<Key, Line> rewind(Map<Key, Line> earlier) {
    Map<Key, Line> left = lines;
    lines = earlier;
    return left;
  }

  /** Merges the lines of an {@code if}'s first branch with the present ones, of its second. */
  void merge(Node condition, Map<Key, Line> whenTrue) {
    lines.replaceAll((key, line) -> whenTrue.containsKey(key) ? line : new Line(null, line.span()));
    whenTrue.forEach(
        (key, line) -> {
          Line other = lines.get(key);
          Node a = line.value();
          Node b = other == null ? null : other.value();
          lines.put(
              key, new Line(a == null || b == null ? null : condition.select(a, b), line.span()));
        });
  }

  /** How many reads and lines have been reached. */
  int progress() {
    return progress;
  }

  /** The sequences that have been read as numbers, though their update is still to come. */
  List<String> possiblyVectors() {
    List<String> names = new ArrayList<>();
    carried.forEach(
        (name, known) -> {
          if (known.sequence().shape().isNumber() && !lines.containsKey(new Key(name, When.NEXT))) {
            names.add(name);
          }
        });
    return names;
  }

  /** A noise's {@code w[k]}. */
  Node error(Span block) {
    Key now = new Key("w", When.NOW);
    if (lines.containsKey(now)) {
      return required(now);
    } else if (lines.containsKey(new Key("w", When.NEXT))) {
      return carry("w", block).now();
    }
    throw new Fault(block, "the noise never sets `w[k]`");
  }

  /** How the sequences that carry over start and go on, with a method's x first. */
  List<Update> updates(Span block) {
    List<Update> updates = new ArrayList<>();
    if (!isNoise) {
      if (!lines.containsKey(new Key("x", When.NEXT))) {
        throw new Fault(block, "the method never sets `x[k+1]`");
      }
      carry("x", block);
    }
    Map<Sequence, Sequence> delayed = new HashMap<>();
    carried.forEach(
        (name, known) -> {
          Key next = new Key(name, When.NEXT);
          Key now = new Key(name, When.NOW);
          if (!lines.containsKey(next) && !lines.containsKey(now)) {
            throw new Fault(
                known.read(),
                "`" + name + "` is read at step k, but no line sets " + next,
                "a value that never changes is `" + name + "[0]`");
          }
          Sequence sequence = known.sequence();
          if (lines.containsKey(now)) {
            sequence = new Sequence(name, sequence.shape());
            delayed.put(known.sequence(), sequence);
          }
          Node first = required(new Key(name, When.FIRST));
          Node update = required(lines.containsKey(now) ? now : next);
          updates.add(name.equals("x") ? 0 : updates.size(), new Update(sequence, first, update));
        });
    updates.addAll(unnamed);
    // What is set at [k] is stored for the next step, so its past is one step nearer.
    finish =
        delayed.isEmpty()
            ? null
            : new Rewriter(
                node ->
                    node.op() == Op.PAST && delayed.containsKey(node.sequence())
                        ? delayed.get(node.sequence()).past(node.index() - 1)
                        : node);
    updates.replaceAll(
        update -> new Update(update.sequence(), update.first(), finished(update.next())));
    return updates;
  }

  /** The lines of all sequences but x, in terms of those that {@link #updates} gave. */
  List<Rule.Line> ruleLines() {
    List<Rule.Line> all = new ArrayList<>();
    lines.forEach(
        (key, line) -> {
          if (key.when() != When.FIRST && line.value() != null && !key.name().equals("x")) {
            Line first = lines.get(new Key(key.name(), When.FIRST));
            all.add(
                new Rule.Line(
                    key.name(),
                    first == null ? null : first.value(),
                    finished(line.value()),
                    key.when() == When.NEXT));
          }
        });
    return all;
  }

  /** A node of the trace in terms of the sequences that {@link #updates} gave. */
  Node finished(Node node) {
    return finish == null ? node : finish.rewrite(node);
  }
}
