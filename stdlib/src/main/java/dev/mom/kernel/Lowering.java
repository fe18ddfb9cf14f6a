package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.kernel.Buffer.Place;
import dev.mom.kernel.KernelTask.Kind;
import dev.mom.kernel.KernelTask.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/** Turns a program's nodes into tasks that read and write buffers, for a block of paths. */
final class Lowering {
  /** One path sums into this many partial sums, whatever the width of the machine's vectors. */
  static final int PARTIAL_SUMS = 16;

  final int paths;

  /**
   * Each sequence is stored in a ring of slots. After this many steps, all rings are back at their
   * first slot.
   */
  final int phases;

  /** In an order in which they could run. */
  final List<KernelTask> tasks = new ArrayList<>();

  final Buffer stepNumber = new Buffer(1, 1, false);
  final Map<Node, Buffer> constants = new LinkedHashMap<>();
  final Map<Node, Buffer> inputs = new LinkedHashMap<>();
  final Map<Sequence, Buffer> rings = new LinkedHashMap<>();
  final List<Buffer> outputs = new ArrayList<>();

  /** The partial sums of each total. */
  final List<Buffer> totals = new ArrayList<>();

  private final Map<Node, Source> sources = new HashMap<>();

  Lowering(KernelProgram program, int paths) {
    this.paths = paths;
    List<Node> summed =
        program.totals().stream().map(it -> it.op() == Op.SUM ? it.argument(0) : it).toList();
    List<Node> nodes = program.withTotals(summed).nodes();
    Map<Sequence, Integer> lags = new HashMap<>();
    for (Node node : nodes) {
      if (node.op() == Op.PAST) {
        lags.merge(node.sequence(), node.index(), Math::max);
      }
    }
    phases = 2 + lags.values().stream().max(Integer::compare).orElse(0);
    for (Update update : program.updates()) {
      int slots = 2 + lags.getOrDefault(update.sequence(), 0);
      while (phases % slots != 0) {
        slots++;
      }
      rings.put(update.sequence(), new Buffer(widthOf(update.next()), slots, false));
    }
    program.inputs().forEach(input -> inputs.put(input, new Buffer(widthOf(input), 1, false)));
    for (Node node : nodes) {
      // A concatenation is built where it is needed, which is often straight in a sequence.
      if (node.op() != Op.CONCAT) {
        sources.put(node, lower(node));
      }
    }
    for (Update update : program.updates()) {
      Place now = ring(update.sequence()).start();
      copy(update.first(), now, false);
      copy(update.next(), now.lagged(-1), true);
    }
    for (Node output : program.outputs()) {
      Buffer buffer = new Buffer(widthOf(output), 1, false);
      outputs.add(buffer);
      copy(output, buffer.start(), false);
    }
    for (Node terms : summed) {
      Buffer partialSums = new Buffer(period(), 1, false);
      totals.add(partialSums);
      add(Kind.ACCUMULATE, terms, List.of(sourceOf(terms)), widthOf(terms), true).target =
          partialSums.start();
    }
  }

  Buffer ring(Sequence sequence) {
    return Objects.requireNonNull(rings.get(sequence), sequence.name());
  }

  /** A loop reads a path's number, or adds to a partial sum, at its index modulo this. */
  int period() {
    return paths > 1 ? paths : PARTIAL_SUMS;
  }

  private long widthOf(Node node) {
    return (long) node.size() * paths;
  }

  private Source sourceOf(Node node) {
    Source source = sources.get(node);
    if (source == null) {
      Place place = new Buffer(widthOf(node), 1, true).start();
      List<KernelTask> writers = copy(node, place, false);
      source =
          new Source(widthOf(node), place, writers, writers.stream().anyMatch(t -> t.everyStep));
      sources.put(node, source);
    }
    return source;
  }

