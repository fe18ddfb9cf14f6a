package dev.mom.analysis.linear;

/** From the step {@code from} on, each step equals the one that comes a {@code period} later. */
public record Repetition(long from, int period) {
  /** The earliest step that is known to equal step k. */
  public long earliest(long k) {
    return k < from ? k : from + (k - from) % period;
  }
}
