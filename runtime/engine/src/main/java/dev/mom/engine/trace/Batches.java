package dev.mom.engine.trace;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.method.Rule;
import dev.mom.work.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps a method's batches apart from its numbers. In the graph a batch is a number that names a
 * draw, so without this check `grad(x[k], 3)` or `2 * batch()` would run and mean nothing.
 */
final class Batches {
  private final Set<Node> batches = new HashSet<>();
  private final Set<Sequence> holders = new HashSet<>();

  private Batches() {}

  /** Refuses a rule that gives a number for a batch, or computes with a batch. */
  static void check(Rule rule) {
    List<Node> nodes = Graphs.inOrder(rule.roots());
    Batches found = new Batches();
    int known;
    do {
      known = found.holders.size();
      nodes.forEach(found::classify);
      rule.updates().stream()
          .filter(
              update ->
                  found.batches.contains(update.first()) || found.batches.contains(update.next()))
          .forEach(update -> found.holders.add(update.sequence()));
    } while (found.holders.size() > known);
    nodes.forEach(found::checkArguments);
    for (Update update : rule.updates()) {
      if (found.holders.contains(update.sequence())) {
        found.requireBatch(update.next());
        // 0 is the first batch of all, and the usual way to start a sequence.
        if (!update.first().isConstant(0)) {
          found.requireBatch(update.first());
        }
      }
    }
  }

  private void requireBatch(Node node) {
    if (!batches.contains(node) || !node.isScalar()) {
      throw new Refusal(
          "this method gives a number where a batch belongs",
          "draw one with `b[k] = batch()`, and use it as in `grad(x[k], b[k])`");
    }
  }

  private void classify(Node node) {
    if (node.op() == Op.BATCH
        || (node.op() == Op.PAST && holders.contains(node.sequence()))
        || (node.op() == Op.SELECT
            && (batches.contains(node.argument(1)) || batches.contains(node.argument(2))))) {
      batches.add(node);
    }
  }

  private void checkArguments(Node node) {
    for (int i = 0; i < node.arguments().size(); i++) {
      boolean wanted =
          switch (node.op()) {
            case GRAD, OBJECTIVE -> i == 1;
            case SELECT -> i > 0 && batches.contains(node);
            default -> false;
          };
      Node argument = node.argument(i);
      if (wanted) {
        requireBatch(argument);
      } else if (batches.contains(argument)) {
        throw new Refusal(
            "this method computes with a batch",
            "a batch can only be kept in a sequence, or given to `grad` or `f`");
      }
    }
  }
}
