package dev.mom.engine.sandbox;

/**
 * What one run may use.
 *
 * @param bytes live data
 * @param depth nested calls
 * @param shallowDepth the calls that fit on the stack of the host's thread
 */
public record Limits(long nanos, long bytes, int depth, int shallowDepth, int threads) {
  /** No limit on time or memory. */
  public static final long NONE = Long.MAX_VALUE;

  public static final int USUAL_DEPTH = 20_000;

  /** The calls that fit in three quarters of the JVM's usual stack of a mebibyte. */
  public static final int USUAL_SHALLOW_DEPTH = 192;
}
