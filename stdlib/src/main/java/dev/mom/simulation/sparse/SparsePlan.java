package dev.mom.simulation.sparse;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.kernel.KernelProgram;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A program's step in two parts. The common part computes all that is the same for each entry of x:
 * the batches' rows, the schedules, and the matrix of an idle step. The other part is the method's
 * own equations, on the entries that the batches name. Threads may share a plan.
 */
public final class SparsePlan {
  /**
   * Fetching an entry and putting it back takes as long as so many operations of a dense step,
   * which runs on vectors. Each number in the idle step's matrix adds the second figure.
   */
  private static final double COST_PER_ENTRY = 100;

  private static final double COST_PER_COEFFICIENT = 30;

  /** A step's calls and the products of its matrix cost as much as this many entries. */
  private static final int OVERHEAD_IN_ENTRIES = 50;

  /** Beside its equations, a dense step clears the gradient and watches the size of x. */
  private static final int DENSE_EXTRAS = 4;

  /** Setting up the states, and reading them for the first checks, costs so many dense steps. */
  private static final int SETUP_IN_DENSE_STEPS = 30;

  /** The products of the idle steps cost the cube of the states, which soon outweighs the gain. */
  private static final int MOST_STATES = 12;

  final int dim;

  /** The equations of the sequences that are as long as x, with x first, and their states. */
  final List<Update> vectors;

  final List<State> states;

  /** The nodes that are as long as x, arguments first. */
  final List<Node> nodes;

  final List<SparseBatch> batches;

  /**
   * The entries that differ from the first in a constant vector, as an intercept that the ridge
   * leaves free does. Their idle step is another, so they take part in every step.
   */
  final int[] exceptions;

  /** The common part. Its outputs are the idle step's matrix, and the shared values. */
  final KernelProgram common;

  final List<State> commonStates;

  /** For each value that the vectors' equations read from the common part, where it starts. */
  final Map<Node, Integer> shared = new LinkedHashMap<>();

  private final Map<Integer, WorkingProgram> working = new ConcurrentHashMap<>();

  /**
   * The plan for a program without outputs, if its method allows sparse steps and they cost less.
   */
  public static Optional<SparsePlan> of(KernelProgram program, Sequence iterate) {
    int dim = iterate.shape().size();
    List<Node> all = stepNodes(program);
    if (all.stream().noneMatch(SparseBatch::isGradient)
        || !all.stream().allMatch(node -> worksEntryByEntry(node, dim))) {
      return Optional.empty();
    }
    KernelProgram merged = program.rewritten(Rewriter.merging());
    List<Update> vectors =
        merged.updates().stream()
            .filter(update -> update.next().size() == dim)
            .sorted(Comparator.comparing(update -> update.sequence() != iterate))
            .toList();
    List<Node> nodes = stepNodes(merged).stream().filter(node -> node.size() == dim).toList();
    List<State> states = State.all(vectors, nodes);
    if (states.size() > MOST_STATES) {
      return Optional.empty();
    }
    return new IdleStep(vectors, nodes, states)
        .matrix()
        .map(matrix -> new SparsePlan(merged, vectors, nodes, matrix))
        .filter(plan -> plan.stepCost() < plan.denseCost());
  }

  private static List<Node> stepNodes(KernelProgram program) {
    return Graphs.inOrder(program.updates().stream().map(Update::next).toList());
  }

  /** Whether a node keeps the entries of x apart, unless it is a sparse gradient. */
  private static boolean worksEntryByEntry(Node node, int dim) {
    if (node.size() != dim) {
      return node.arguments().stream().noneMatch(argument -> argument.size() == dim)
          && !(node.op() == Op.CALL && node.operator().isForeign());
    }
    return switch (node.op()) {
      case PAST, DATA, FILL -> true;
      case CALL -> SparseBatch.isGradient(node) && SparseBatch.of(node).rows().size() != dim;
      default -> node.op().isElementwise();
    };
  }

  private SparsePlan(
      KernelProgram program, List<Update> vectors, List<Node> nodes, List<Node> matrix) {
    this.vectors = vectors;
    this.nodes = nodes;
    dim = vectors.get(0).next().size();
    states = State.all(vectors, nodes);
    batches =
        nodes.stream().filter(SparseBatch::isGradient).map(SparseBatch::of).distinct().toList();
    exceptions =
        nodes.stream()
            .filter(node -> node.op() == Op.DATA)
            .map(Node::values)
            .flatMapToInt(values -> IntStream.range(0, dim).filter(i -> values[i] != values[0]))
            .distinct()
            .toArray();
    List<Node> read = new ArrayList<>(batches.stream().map(SparseBatch::rows).toList());
    nodes.stream()
        .flatMap(node -> node.arguments().stream())
        .filter(Node::isScalar)
        .forEach(read::add);
    int start = 0;
    for (Node node : read) {
      if (node.op() != Op.CONSTANT && shared.putIfAbsent(node, start) == null) {
        start += node.size();
      }
    }
    // The first values are not needed, as a dense step comes first.
    List<Update> others =
        program.updates().stream()
            .filter(update -> !vectors.contains(update))
            .map(update -> new Update(update.sequence(), Node.ZERO, update.next()))
            .toList();
    common =
        new KernelProgram(
            stepNodes(program).stream().filter(node -> node.op() == Op.INPUT).toList(),
            others,
            List.of(Node.concat(matrix), Node.concat(List.copyOf(shared.keySet()))));
    commonStates = State.all(others, stepNodes(program));
  }

  /** How many entries a step names, on average. */
  double entries() {
    return exceptions.length + batches.stream().mapToDouble(SparseBatch::meanEntries).sum();
  }

  /** About how many operations a step takes. */
  public double stepCost() {
    int coefficients = states.size() * states.size();
    return (entries() + OVERHEAD_IN_ENTRIES)
        * (COST_PER_ENTRY + COST_PER_COEFFICIENT * coefficients + nodes.size());
  }

  /** About how many operations it takes to begin a path. */
  public double setupCost() {
    return SETUP_IN_DENSE_STEPS * denseCost();
  }

  private double denseCost() {
    return (double) dim * (nodes.size() + DENSE_EXTRAS);
  }

  /** The vectors' equations on so many entries. */
  WorkingProgram working(int capacity, Budget budget) {
    return working.computeIfAbsent(capacity, unused -> new WorkingProgram(this, capacity, budget));
  }
}