  private Source lower(Node node) {
    List<Source> arguments = node.arguments().stream().map(this::sourceOf).toList();
    boolean everyStep = arguments.stream().anyMatch(Source::everyStep);
    boolean sameForAllPaths = node.isScalar() && arguments.stream().allMatch(a -> a.width() == 1);
    long width = sameForAllPaths ? 1 : widthOf(node);
    return switch (node.op()) {
      case CONSTANT, DATA, PARAMETER -> {
        Buffer buffer = new Buffer(width, 1, false);
        constants.put(node, buffer);
        if (node.isLiteral()) {
          buffer.literal = OptionalLong.of(Double.doubleToRawLongBits(node.number()));
        }
        yield new Source(width, buffer.start(), List.of(), false);
      }
      case INPUT ->
          new Source(
              widthOf(node), Objects.requireNonNull(inputs.get(node)).start(), List.of(), false);
      case STEP -> new Source(1, stepNumber.start(), List.of(), true);
      case PAST ->
          new Source(
              widthOf(node), ring(node.sequence()).start().lagged(node.index()), List.of(), true);
      case SLICE, ELEMENT -> {
        Source whole = arguments.get(0);
        Place place = whole.stored().plus((long) node.index() * paths);
        yield new Source(widthOf(node), place, whole.writers(), everyStep);
      }
      case FILL -> inRegister(add(Kind.COPY, node, arguments, width, everyStep));
      case SUM -> sum(node, arguments.get(0));
      case CALL ->
          inMemory(
              add(Kind.CALL, node, width == 1 ? arguments : forEachPath(node), width, everyStep));
      default -> {
        if (!node.op().isElementwise()) {
          throw new IllegalArgumentException("a program cannot hold " + node.op());
        }
        yield inRegister(add(Kind.COMPUTE, node, arguments, width, everyStep));
      }
    };
  }

  /** A call's arguments, where a number that all paths share is written out for each. */
  private List<Source> forEachPath(Node call) {
    List<Source> arguments = new ArrayList<>();
    for (Node argument : call.arguments()) {
      Source source = sourceOf(argument);
      arguments.add(
          source.width() == widthOf(argument)
              ? source
              : inMemory(add(Kind.COPY, argument, List.of(source), paths, source.everyStep())));
    }
    return arguments;
  }

  private Source sum(Node node, Source terms) {
    KernelTask accumulate =
        add(Kind.ACCUMULATE, node, List.of(terms), terms.width(), terms.everyStep());
    accumulate.target = new Buffer(period(), 1, false).start();
    Source partial =
        new Source(period(), accumulate.target, List.of(accumulate), terms.everyStep());
    return paths > 1
        ? inRegister(add(Kind.TAKE, node, List.of(partial), paths, terms.everyStep()))
        : inMemory(add(Kind.FOLD, node, List.of(partial), 1, terms.everyStep()));
  }

  /** Adds the tasks that write a node to a place. */
  private List<KernelTask> copy(Node node, Place place, boolean everyStep) {
    List<KernelTask> writers = new ArrayList<>();
    Place next = place;
    for (Node part : node.op() == Op.CONCAT ? node.arguments() : List.of(node)) {
      Source source = sourceOf(part.op() == Op.FILL ? part.argument(0) : part);
      KernelTask task = source.fusible();
      // What a step computes goes straight to its place, unless it has one already.
      if (task == null || task.target != null || !task.everyStep || task.extent != widthOf(part)) {
        task =
            add(Kind.COPY, part, List.of(source), widthOf(part), everyStep || source.everyStep());
      }
      task.target = next;
      writers.add(task);
      next = next.plus(widthOf(part));
    }
    return writers;
  }

  private KernelTask add(
      Kind kind, Node node, List<Source> arguments, long extent, boolean everyStep) {
    KernelTask task = new KernelTask(kind, node, arguments, extent, everyStep);
    tasks.add(task);
    return task;
  }

  private static Source inRegister(KernelTask task) {
    return new Source(task.extent, null, List.of(task), task.everyStep);
  }

  private static Source inMemory(KernelTask task) {
    return new Source(task.extent, task.stored(), List.of(task), task.everyStep);
  }
}
