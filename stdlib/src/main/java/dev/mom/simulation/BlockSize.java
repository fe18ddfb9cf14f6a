package dev.mom.simulation;

import dev.mom.kernel.KernelProgram;

/** Chooses how many paths advance together in a block. All sizes above 1 give the same results. */
final class BlockSize {
  /** A block's vectors hold about this many numbers, so that a step stays in the nearest cache. */
  private static final int BLOCK_WIDTH = 512;

  /** A vector this long fills the lanes with its own coordinates. */
  private static final int LONG_VECTOR = 256;

  private static final int FEWEST = 8;

  /** Blocks are this much wider where a matrix is read once for all lanes. */
  private static final int WIDENING_FOR_MATRICES = 8;

  /** Past this many lanes a product gains no more. */
  private static final int MOST_FOR_A_MATRIX = 64;

  /** What a step costs beside its lanes' arithmetic, in operations on vectors: about 50 ns. */
  private static final double STEP_OVERHEAD = 4000;

  private BlockSize() {}

  /**
   * The number of lanes with which the busiest thread is done first.
   *
   * @param limit the most lanes that the caller has room for
   */
  static int of(KernelProgram.Traits traits, int paths, int threads, int limit) {
    int widening = traits.readsMatrix() ? WIDENING_FOR_MATRICES : 1;
    if (traits.foreign() || traits.longestVector() > widening * LONG_VECTOR || paths < FEWEST) {
      return 1;
    }
    int widened = Math.min(MOST_FOR_A_MATRIX, widening * BLOCK_WIDTH / traits.longestVector());
    int most = Math.min(limit, Math.max(BLOCK_WIDTH / traits.longestVector(), widened));
    int best = FEWEST;
    double least = Double.POSITIVE_INFINITY;
    for (int lanes = FEWEST; lanes <= most; lanes *= 2) {
      double blocks = Math.ceil(paths / ((double) lanes * threads));
      double time = blocks * (STEP_OVERHEAD + lanes * traits.cost());
      if (time < least) {
        least = time;
        best = lanes;
      }
    }
    return best;
  }
}
