package dev.mom.kernel;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.List;

/**
 * A graph that is ready to compile: it has no parameters, oracles or random draws left.
 *
 * @param inputs nodes that the caller sets for each path, before the start
 * @param updates the sequences, which all advance at each step
 * @param outputs nodes that the caller reads. After step k they hold their values at k
 */
public record Program(List<Node> inputs, List<Update> updates, List<Node> outputs) {
  /** The same steps with other outputs. */
  public Program withOutputs(List<Node> others) {
    return new Program(inputs, updates, others);
  }

  /** Every node that the program computes, with arguments before their users. */
  List<Node> nodes() {
    List<Node> roots = new ArrayList<>(outputs);
    for (Update update : updates) {
      roots.add(update.first());
      roots.add(update.next());
    }
    return Graphs.inOrder(roots);
  }

  /** Whether the program calls a host's or a script's function. */
  public boolean isForeign() {
    return nodes().stream().anyMatch(node -> node.op() == Op.CALL && node.operator().isForeign());
  }

  /** The size of the longest vector that the program computes. */
  public int longestVector() {
    return nodes().stream().mapToInt(Node::size).max().orElse(1);
  }

  Program rewritten(Rewriter rewriter) {
    return new Program(
        inputs,
        updates.stream().map(rewriter::rewrite).toList(),
        outputs.stream().map(rewriter::rewrite).toList());
  }
}
