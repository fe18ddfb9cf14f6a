package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.kernel.bytecode.Stage;
import dev.mom.work.Budget;
import java.util.Optional;

/** Calls an operator. Paths are interleaved in memory, and are copied out for one that needs it. */
final class CallStage extends Stage {
  private final Operator.Code code;
  private final int paths;
  private final int calls;

  /** Whether the last argument is a gate, which is 0 on the paths that do not need the call. */
  private final boolean gated;

  /** The size of each argument, and then of the result. */
  private final int[] sizes;

  private final int[] addresses;
  private final double[] scratch;

  CallStage(Node call, long extent, Budget budget) {
    int count = call.arguments().size();
    paths = (int) (extent / call.size());
    gated = call.operator() instanceof GatedOperator;
    Optional<Operator.Code> together =
        paths > 1 ? call.operator().prepareInterleaved(call, paths, budget) : Optional.empty();
    code = together.orElseGet(() -> call.operator().prepare(call, budget));
    calls = together.isPresent() ? 1 : paths;
    sizes = new int[count + 1];
    addresses = new int[count];
    int total = 0;
    for (int i = 0; i < count; i++) {
      sizes[i] = call.argument(i).size();
      addresses[i] = total;
      total += sizes[i];
    }
    sizes[count] = call.size();
    scratch = new double[calls > 1 ? total + call.size() : 0];
  }

  @Override
  public void run(double[] memory, int[] layout, int from) {
    int count = addresses.length;
    int result = layout[PLACES + count];
    int gate = layout[PLACES + count - 1];
    if (gated && !isOpenOnAnyPath(memory, gate)) {
      return;
    }
    if (calls == 1) {
      for (int i = 0; i < count; i++) {
        addresses[i] = layout[PLACES + i];
      }
      code.apply(memory, addresses, result);
      return;
    }
    int scratchResult = scratch.length - sizes[count];
    for (int path = 0; path < calls; path++) {
      if (gated && memory[gate + path] == 0) {
        continue;
      }
      for (int i = 0; i < count; i++) {
        int source = layout[PLACES + i] + path;
        int target = addresses[i];
        for (int entry = 0; entry < sizes[i]; entry++) {
          scratch[target + entry] = memory[source + entry * calls];
        }
      }
      code.apply(scratch, addresses, scratchResult);
      for (int entry = 0; entry < sizes[count]; entry++) {
        memory[result + entry * calls + path] = scratch[scratchResult + entry];
      }
    }
  }

  private boolean isOpenOnAnyPath(double[] memory, int gate) {
    for (int path = 0; path < paths; path++) {
      if (memory[gate + path] != 0) {
        return true;
      }
    }
    return false;
  }
}
