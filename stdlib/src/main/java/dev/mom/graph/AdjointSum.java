package dev.mom.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the derivatives that reach one node, in whole or for some of its entries. */
final class AdjointSum {
  private record Range(int from, int to) {}

  private final Shape shape;
  private final Map<Range, Node> pieces =
      new TreeMap<>(Comparator.comparingInt(Range::from).thenComparingInt(Range::to));
  private Node whole = Node.ZERO;

  AdjointSum(Shape shape) {
    this.shape = shape;
  }

  void add(Node derivative) {
    whole = whole.plus(derivative);
  }

  void addAt(int from, Node derivative) {
    pieces.merge(new Range(from, from + derivative.size()), derivative, AdjointSum::sum);
  }

  /** One range of entries may have been read in two shapes. */
  private static Node sum(Node first, Node second) {
    return first.plus(second.reshaped(first.shape()));
  }

  /**
   * Derivatives for disjoint ranges of entries are joined into one vector, so that d single entries
   * cost d operations and not d^2.
   */
  Node total() {
    Node total = whole;
    List<Range> left = new ArrayList<>(pieces.keySet());
    while (!left.isEmpty()) {
      List<Range> overlapping = new ArrayList<>();
      List<Node> parts = new ArrayList<>();
      int end = 0;
      for (Range range : left) {
        if (range.from() < end) {
          overlapping.add(range);
        } else {
          parts.add(Node.ZERO.filled(range.from() - end));
          parts.add(pieces.get(range));
          end = range.to();
        }
      }
      parts.add(Node.ZERO.filled(shape.size() - end));
      total = total.plus(Node.concat(parts).reshaped(shape));
      left = overlapping;
    }
    return total.filled(shape);
  }
}
