package dev.mom.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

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
    walk(roots, listed::add, ordered::add);
    return ordered;
  }

  /** Goes depth first through the nodes that it may enter, and leaves each after its arguments. */
  static void walk(Collection<Node> roots, Predicate<Node> enters, Consumer<Node> leave) {
    Deque<Node> path = new ArrayDeque<>();
    Deque<Iterator<Node>> siblings = new ArrayDeque<>();
    Iterator<Node> unread = roots.iterator();
    while (true) {
      if (unread.hasNext()) {
        Node node = unread.next();
        if (enters.test(node)) {
          path.push(node);
          siblings.push(unread);
          unread = node.arguments().iterator();
        }
      } else if (path.isEmpty()) {
        return;
      } else {
        leave.accept(path.pop());
        unread = siblings.pop();
      }
    }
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
