package dev.mom.engine.sandbox;

/**
 * What one run may use.
 *
 * @param bytes live data
 * @param depth nested calls
 */
public record Limits(long nanos, long bytes, int depth, int threads) {
  /** No limit on time or memory. */
  public static final long NONE = Long.MAX_VALUE;

  public static final int USUAL_DEPTH = 20_000;

  public Limits withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("there must be at least one thread");
    }
    return new Limits(nanos, bytes, depth, count);
  }
}
