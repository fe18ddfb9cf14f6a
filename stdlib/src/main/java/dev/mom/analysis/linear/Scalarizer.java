package dev.mom.analysis.linear;

import dev.mom.graph.Extremum;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A rule for a {@link dev.mom.graph.Rewriter} that spells out arithmetic on lists of numbers entry
 * by entry. Then a schedule such as {@code 0.5^sum(k >= [10, 20])} holds only numbers, and counts
 * as a coefficient.
 */
final class Scalarizer implements UnaryOperator<Node> {
  /** Far more than a schedule has milestones. Each entry is evaluated at every step. */
  private static final int LONGEST_LIST = 4096;

  /** The entries of each vector met so far that is made from numbers alone. */
  private final Map<Node, List<Node>> entries = new HashMap<>();

  @Override
  public Node apply(Node node) {
    List<Node> spelled = spell(node);
    if (spelled == null) {
      return node;
    }
    if (node.isScalar()) {
      return spelled.get(0);
    }
    entries.put(node, spelled);
    return node;
  }

  private @Nullable List<Node> spell(Node node) {
    boolean onlyNumbers = node.isScalar() && node.arguments().stream().allMatch(Node::isScalar);
    if (onlyNumbers || node.shape().isOpen() || node.size() > LONGEST_LIST) {
      return null;
    }
    List<List<Node>> arguments = new ArrayList<>();
    for (Node argument : node.arguments()) {
      List<Node> known = argument.isScalar() ? List.of(argument) : entries.get(argument);
      if (known == null) {
        return null;
      }
      arguments.add(known);
    }
    List<Node> all = arguments.stream().flatMap(List::stream).toList();
    IntStream places = IntStream.range(0, node.size());
    return switch (node.op()) {
      case DATA -> Arrays.stream(node.values()).mapToObj(Node::constant).toList();
      case CONCAT -> all;
      case SLICE, ELEMENT -> all.subList(node.index(), node.index() + node.size());
      case SUM -> List.of(all.stream().reduce(Node.ZERO, Node::plus));
      case FILL -> places.mapToObj(at -> all.get(0)).toList();
      case CALL -> {
        if (node.operator() instanceof Extremum extreme) {
          // Interval arithmetic can bound min and max, but not a call.
          yield all.stream().reduce((a, b) -> Node.apply(extreme.which(), a, b)).stream().toList();
        }
        Node[] inputs = all.toArray(new Node[0]);
        yield places.mapToObj(at -> Node.call(new Entry(node, at), Shape.NUMBER, inputs)).toList();
      }
      default ->
          node.op().isElementwise() && node.op() != Op.BITS_SHIFT
              ? places.mapToObj(at -> Node.apply(node.op(), column(arguments, at))).toList()
              : null;
    };
  }

  /** One entry of each argument, where a number stands for all entries. */
  private static Node[] column(List<List<Node>> arguments, int at) {
    return arguments.stream().map(list -> list.get(list.size() == 1 ? 0 : at)).toArray(Node[]::new);
  }

  /** One entry of a call's result, from all the entries of its arguments. */
  private record Entry(Node whole, int at) implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      Code code = whole.operator().prepare(whole, budget);
      int[] starts = new int[whole.arguments().size()];
      for (int i = 1; i < starts.length; i++) {
        starts[i] = starts[i - 1] + whole.argument(i - 1).size();
      }
      return (memory, arguments, result) -> {
        double[] packed = new double[arguments.length + whole.size()];
        for (int i = 0; i < arguments.length; i++) {
          packed[i] = memory[arguments[i]];
        }
        code.apply(packed, starts, arguments.length);
        memory[result] = packed[arguments.length + at];
      };
    }

    @Override
    public boolean isForeign() {
      return whole.operator().isForeign();
    }
  }
}
