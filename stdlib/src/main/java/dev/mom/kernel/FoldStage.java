package dev.mom.kernel;

import java.util.Arrays;

/** Adds up each path's partial sums in a fixed order, and clears them for the next step. */
final class FoldStage extends Stage {
  @Override
  void run(double[] memory, int[] layout, int from) {
    int paths = layout[EXTENT];
    int partial = layout[PLACES];
    int result = layout[PLACES + 1];
    if (paths > 1) {
      System.arraycopy(memory, partial, memory, result, paths);
    } else {
      double even = 0;
      double odd = 0;
      for (int i = 0; i <= layout[PERIOD_MASK]; i += 2) {
        even += memory[partial + i];
        odd += memory[partial + i + 1];
      }
      memory[result] = even + odd;
    }
    Arrays.fill(memory, partial, partial + layout[PERIOD_MASK] + 1, 0);
  }
}
