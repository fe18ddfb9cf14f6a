package dev.mom.simulation;

import dev.mom.analysis.Divergence;
import dev.mom.graph.Node;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelProgram;
import dev.mom.work.Budget;
import java.util.List;

/** Decides when a path has diverged, from the size of its iterates. */
final class DivergenceCheck {
  private final ExperimentGraph dynamics;
  private final Kernel.View iterate;
  private final int path;
  private double scale = 1;

  /** Watches one of a kernel's paths. */
  DivergenceCheck(ExperimentGraph dynamics, Kernel.View iterate, int path) {
    this.dynamics = dynamics;
    this.iterate = iterate;
    this.path = path;
  }

  /** Whether the iterate is not finite, or is far from the first ones and not on its way down. */
  boolean hasDiverged(long step, Budget budget) {
    double magnitude = iterate.magnitude(path);
    if (step <= Divergence.STEPS_THAT_SET_THE_SCALE) {
      scale = Math.max(step == 0 ? 1 : scale, magnitude);
    }
    double growth = Divergence.allowedGrowth(step);
    return !Double.isFinite(magnitude)
        || (magnitude > growth * scale
            && magnitude > growth * dynamics.startingScale.naturalStep(budget)
            && !dynamics.startingScale.descendsTo(iterate.vector(path), budget));
  }

  /** From this step on, an iterate whose entries are at most this large has not diverged. */
  double safeSize(long step) {
    return Math.min(Double.MAX_VALUE, Divergence.allowedGrowth(step) * scale);
  }

  /**
   * The program with the total of |x|^2 over its steps, which shows whether x may have gone far and
   * come back between two checks.
   */
  static KernelProgram watching(KernelProgram program, ExperimentGraph dynamics) {
    Node x = dynamics.iterate().now();
    return program.withTotals(List.of(x.dot(x)));
  }

  /** Whether an iterate after this step may have been far. The kernel must be {@link #watching}. */
  boolean mayHaveDivergedSince(long step, Kernel kernel) {
    return Math.sqrt(kernel.total(0, path)) > Divergence.allowedGrowth(step) * scale;
  }

  /** How many steps to take before the next check, given the usual number. */
  static long stepsToNextCheck(long step, long usual) {
    return step < Divergence.STEPS_THAT_SET_THE_SCALE ? 1 : usual;
  }
}
