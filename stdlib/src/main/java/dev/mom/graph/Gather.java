package dev.mom.graph;

import dev.mom.work.Budget;
import java.util.Arrays;

/** Picks entries at fixed positions or, transposed, adds entries into those positions. */
public final class Gather implements Operator {
  private final int[] positions;
  private final int sourceSize;
  private final boolean transposed;

  Gather(int[] positions, int sourceSize, boolean transposed) {
    this.positions = positions;
    this.sourceSize = sourceSize;
    this.transposed = transposed;
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    if (transposed) {
      return (memory, arguments, result) -> {
        Arrays.fill(memory, result, result + sourceSize, 0);
        for (int i = 0; i < positions.length; i++) {
          memory[result + positions[i]] += memory[arguments[0] + i];
        }
      };
    }
    return (memory, arguments, result) -> {
      for (int i = 0; i < positions.length; i++) {
        memory[result + i] = memory[arguments[0] + positions[i]];
      }
    };
  }

  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    return Node.call(
        new Gather(positions, sourceSize, !transposed), call.argument(0).shape(), resultAdjoint);
  }
}
