package dev.mom.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds graphs from the leaves up. A node that several roots share is rewritten once. */
public final class Rewriter {
  private final UnaryOperator<Node> rule;
  private final Map<Node, Node> rewritten = new HashMap<>();

  /**
   * Makes a rewriter from its rule.
   *
   * @param rule given a node whose arguments are already rewritten, returns it or its replacement,
   *     which has the same shape
   */
  public Rewriter(UnaryOperator<Node> rule) {
    this.rule = rule;
  }

  /** A rewriter that makes equal nodes one node. */
  public static Rewriter merging() {
    record Key(Op op, Shape shape, int index, @Nullable Object payload, List<Node> arguments) {}
    Map<Key, Node> seen = new HashMap<>();
    return new Rewriter(
        node -> {
          // Double.equals takes all NaNs as one, but a constant may be a pattern of bits.
          Object payload =
              node.op() == Op.CONSTANT
                  ? (Object) Double.doubleToRawLongBits(node.number())
                  : node.payload();
          Key key = new Key(node.op(), node.shape(), node.index(), payload, node.arguments());
          return seen.computeIfAbsent(key, unused -> node);
        });
  }

  /** Has this very node, with all that is below it, give way to another. */
  void replace(Node node, Node replacement) {
    rewritten.put(node, replacement);
  }

  public Node rewrite(Node root) {
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.getFirst();
      if (rewritten.containsKey(node)) {
        pending.removeFirst();
        continue;
      }
      List<Node> arguments = new ArrayList<>();
      for (int i = node.arguments().size() - 1; i >= 0; i--) {
        if (!rewritten.containsKey(node.argument(i))) {
          pending.addFirst(node.argument(i));
        }
      }
      if (pending.getFirst() == node) {
        node.arguments().forEach(argument -> arguments.add(rewritten.get(argument)));
        rewritten.put(node, rule.apply(node.with(arguments)));
      }
    }
    return Objects.requireNonNull(rewritten.get(root));
  }

  public Update rewrite(Update update) {
    return new Update(update.sequence(), rewrite(update.first()), rewrite(update.next()));
  }

  public StepCondition rewrite(StepCondition check) {
    return new StepCondition(rewrite(check.holds()), check.failure());
  }
}
