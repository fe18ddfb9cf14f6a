package dev.mom.sweep;

/** What runs a sweep's combinations. */
public interface SweepWorkers {
  /**
   * Takes combinations from the sweep and hands it their rows, until none are left or it throws.
   */
  void work(Sweep sweep);
}
