package dev.mom.work;

/**
 * A multiplication and an addition with one rounding. A processor without that instruction rounds
 * twice instead, as {@link Math#fma} would there be a thousand times slower.
 */
public final class Fma {
  private static final long MARKED_NAN = 0x7ff8_0000_0000_0001L;

  /**
   * The instruction passes a NaN's bits on, and the JDK's stand-in for it does not. Asking the JVM
   * for its {@code UseFMA} flag would add 10 to 30 ms to a start.
   */
  public static final boolean IN_HARDWARE =
      Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(MARKED_NAN), 1, 1)) == MARKED_NAN;

  private Fma() {}

  /** a b + c. */
  public static double of(double a, double b, double c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }
}
