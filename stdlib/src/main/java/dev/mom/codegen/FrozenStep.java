package dev.mom.codegen;

import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.numbers.core.DD;

/**
 * An optimizer's step on a quadratic, as a linear map of its state. Its numbers are constants. A
 * factor that is not linear in the gradients is the inverse preconditioner, and is held still.
 */
final class FrozenStep {
  /** The characteristic polynomial costs the fourth power of this, at each curvature. */
  private static final int MOST_VECTORS = 16;

  /** Stands for the inverse preconditioner. */
  private static final Node HELD = Node.input(Shape.OPEN_VECTOR);

  /** Each node of the graph, with the step's numbers filled in. */
  private final Map<Node, Node> constants = new HashMap<>();

  private final Map<Sequence, Node> next = new LinkedHashMap<>();
  private final Set<Sequence> nonlinear = new HashSet<>();

  /** Each linear node, rewritten with {@link #HELD} in place of its preconditioner. */
  private final Map<Node, Node> linear = new HashMap<>();

  private final Map<Node, Node> factors = new HashMap<>();
  private final Rewriter merging = Rewriter.merging();

  /** The stored vectors that reach the weights, which are entry 0 of the state. */
  private final List<Sequence> vectors = new ArrayList<>();

  private final List<Node> rows = new ArrayList<>();
  private final List<Node> nodes;
  private final Set<Node> held = new HashSet<>();
  private final Set<Node> inPreconditioner = new HashSet<>();

  /** Throws a {@link Refusal} unless the step is linear once one preconditioner is held still. */
  FrozenStep(OptimizerGraph graph, StepNumbers numbers) {
    for (Node node : Graphs.inOrder(graph.roots())) {
      Node folded =
          numbers.isKnown(node)
              ? Node.constant(numbers.value(node)).filled(node.shape())
              : withArguments(node, constants);
      constants.put(node, merging.rewrite(folded));
    }
    graph.state().forEach(update -> next.put(update.sequence(), at(constants, update.next())));
    Node result = at(constants, graph.result());
    List<Node> roots = new ArrayList<>(next.values());
    roots.add(result);
    do {
      linear.clear();
      factors.clear();
      Graphs.inOrder(roots).forEach(this::classify);
    } while (nonlinear.addAll(
        next.keySet().stream().filter(stored -> !isAffine(at(next, stored))).toList()));
    if (!isAffine(result)) {
      throw noEdge(
          "its move is not linear in the gradients, even with a preconditioner held still");
    }
    rows.add(linear.getOrDefault(result, result));
    for (int row = 0; row < rows.size(); row++) {
      follow(rows.get(row));
    }
    nodes = Graphs.inOrder(rows);
    nodes.stream().filter(factors::containsKey).forEach(n -> held.add(fromState(at(factors, n))));
    if (held.size() > 1) {
      throw noEdge("it scales its gradients by more than one preconditioner");
    } else if (vectors.size() > MOST_VECTORS) {
      throw new Refusal("an edge is found for up to " + MOST_VECTORS + " stored vectors");
    }
  }

  static Refusal noEdge(String reason) {
    return Refusal.ofArgument("tuning", "this tuning has no edge: " + reason);
  }

  private static <K, V> V at(Map<K, V> map, K key) {
    return Objects.requireNonNull(map.get(key));
  }

  private static Node withArguments(Node node, Map<Node, Node> replaced) {
    return node.with(node.arguments().stream().map(a -> replaced.getOrDefault(a, a)).toList());
  }

  private static boolean isConstant(Node node) {
    return (node.op() == Op.FILL ? node.argument(0) : node).op() == Op.CONSTANT;
  }

  private boolean isAffine(Node node) {
    return linear.containsKey(node) || isConstant(node);
  }

  private void classify(Node node) {
    switch (node.op()) {
      case INPUT, PAST -> {
        if (!node.isScalar() && (node.op() == Op.INPUT || !nonlinear.contains(node.sequence()))) {
          linear.put(node, node);
        }
      }
      case ADD, SUBTRACT, NEGATE -> {
        if (node.arguments().stream().allMatch(this::isAffine)) {
          linear.put(node, withArguments(node, linear));
        }
      }
      case GRAD, PROX -> {
        if (linear.containsKey(node.argument(0))) {
          Node point = at(linear, node.argument(0));
          linear.put(node, node.op() == Op.GRAD ? Node.grad(point) : point);
        }
      }
      case MULTIPLY, DIVIDE -> {
        int side = node.op() == Op.DIVIDE || linear.containsKey(node.argument(0)) ? 0 : 1;
        Node other = node.argument(1 - side);
        if (linear.containsKey(node.argument(side)) && !linear.containsKey(other)) {
          Node factor = node.op() == Op.DIVIDE ? Node.ONE.over(other) : other;
          linear.put(node, scaled(at(linear, node.argument(side)), factor));
        }
      }
      default -> {}
    }
  }

