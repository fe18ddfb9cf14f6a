package dev.mom.linalg;

import dev.mom.work.Simd;

/** Hands one thread the scalar loops, and the vector loops once those pay. */
final class LoopChoice {
  /** The count of operations is shared by all threads, so it is updated only this often. */
  private static final long OPERATIONS_PER_REPORT = 1 << 20;

  private DenseLoops loops = new ScalarLoops();
  private long unreported = OPERATIONS_PER_REPORT;
  private boolean first = true;

  /** The loops for a multiplication and an addition on each entry of some rows. */
  DenseLoops forRows(int count, int length) {
    if (loops instanceof ScalarLoops && length >= DenseLoops.PARTIAL_SUMS) {
      unreported += 2L * count * length;
      if (unreported >= OPERATIONS_PER_REPORT) {
        if (Simd.pays(first ? 0 : (double) unreported)) {
          loops = vectorLoops();
        }
        first = false;
        unreported = 0;
      }
    }
    return loops;
  }

  static DenseLoops vectorLoops() {
    try {
      return Class.forName("dev.mom.linalg.VectorLoops")
          .asSubclass(DenseLoops.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the build lacks its vector code", e);
    }
  }
}
