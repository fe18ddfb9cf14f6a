package dev.mom.simulation;

import dev.mom.kernel.Kernel;
import dev.mom.simulation.TrialScore.Status;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs of several tunings that advance together, one in each lane of a kernel. */
final class TrialBlock {
  /** A block whose runs have all diverged wastes at most this many steps. */
  private static final int STEPS_BETWEEN_CHECKS = 128;

  /** One tuning on one path, and what has become of it. */
  static final class Lane {
    final TuningNumbers tuning;
    final TrialRuns.Path path;
    final List<Double> progress = new ArrayList<>();
    @Nullable Status status;
    long steps;
    double value = Double.POSITIVE_INFINITY;
    double[] x = {};
    Optional<RuntimeException> failure = Optional.empty();

    Lane(TuningNumbers tuning, TrialRuns.Path path) {
      this.tuning = tuning;
      this.path = path;
    }
  }

  private final SharedKernel shared;
  private final List<Lane> lanes;
  private final Kernel kernel;
  private final Stepper stepper;
  private final Kernel.View iterate;
  private final List<DivergenceCheck> divergence = new ArrayList<>();
  private final Budget budget;
  private long stride;

  /** Takes a kernel of {@code width} lanes. Those beyond the runs repeat the last one. */
  TrialBlock(SharedKernel shared, Kernel kernel, int width, List<Lane> lanes, Budget budget) {
    this.shared = shared;
    this.kernel = kernel;
    this.lanes = lanes;
    this.budget = budget;
    stepper = new Stepper(kernel, width == 1 ? shared.sparse : Optional.empty(), budget);
    iterate = kernel.sequence(shared.graph.iterate(), 0);
    for (int i = 0; i < width; i++) {
      Lane lane = lanes.get(Math.min(i, lanes.size() - 1));
      shared.load(kernel, i, lane.tuning, lane.path);
      divergence.add(new DivergenceCheck(shared.graph, iterate, i));
    }
    // A host's function may answer differently a second time, so such runs are made only once.
    stride = shared.traits.foreign() ? 1 : STEPS_BETWEEN_CHECKS;
    kernel.start();
    check();
  }

  /** Goes on to a step. Returns whether any run is still going there. */
  boolean advanceTo(long step) {
    while (kernel.step() < step && isAlive()) {
      long from = kernel.step();
      long steps = DivergenceCheck.stepsToNextCheck(from, stepper.stride(stride));
      stepper.advance(Math.min(steps, step - from), divergence.get(0));
      check();
      if (stride > 1 && mayHaveDivergedSince(from)) {
        // A schedule may have brought x back, so start again and look at every step.
        stride = 1;
        kernel.start();
        check();
      }
    }
    return isAlive();
  }

  private boolean mayHaveDivergedSince(long step) {
    return IntStream.range(0, lanes.size())
        .anyMatch(
            i ->
                lanes.get(i).status == null
                    && divergence.get(i).mayHaveDivergedSince(step, kernel));
  }

  private boolean isAlive() {
    return lanes.stream().anyMatch(lane -> lane.status == null);
  }

  private void check() {
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      if (lane.status != null) {
        continue;
      }
      lane.steps = kernel.step();
      try {
        shared.graph.requireChecks(kernel, i, lane.steps);
      } catch (RuntimeException failure) {
        lane.status = Status.FAILED;
        lane.failure = Optional.of(failure);
        continue;
      }
      if (divergence.get(i).hasDiverged(lane.steps, budget)) {
        lane.status = Status.DIVERGED;
      }
    }
  }

  /**
   * Measures the runs that are still going, and stops those above a limit.
   *
   * @param measure a kernel of as many lanes, which computes a number from the input {@code point}
   */
  void measure(Kernel measure, Kernel.View point, double limit) {
    for (int i = 0; i < lanes.size(); i++) {
      if (lanes.get(i).status == null) {
        lanes.get(i).x = iterate.vector(i);
      }
      // A host's function is never shown a point that has diverged.
      point.write(i, lanes.get(i).status == null ? lanes.get(i).x : lanes.get(i).path.start());
    }
    measure.start();
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      if (lane.status == null) {
        lane.value = measure.output(0).number(i);
        lane.progress.add(lane.value);
        if (!Double.isFinite(lane.value)) {
          lane.status = Status.DIVERGED;
        } else if (lane.value > limit) {
          lane.status = Status.STOPPED;
        }
      }
    }
  }
}
