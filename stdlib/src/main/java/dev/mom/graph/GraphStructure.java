package dev.mom.graph;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A graph, taken apart into its operations and its numbers. Two graphs with equal operations differ
 * only in their numbers, so one compiled kernel can serve both.
 *
 * @param operations equal for graphs of the same structure, and of no other use
 * @param numbers the parameters and a script's constants, in an order that the structure fixes
 */
public record GraphStructure(List<?> operations, List<Node> numbers) {
  private record Operation(
      Op op, Shape shape, int index, @Nullable Object detail, List<Integer> arguments) {}

  public static GraphStructure of(List<Node> roots) {
    List<Object> operations = new ArrayList<>();
    List<Node> numbers = new ArrayList<>();
    Map<Node, Integer> positions = new HashMap<>();
    Map<Sequence, Integer> sequences = new HashMap<>();
    for (Node node : Graphs.inOrder(roots)) {
      positions.put(node, positions.size());
      if (node.op() == Op.PARAMETER || (node.op() == Op.CONSTANT && !node.isLiteral())) {
        numbers.add(node);
        operations.add(Op.PARAMETER);
      } else {
        List<Integer> arguments = node.arguments().stream().map(positions::get).toList();
        operations.add(
            new Operation(
                node.op(), node.shape(), node.index(), detail(node, sequences), arguments));
      }
    }
    operations.add(roots.stream().map(positions::get).toList());
    return new GraphStructure(operations, numbers);
  }

  private static @Nullable Object detail(Node node, Map<Sequence, Integer> sequences) {
    Object payload = node.payload();
    if (payload instanceof Sequence sequence) {
      sequences.putIfAbsent(sequence, sequences.size());
      return sequences.get(sequence);
    } else if (payload instanceof double[] entries) {
      return DoubleBuffer.wrap(entries);
    } else if (payload instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    }
    // A bare object only keeps two draws apart, which their positions do here.
    return payload == null || payload.getClass() == Object.class ? null : payload;
  }
}
