package dev.mom.design;

import org.jspecify.annotations.Nullable;

/** Tunings as the points of a unit cube. */
interface SearchSpace {
  int size();

  /** The method's parameters at a point, or null where there are none. */
  double @Nullable [] at(double[] point);

  /** Where several points give one tuning, the one from which a local search should start. */
  default double[] recentred(double[] point) {
    return point;
  }
}
