package dev.mom.linalg.product;

import dev.mom.work.Simd;

/**
 * Gives one thread the scalar loops at first, and the vector loops once there is enough work to
 * repay their warm-up.
 */
public final class LoopChoice {
  private final Simd.Meter meter = new Simd.Meter();
  private DenseLoops loops = new ScalarLoops();

  /** The loops for a multiplication and an addition on each entry of some rows. */
  public DenseLoops forRows(int count, int length) {
    if (isScalar() && length >= DenseLoops.PARTIAL_SUMS && meter.pays(2.0 * count * length)) {
      loops = vectorLoops();
    }
    return loops;
  }

  boolean isScalar() {
    return loops instanceof ScalarLoops;
  }

  static DenseLoops vectorLoops() {
    return vectorCode("VectorLoops", DenseLoops.class);
  }

  /** A new instance of one of this package's classes that are compiled apart. */
  public static <T> T vectorCode(String name, Class<T> kind) {
    return Simd.instance(LoopChoice.class.getPackageName() + "." + name, kind);
  }
}
