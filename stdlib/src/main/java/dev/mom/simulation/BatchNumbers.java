package dev.mom.simulation;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.method.Rule;
import dev.mom.noise.Draws;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Gives each of a method's batches a number from which its random numbers can be drawn again, so
 * that a sequence can keep it. Each {@code batch()}, and each {@code grad} without a batch, is an
 * independent source. Source s of n has the number n k + s at step k.
 */
final class BatchNumbers {
  private record Origin(Node source, Node step) {}

  private final Draws draws;
  private final Map<Object, Integer> sources = new HashMap<>();

  /** The numbers that need no decoding, because they come straight from a source. */
  private final Map<Node, Origin> origins = new HashMap<>();

  BatchNumbers(Rule rule, Draws draws) {
    this.draws = draws;
    for (Node node : Graphs.inOrder(rule.roots())) {
      if (node.op() == Op.BATCH) {
        sources.putIfAbsent(node.source(), sources.size());
      }
    }
  }

  /** The arithmetic that stands for an {@link Op#BATCH}. */
  Node numberOf(Node batch) {
    Node source = Node.constant(Objects.requireNonNull(sources.get(batch.source())));
    Node step = batch.argument(0);
    Node number = step.times(sources.size()).plus(source);
    origins.put(number, new Origin(source, step));
    return number;
  }

  /** Whether a number has passed through a sequence or an {@code if}. */
  boolean isKept(Node number) {
    return !origins.containsKey(number);
  }

  Draws drawsOf(Node number) {
    Origin origin = origins.get(number);
    if (origin != null) {
      return draws.at(origin.source(), origin.step());
    }
    Node count = Node.constant(sources.size());
    Node source = Node.apply(Op.MODULO, number, count);
    return draws.at(source, number.minus(source).over(count));
  }
}
