package dev.mom.simulation.sparse;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A method's equations on short vectors, whose slots hold the entries that one step works on. The
 * caller sets all its sequences and inputs before each step.
 */
final class WorkingProgram {
  /** The values of {@link SparsePlan#shared}, end to end. */
  final Sequence shared;

  /** The inputs for each batch: its rows' stored numbers, and the slots that they name. */
  final List<Node> values;

  final List<Node> slots;

  /** The short states, in the order of {@link SparsePlan#states}. */
  final List<State> states;

  final KernelPlan compiled;

  private final SparsePlan plan;
  private final int capacity;
  private final Map<Sequence, Sequence> sequences = new HashMap<>();
  private final Map<Node, Node> shortened = new HashMap<>();

  WorkingProgram(SparsePlan plan, int capacity, Budget budget) {
    this.plan = plan;
    this.capacity = capacity;
    shared = new Sequence("shared", plan.common.outputs().get(1).size());
    values =
        plan.batches.stream()
            .map(batch -> Node.input(Math.max(1, capacity / batch.outputs())))
            .toList();
    slots = plan.batches.stream().map(batch -> Node.input(capacity)).toList();
    states = plan.states.stream().map(it -> new State(shortened(it.sequence()), it.lag())).toList();
    plan.shared.forEach((node, at) -> shortened.put(node, shared.now().part(at, node.shape())));
    plan.nodes.forEach(node -> shortened.put(node, shorten(node)));
    List<Update> updates = new ArrayList<>();
    updates.add(new Update(shared, Node.ZERO, Node.ZERO));
    for (Update update : plan.vectors) {
      updates.add(new Update(shortened(update.sequence()), Node.ZERO, shortened(update.next())));
    }
    List<Node> inputs = Stream.concat(values.stream(), slots.stream()).toList();
    compiled = new KernelPlan(new KernelProgram(inputs, updates, List.of()), 1, budget);
  }

  private Sequence shortened(Sequence sequence) {
    return sequences.computeIfAbsent(sequence, it -> new Sequence(it.name(), capacity));
  }

  private Node shortened(Node node) {
    return node.op() == Op.CONSTANT ? node : Objects.requireNonNull(shortened.get(node));
  }

  private Node shorten(Node node) {
    return switch (node.op()) {
      case PAST -> shortened(node.sequence()).past(node.index());
      case DATA -> constantVector(node.values());
      case FILL -> shortened(node.argument(0)).filled(capacity);
      case CALL -> gradient(node);
      default -> node.with(node.arguments().stream().map(this::shortened).toList());
    };
  }

  /** The exceptions take the first slots. */
  private Node constantVector(double[] values) {
    int[] exceptions = plan.exceptions;
    double[] entries = new double[capacity];
    Arrays.setAll(entries, slot -> values[slot < exceptions.length ? exceptions[slot] : 0]);
    return Node.data(entries);
  }

  private Node gradient(Node call) {
    SparseBatch batch = SparseBatch.of(call);
    Node rows = shortened(batch.rows()).slice(0, call.argument(1).size());
    int which = plan.batches.indexOf(batch);
    return batch.gradient(shortened(call.argument(0)), rows, values.get(which), slots.get(which));
  }
}
