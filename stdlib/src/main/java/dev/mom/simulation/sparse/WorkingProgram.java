package dev.mom.simulation.sparse;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.simulation.sparse.SparsePlan.Batch;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A method's equations on short vectors, whose slots hold the entries that one step works on. The
 * caller sets all its sequences before each step.
 */
final class WorkingProgram {
  /** The values of {@link SparsePlan#shared}, end to end. */
  final Sequence shared;

  /** For each batch, the slots of the entries that its rows name. */
  final List<Sequence> slots;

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
    slots = plan.batches.stream().map(batch -> new Sequence("slots", capacity)).toList();
    states = plan.states.stream().map(it -> new State(shortened(it.sequence()), it.lag())).toList();
    plan.shared.forEach((node, at) -> shortened.put(node, shared.now().part(at, node.shape())));
    plan.nodes.forEach(node -> shortened.put(node, shorten(node)));
    List<Update> updates = new ArrayList<>();
    updates.add(new Update(shared, Node.ZERO, Node.ZERO));
    slots.forEach(each -> updates.add(new Update(each, Node.ZERO, Node.ZERO)));
    for (Update update : plan.vectors) {
      updates.add(new Update(shortened(update.sequence()), Node.ZERO, shortened(update.next())));
    }
    compiled = new KernelPlan(new KernelProgram(List.of(), updates, List.of()), 1, budget);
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
    Batch batch = Batch.of(call);
    Node rows = shortened(batch.rows()).slice(0, call.argument(1).size());
    Node itsSlots = slots.get(plan.batches.indexOf(batch)).now();
    return batch.gradient().onSlots(shortened(call.argument(0)), rows, itsSlots);
  }
}
