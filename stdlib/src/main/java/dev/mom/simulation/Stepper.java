package dev.mom.simulation;

import dev.mom.kernel.Kernel;
import dev.mom.simulation.sparse.SparseKernel;
import dev.mom.simulation.sparse.SparsePlan;
import dev.mom.work.Budget;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Advances a kernel, by sparse steps where there is a plan for them. */
final class Stepper {
  private final Kernel kernel;
  private final @Nullable SparseKernel sparse;

  Stepper(Kernel kernel, Optional<SparsePlan> plan, Budget budget) {
    this.kernel = kernel;
    sparse = plan.map(it -> new SparseKernel(it, kernel, budget)).orElse(null);
  }

  /**
   * Sparse steps compute none of the kernel's outputs and observers. They pause at any iterate that
   * may have diverged, so one check at each pause misses none.
   */
  boolean isSparse() {
    return sparse != null;
  }

  /** How many steps to take between two checks, given how many dense ones that would be. */
  long stride(long dense) {
    return sparse != null ? sparse.period() : dense;
  }

  /** Takes up to so many steps, and at least one. The check watches the kernel's first path. */
  void advance(long steps, DivergenceCheck check) {
    advance(steps, check.safeSize(kernel.step()));
  }

  /** Goes on to a step, whatever happens on the way. */
  void advanceTo(long step) {
    while (kernel.step() < step) {
      advance(step - kernel.step(), Double.POSITIVE_INFINITY);
    }
  }

  private void advance(long steps, double safeSize) {
    if (sparse != null) {
      sparse.advance(steps, safeSize);
    } else {
      kernel.advance(steps);
    }
  }
}
