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
  private final long denseFrom;

  Stepper(Kernel kernel, Optional<SparsePlan> plan, Budget budget) {
    this(kernel, plan, Long.MAX_VALUE, budget);
  }

  /** Takes the step from which the kernel measures all of x, and so must take the steps itself. */
  Stepper(Kernel kernel, Optional<SparsePlan> plan, long denseFrom, Budget budget) {
    this.kernel = kernel;
    this.denseFrom = denseFrom;
    sparse = plan.map(it -> new SparseKernel(it, kernel, budget)).orElse(null);
  }

  /**
   * Whether the next steps are sparse. Those pause at any iterate that may have diverged, so one
   * check at each pause misses none.
   */
  boolean isSparse() {
    return sparse != null && kernel.step() < denseFrom;
  }

  /** How many steps to take between two checks, given how many dense ones that would be. */
  long stride(long dense) {
    return sparse != null && isSparse() ? sparse.period() : dense;
  }

  /** Takes up to so many steps, and at least one. The check watches the kernel's first path. */
  void advance(long steps, DivergenceCheck check) {
    if (sparse != null && isSparse()) {
      sparse.advance(Math.min(steps, denseFrom - kernel.step()), check.safeSize(kernel.step()));
    } else {
      kernel.advance(steps);
    }
  }

  /** Goes on to a step, whatever happens on the way. */
  void advanceTo(long step) {
    while (sparse != null && kernel.step() < Math.min(step, denseFrom)) {
      sparse.advance(Math.min(step, denseFrom) - kernel.step(), Double.POSITIVE_INFINITY);
    }
    kernel.advance(step - kernel.step());
  }
}
