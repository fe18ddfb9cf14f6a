package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Spares a step the calls in the branches that it does not take, such as a full gradient that is
 * wanted once an epoch. Elementwise work is cheap, and still runs in both branches.
 */
final class Branches {
  /** Conditions nested deeper than this are ignored, which keeps the search linear in time. */
  private static final int DEEPEST = 8;

  /** One side of a {@link Op#SELECT} on a number. */
  private record Branch(Node condition, boolean whenTrue) {}

  private final List<Node> nodes;

  /** For each node, the branches through which all its uses pass, outermost first. */
  private final Map<Node, List<Branch>> enclosing = new HashMap<>();

  private final Map<Node, Node> rewritten = new HashMap<>();

  private Branches(KernelProgram program) {
    nodes = program.nodes();
    program.roots().forEach(root -> enclosing.put(root, List.of()));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      passToArguments(nodes.get(i));
    }
  }

  /** The program with a gate on each call that only some steps need. */
  static KernelProgram gated(KernelProgram program) {
    if (program.updates().isEmpty()) {
      return program;
    }
    Branches branches = new Branches(program);
    Set<Node> calls = branches.callsToGate();
    return calls.isEmpty() ? program : branches.rewrite(program, calls);
  }

  private List<Branch> around(Node node) {
    return Objects.requireNonNull(enclosing.get(node));
  }

  private void passToArguments(Node node) {
    List<Branch> outer = around(node);
    boolean branches =
        node.op() == Op.SELECT && node.argument(0).isScalar() && outer.size() < DEEPEST;
    for (int i = 0; i < node.arguments().size(); i++) {
      List<Branch> inner = outer;
      if (branches && i > 0) {
        inner = new ArrayList<>(outer);
        inner.add(new Branch(node.argument(0), i == 1));
      }
      enclosing.merge(node.argument(i), inner, Branches::common);
    }
  }

  private static List<Branch> common(List<Branch> some, List<Branch> others) {
    return some.isEmpty() ? some : some.stream().filter(others::contains).toList();
  }

  /** Leaves out the calls that run once, at the start, and those that every step makes anyway. */
  private Set<Node> callsToGate() {
    Set<Node> varying = new HashSet<>();
    Set<Node> calls = new HashSet<>();
    List<Node> unconditional = new ArrayList<>();
    for (Node node : nodes) {
      if (node.op() == Op.STEP
          || node.op() == Op.PAST
          || node.arguments().stream().anyMatch(varying::contains)) {
        varying.add(node);
        if (node.op() == Op.CALL) {
          (around(node).isEmpty() ? unconditional : calls).add(node);
        }
      }
    }
    if (!calls.isEmpty()) {
      Rewriter merging = Rewriter.merging();
      Set<Node> made = new HashSet<>(unconditional.stream().map(merging::rewrite).toList());
      calls.removeIf(call -> made.contains(merging.rewrite(call)));
    }
    return calls;
  }

  private KernelProgram rewrite(KernelProgram program, Set<Node> calls) {
    for (Node node : nodes) {
      Node rebuilt = node.with(node.arguments().stream().map(this::rewritten).toList());
      rewritten.put(node, calls.contains(node) ? GatedOperator.call(rebuilt, gate(node)) : rebuilt);
    }
    return program.mapped(this::rewritten);
  }

  /** A condition is its select's first argument, so it is rewritten before either branch. */
  private Node gate(Node call) {
    Node gate = Node.ONE;
    for (Branch branch : around(call)) {
      Node condition = rewritten(branch.condition());
      gate =
          branch.whenTrue() ? condition.select(gate, Node.ZERO) : condition.select(Node.ZERO, gate);
    }
    return gate;
  }

  private Node rewritten(Node node) {
    return Objects.requireNonNull(rewritten.get(node));
  }
}
