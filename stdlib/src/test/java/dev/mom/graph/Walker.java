package dev.mom.graph;

import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Evaluates a graph in the plainest way, as a reference for compiled code. */
public final class Walker {
  private Walker() {}

  public static double[] value(Node root, Function<Node, double[]> leaves) {
    Map<Node, double[]> values = new HashMap<>();
    for (Node node : Graphs.inOrder(List.of(root))) {
      values.put(node, value(node, node.arguments().stream().map(values::get).toList(), leaves));
    }
    return values.get(root);
  }

  private static double[] value(Node node, List<double[]> in, Function<Node, double[]> leaves) {
    return switch (node.op()) {
      case CONSTANT -> new double[] {node.number()};
      case DATA -> node.values();
      case INPUT, STEP, PAST -> leaves.apply(node);
      case SLICE, ELEMENT ->
          Arrays.copyOfRange(in.get(0), node.index(), node.index() + node.size());
      case CONCAT -> in.stream().flatMapToDouble(Arrays::stream).toArray();
      case SUM -> new double[] {Arrays.stream(in.get(0)).sum()};
      case CALL -> call(node, in);
      default -> IntStream.range(0, node.size()).mapToDouble(i -> entry(node, in, i)).toArray();
    };
  }

  private static double entry(Node node, List<double[]> in, int i) {
    double[] a = in.stream().mapToDouble(each -> each[each.length == 1 ? 0 : i]).toArray();
    return switch (node.op()) {
      case FILL -> a[0];
      case SELECT -> a[0] != 0 ? a[1] : a[2];
      default -> a.length == 1 ? node.op().apply(a[0]) : node.op().apply(a[0], a[1]);
    };
  }

  private static double[] call(Node node, List<double[]> in) {
    int[] starts = new int[in.size()];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + in.get(i - 1).length;
    }
    double[] arguments = in.stream().flatMapToDouble(Arrays::stream).toArray();
    double[] memory = Arrays.copyOf(arguments, arguments.length + node.size());
    node.operator().prepare(node, Budget.unlimited(1)).apply(memory, starts, arguments.length);
    return Arrays.copyOfRange(memory, arguments.length, memory.length);
  }
}