  /** In {@code lr / spread * m}, the step size is no part of the preconditioner. */
  private Node scaled(Node vector, Node factor) {
    if (isConstant(factor)) {
      return vector.times(factor);
    } else if (factor.op() == Op.NEGATE) {
      return scaled(vector.map(Op.NEGATE), factor.argument(0));
    } else if (factor.op() == Op.MULTIPLY
        && factor.arguments().stream().anyMatch(FrozenStep::isConstant)) {
      return scaled(scaled(vector, factor.argument(0)), factor.argument(1));
    } else if (factor.op() == Op.DIVIDE
        && isConstant(factor.argument(0))
        && !factor.argument(0).isConstant(1)) {
      return scaled(vector.times(factor.argument(0)), Node.ONE.over(factor.argument(1)));
    }
    Node product = vector.times(HELD);
    factors.put(product, merging.rewrite(factor));
    return product;
  }

  /** Notes the stored vectors and the preconditioners that a row reads. */
  private void follow(Node row) {
    for (Node node : Graphs.inOrder(List.of(row))) {
      if (factors.containsKey(node)) {
        Graphs.inOrder(List.of(at(factors, node)), inPreconditioner);
      } else if (node.op() == Op.PAST && !vectors.contains(node.sequence())) {
        vectors.add(node.sequence());
        Node value = at(next, node.sequence());
        rows.add(linear.getOrDefault(value, value));
      }
    }
  }

  /** A factor in terms of what the optimizer has stored after the step. */
  private Node fromState(Node factor) {
    Map<Node, Node> replaced = new HashMap<>();
    next.forEach(
        (sequence, value) -> {
          if (!vectors.contains(sequence) && !value.arguments().isEmpty() && !isConstant(value)) {
            replaced.put(value, sequence.now());
          }
        });
    for (Node node : Graphs.inOrder(List.of(factor))) {
      replaced.putIfAbsent(node, withArguments(node, replaced));
    }
    Node stored = merging.rewrite(at(replaced, factor));
    Predicate<Node> moves =
        node ->
            node.op() == Op.INPUT || (node.op() == Op.PAST && vectors.contains(node.sequence()));
    if (Graphs.inOrder(List.of(stored)).stream().anyMatch(moves)) {
      throw noEdge(
          "it scales a move by the present gradient or weights, which cannot be held still");
    }
    return stored;
  }

  /** The inverse of the preconditioner, which reads only the stored state, if there is one. */
  Optional<Node> inversePreconditioner() {
    return held.stream().findAny();
  }

  /** Whether a node of the graph is computed only for the preconditioner. */
  boolean isInPreconditioner(Node node) {
    Node folded = at(constants, node);
    return !isAffine(folded) && inPreconditioner.contains(folded);
  }

  /** The polynomial whose roots are the step's eigenvalues, along one direction. */
  Polynomial characteristic(double curvature, double inversePreconditioner) {
    int size = rows.size();
    WideMatrix zero = new WideMatrix(1, size);
    Map<Node, WideMatrix> values = new HashMap<>();
    for (Node node : nodes) {
      List<WideMatrix> in = node.arguments().stream().map(a -> at(values, a)).toList();
      WideMatrix value =
          switch (node.op()) {
            case INPUT -> unit(0).times(node == OptimizerGraph.GRADIENT ? curvature : 1);
            case PAST -> unit(1 + vectors.indexOf(node.sequence()));
            case GRAD -> in.get(0).times(curvature);
            case ADD -> in.get(0).plus(in.get(1));
            case SUBTRACT -> in.get(0).plus(in.get(1).times(-1));
            case NEGATE -> in.get(0).times(-1);
            case MULTIPLY ->
                in.get(0)
                    .times(
                        node.argument(1) == HELD
                            ? inversePreconditioner
                            : node.argument(1).number());
            // A constant term moves the point of rest, and not its stability.
            default -> zero;
          };
      values.put(node, value);
    }
    WideMatrix step = new WideMatrix(size, size);
    for (int row = 0; row < size; row++) {
      step.place(row, 0, at(values, rows.get(row)));
    }
    return step.characteristic();
  }

  private WideMatrix unit(int position) {
    WideMatrix row = new WideMatrix(1, rows.size());
    row.set(0, position, DD.ONE);
    return row;
  }
}
