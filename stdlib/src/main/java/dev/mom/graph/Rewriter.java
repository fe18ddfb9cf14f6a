package dev.mom.graph;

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
    Graphs.walk(List.of(root), node -> !rewritten.containsKey(node), this::rebuild);
    return Objects.requireNonNull(rewritten.get(root));
  }

  private void rebuild(Node node) {
    if (rewritten.containsKey(node)) {
      return; // The rule itself has asked for it in the meantime.
    }
    Node[] arguments = new Node[node.arguments().size()];
    boolean changed = false;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = Objects.requireNonNull(rewritten.get(node.argument(i)));
      changed |= arguments[i] != node.argument(i);
    }
    rewritten.put(node, rule.apply(changed ? node.with(List.of(arguments)) : node));
  }

  public Update rewrite(Update update) {
    return new Update(update.sequence(), rewrite(update.first()), rewrite(update.next()));
  }

  public StepCondition rewrite(StepCondition check) {
    return new StepCondition(rewrite(check.holds()), check.failure());
  }
}
