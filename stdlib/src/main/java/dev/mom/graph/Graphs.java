package dev.mom.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Walks graphs without recursion, as a traced loop can make them very deep. */
public final class Graphs {
  private Graphs() {}

  /** The roots and all that they read, each once, with arguments before their users. */
  public static List<Node> inOrder(Collection<Node> roots) {
    return inOrder(roots, new HashSet<>());
  }

  /** The same, less the nodes that earlier walks have listed. It adds its own to those. */
  public static List<Node> inOrder(Collection<Node> roots, Set<Node> listed) {
    List<Node> ordered = new ArrayList<>();
    Set<Node> opened = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Node node = pending.getFirst();
      if (opened.add(node)) {
        for (int i = node.arguments().size() - 1; i >= 0; i--) {
          if (!listed.contains(node.argument(i))) {
            pending.addFirst(node.argument(i));
          }
        }
      } else if (listed.add(pending.removeFirst())) {
        ordered.add(node);
      }
    }
    return ordered;
  }

  /** Whether any root reads a node with this operation. */
  public static boolean uses(Collection<Node> roots, Op op) {
    return inOrder(roots).stream().anyMatch(node -> node.op() == op);
  }

  /** The graph with one {@link Node#input} replaced by another node of its shape. */
  public static Node substitute(Node root, Node input, Node replacement) {
    return new Rewriter(node -> node == input ? replacement : node).rewrite(root);
  }
}
