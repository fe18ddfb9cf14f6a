package dev.mom.kernel;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A graph that is ready to compile: its parameters, calls of {@code grad} and random draws have all
 * been replaced by arithmetic.
 *
 * @param inputs nodes that the caller sets for each path, before the start
 * @param updates the sequences, which all advance at each step
 * @param outputs nodes that the caller reads. After step k they hold their values at k
 * @param totals numbers whose sums over all steps the caller reads. That is cheaper than a
 *     sequence, as the sum of a vector's entries is finished only when it is read
 */
public record KernelProgram(
    List<Node> inputs, List<Update> updates, List<Node> outputs, List<Node> totals) {
  /** A program with no totals. */
  public KernelProgram(List<Node> inputs, List<Update> updates, List<Node> outputs) {
    this(inputs, updates, outputs, List.of());
  }

  /** The same steps with other inputs. */
  public KernelProgram withInputs(List<Node> others) {
    return new KernelProgram(others, updates, outputs, totals);
  }

  /** The same steps with other outputs. */
  public KernelProgram withOutputs(List<Node> others) {
    return new KernelProgram(inputs, updates, others, totals);
  }

  /** The same steps with other totals. */
  public KernelProgram withTotals(List<Node> others) {
    return new KernelProgram(inputs, updates, outputs, others);
  }

  /** Every node that the program computes, with arguments before their users. */
  List<Node> nodes() {
    return Graphs.inOrder(roots());
  }

  List<Node> roots() {
    List<Node> roots = new ArrayList<>(outputs);
    for (Update update : updates) {
      roots.add(update.first());
      roots.add(update.next());
    }
    roots.addAll(totals);
    return roots;
  }

  /**
   * What a program is like, before it is compiled.
   *
   * @param foreign whether it calls a host's or a script's function
   * @param readsMatrix whether it has a call whose paths share the reading of a matrix
   * @param longestVector the size of the longest vector that it computes
   * @param cost about how many operations one path's step takes
   */
  public record Traits(boolean foreign, boolean readsMatrix, int longestVector, double cost) {}

  public Traits traits() {
    boolean foreign = false;
    boolean readsMatrix = false;
    int longest = 1;
    double cost = 0;
    for (Node node : nodes()) {
      longest = Math.max(longest, node.size());
      if (node.op() == Op.CALL) {
        foreign |= node.operator().isForeign();
        readsMatrix |= node.operator().readsMatrix();
        cost += node.operator().cost(node);
      } else if (node.op().isElementwise()) {
        cost += node.size();
      }
    }
    return new Traits(foreign, readsMatrix, longest, cost);
  }

  public KernelProgram rewritten(Rewriter rewriter) {
    return mapped(rewriter::rewrite);
  }

  /** The program with another node in place of each root. */
  KernelProgram mapped(UnaryOperator<Node> change) {
    return new KernelProgram(
        inputs,
        updates.stream()
            .map(it -> new Update(it.sequence(), change.apply(it.first()), change.apply(it.next())))
            .toList(),
        outputs.stream().map(change).toList(),
        totals.stream().map(change).toList());
  }
}
