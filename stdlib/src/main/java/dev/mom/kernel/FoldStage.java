package dev.mom.kernel;

import dev.mom.kernel.bytecode.Stage;

/** Adds up a single path's partial sums in a fixed order, and clears them for the next step. */
final class FoldStage extends Stage {
  @Override
  public void run(double[] memory, int[] layout, int from) {
    int partial = layout[PLACES];
    double even = 0;
    double odd = 0;
    for (int i = 0; i < Lowering.PARTIAL_SUMS; i += 2) {
      even += memory[partial + i];
      odd += memory[partial + i + 1];
      memory[partial + i] = 0;
      memory[partial + i + 1] = 0;
    }
    memory[layout[PLACES + 1]] = even + odd;
  }
}
