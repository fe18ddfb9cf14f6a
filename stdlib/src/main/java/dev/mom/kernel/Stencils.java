package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Fuses a step with a gradient in which each entry depends on its neighbours. An objective such as
 * {@code sum((x[1:] - x[:-1])^2)} has a gradient made of shifted vectors, padded with zeros. Each
 * would be stored and read again. Here one loop computes the inner entries of the next iterate
 * instead, repeating a little arithmetic, and the few at the ends are computed one by one.
 */
final class Stencils {
  /** The most entries at the two ends together, which covers differences up to the second. */
  private static final int MOST_AT_THE_ENDS = 4;

  /** Storing a vector and reading it again costs about as much as this many operations on it. */
  private static final int COST_OF_A_STORE = 4;

  /** A shorter vector would be mostly ends. */
  private static final int SHORTEST = 32;

  /** The search is recursive, and a much larger step gains next to nothing by one loop less. */
  private static final int MOST_NODES = 500;

  /** The entries of a vector from one position up to another. */
  private record Range(int from, int to) {
    Range shifted(int by) {
      return new Range(from + by, to + by);
    }
  }

  private record Part(Node vector, int from, Shape shape) {}

  /** The vectors that are in memory in any case. */
  private final Set<Node> stored = new HashSet<>();

  private final Map<Node, Range> inner = new HashMap<>();
  private final Map<Part, Node> parts = new HashMap<>();

  private Stencils(List<Node> nodes) {
    for (Node node : nodes) {
      if (node.op() == Op.SLICE || node.op() == Op.ELEMENT || node.op() == Op.CALL) {
        stored.addAll(node.arguments());
      }
    }
  }

  /** The program with its stencils fused, if that is cheaper. Its equal nodes must be merged. */
  static KernelProgram fused(KernelProgram program) {
    List<Node> nodes = program.nodes();
    if (nodes.size() > MOST_NODES) {
      return program;
    }
    Stencils stencils = new Stencils(nodes);
    List<Update> updates =
        program.updates().stream()
            .map(it -> new Update(it.sequence(), it.first(), stencils.split(it.next())))
            .toList();
    if (updates.equals(program.updates())) {
      return program;
    }
    KernelProgram fused =
        new KernelProgram(program.inputs(), updates, program.outputs(), program.totals())
            .rewritten(Rewriter.merging());
    return cost(fused.nodes()) < cost(nodes) ? fused : program;
  }

  private static double cost(List<Node> nodes) {
    double cost = 0;
    for (Node node : nodes) {
      if (node.op().isElementwise()) {
        cost += node.size() * KernelTask.costOf(node.op());
      }
      for (Node argument : node.arguments()) {
        cost += argument.op() == Op.CONCAT ? (double) COST_OF_A_STORE * argument.size() : 0;
      }
    }
    return cost;
  }

  /** A vector as its first entries, its inner ones and its last ones. */
  private Node split(Node vector) {
    int size = vector.size();
    if (size < SHORTEST || vector.shape().isMatrix()) {
      return vector;
    }
    Range range = innerRange(vector);
    int length = range.to() - range.from();
    if (length == size || length < size - MOST_AT_THE_ENDS) {
      return vector;
    }
    List<Node> pieces = new ArrayList<>();
    for (int at = 0; at < size; at += pieces.get(pieces.size() - 1).size()) {
      pieces.add(part(vector, at, at == range.from() ? Shape.vector(length) : Shape.NUMBER));
    }
    return Node.concat(pieces);
  }

  /** The entries that read no padding. */
  private Range innerRange(Node vector) {
    Range known = inner.get(vector);
    if (known != null) {
      return known;
    }
    int from = 0;
    int to = vector.size();
    int offset = 0;
    for (Node argument : isRecomputed(vector) ? vector.arguments() : List.<Node>of()) {
      if (argument.size() >= vector.size() - MOST_AT_THE_ENDS) {
        Range range = innerRange(argument).shifted(offset);
        from = Math.max(from, range.from());
        to = Math.min(to, range.to());
      }
      offset += vector.op() == Op.CONCAT ? argument.size() : 0;
    }
    inner.put(vector, new Range(from, to));
    return new Range(from, to);
  }

  /** Whether a part of a vector is computed from parts of its arguments, and not read. */
  private boolean isRecomputed(Node vector) {
    int size = vector.size();
    return size > 2 * MOST_AT_THE_ENDS
        && !stored.contains(vector)
        && (vector.op().isElementwise()
            || (vector.op() == Op.CONCAT
                && vector.arguments().stream()
                    .anyMatch(it -> it.size() >= size - MOST_AT_THE_ENDS)));
  }

  /** One entry of a vector, or a stretch of its inner range. */
  private Node part(Node vector, int from, Shape shape) {
    if (!isRecomputed(vector)) {
      return vector.isScalar() ? vector : vector.part(from, shape);
    }
    Part key = new Part(vector, from, shape);
    Node part = parts.get(key);
    if (part == null) {
      part = vector.op() == Op.CONCAT ? ofOnePiece(key) : ofEachArgument(key);
      parts.put(key, part);
    }
    return part;
  }

  private Node ofOnePiece(Part wanted) {
    int piece = 0;
    int from = wanted.from();
    while (from >= wanted.vector().argument(piece).size()) {
      from -= wanted.vector().argument(piece++).size();
    }
    return part(wanted.vector().argument(piece), from, wanted.shape());
  }

  private Node ofEachArgument(Part wanted) {
    List<Node> arguments = new ArrayList<>();
    for (Node argument : wanted.vector().arguments()) {
      arguments.add(part(argument, wanted.from(), wanted.shape()));
    }
    return wanted.vector().with(arguments).filled(wanted.shape());
  }
}
