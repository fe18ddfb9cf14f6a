package dev.mom.kernel.bytecode;

/**
 * A fused loop, or another piece of a step's work. Generated classes extend it. Its layout is an
 * array that holds the loop's length and the addresses to work on.
 */
public abstract class Stage {
  /** Where a stage's layout holds how many numbers it runs over. */
  public static final int EXTENT = 0;

  /** Where it holds the period of {@link LoopBody.Access#PERIODIC}, less one. */
  public static final int PERIOD_MASK = 1;

  /** Where its addresses begin. */
  public static final int PLACES = 2;

  /**
   * Does the stage's work.
   *
   * @param from where a scalar loop begins, which is above 0 for what a vector loop leaves over
   */
  public abstract void run(double[] memory, int[] layout, int from);
}
