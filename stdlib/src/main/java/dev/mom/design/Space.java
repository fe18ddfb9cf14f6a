package dev.mom.design;

import org.jspecify.annotations.Nullable;

/** Tunings as the points of a unit cube. */
interface Space {
  int size();

  /** The method's parameters at a point, or null where there are none. */
  double @Nullable [] at(double[] point);

  /** The point of the same tuning from which a local search does best. */
  default double[] recentred(double[] point) {
    return point;
  }
}
