package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Lookup;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The numbers of one step that follow from the parameters and k, and not from the weights. */
final class StepNumbers {
  private final double[] parameters;
  private final List<Update> sequences = new ArrayList<>();
  private Map<Sequence, Double> stored = new HashMap<>();
  private final Map<Node, Double> values = new HashMap<>();

  StepNumbers(OptimizerGraph graph, double[] parameters, long step, Budget budget) {
    this.parameters = parameters;
    graph.state().stream().filter(update -> update.next().isScalar()).forEach(sequences::add);
    evaluate(Graphs.inOrder(sequences.stream().map(Update::first).toList()), 0);
    sequences.removeIf(update -> !isKnown(update.first()));
    sequences.forEach(update -> stored.put(update.sequence(), value(update.first())));
    List<Node> recurrence = Graphs.inOrder(sequences.stream().map(Update::next).toList());
    do {
      stored.keySet().retainAll(sequences.stream().map(Update::sequence).toList());
      evaluate(recurrence, 0);
    } while (sequences.removeIf(update -> !isKnown(update.next())));
    boolean readsStep = recurrence.contains(Node.STEP);
    for (long k = 0; k < step && !sequences.isEmpty(); k++) {
      budget.poll();
      evaluate(recurrence, k);
      Map<Sequence, Double> next = new HashMap<>();
      sequences.forEach(update -> next.put(update.sequence(), value(update.next())));
      if (!readsStep && next.equals(stored)) {
        break;
      }
      stored = next;
    }
    evaluate(Graphs.inOrder(graph.roots()), step);
  }

  boolean isKnown(Node node) {
    return values.containsKey(node);
  }

  double value(Node node) {
    return Objects.requireNonNull(values.get(node));
  }

  /** Whether a known number has the same value at all later steps. */
  boolean isSettled(Node node) {
    List<Node> read = new ArrayList<>(List.of(node));
    for (int known = 0; known < read.size(); ) {
      known = read.size();
      List<Node> parts = Graphs.inOrder(read);
      for (Update update : sequences) {
        if (!read.contains(update.next())
            && parts.stream()
                .anyMatch(part -> part.op() == Op.PAST && part.sequence() == update.sequence())) {
          if (!Objects.equals(values.get(update.next()), stored.get(update.sequence()))) {
            return false;
          }
          read.add(update.next());
        }
      }
    }
    Rewriter withoutZeros = new Rewriter(part -> isAlwaysZero(part) ? Node.ZERO : part);
    return !Graphs.uses(read.stream().map(withoutZeros::rewrite).toList(), Op.STEP);
  }

  /** As in {@code k * lr_decay}, with a decay of 0. */
  private boolean isAlwaysZero(Node node) {
    return node.op() == Op.MULTIPLY
        && node.arguments().stream()
            .anyMatch(factor -> factor.op() == Op.PARAMETER && parameters[factor.index()] == 0);
  }

  private void evaluate(List<Node> nodes, long step) {
    values.clear();
    for (Node node : nodes) {
      if (!node.arguments().stream().allMatch(this::isKnown)) {
        continue;
      }
      switch (node.op()) {
        case CONSTANT -> values.put(node, node.number());
        case PARAMETER -> values.put(node, parameters[node.index()]);
        case STEP -> values.put(node, (double) step);
        case FILL -> values.put(node, value(node.argument(0)));
        case PAST -> values.compute(node, (past, unused) -> stored.get(past.sequence()));
        default -> {
          if (node.op().isElementwise()) {
            values.put(node, computed(node));
          } else if (node.op() == Op.CALL && node.operator() instanceof Lookup.InData table) {
            // As in the generated file, the last entry holds from there on.
            int last = table.values().length - 1;
            int at = (int) value(node.argument(0));
            values.put(node, table.values()[Math.max(0, Math.min(at, last))]);
          }
        }
      }
    }
  }

  private double computed(Node node) {
    double first = value(node.argument(0));
    return switch (node.op().arity()) {
      case 1 -> node.op().apply(first);
      case 2 -> node.op().apply(first, value(node.argument(1)));
      default -> value(node.argument(first == 0 ? 2 : 1));
    };
  }
}
