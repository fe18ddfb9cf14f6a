package dev.mom.simulation.sparse;

import dev.mom.graph.Node;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.work.Budget;
import dev.mom.work.Simd;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Takes the steps of a dense kernel of one path, and leaves it as if it had taken them itself. One
 * thread at a time may use it.
 */
public final class SparseKernel {
  /** Between two passes over all of x, the steps name this many times as many entries. */
  private static final int ENTRIES_PER_PASS = 16;

  /** The idle steps' products hold at most so many numbers, which is 8 MB. */
  private static final int MOST_COEFFICIENTS = 1 << 20;

  /** Fewer slots than this would save next to nothing. */
  private static final int FEWEST_SLOTS = 32;

  private final SparsePlan plan;
  private final Kernel dense;
  private final Budget budget;
  private final int period;
  private final LazyStates states;
  private final Kernel common;
  private final Kernel.View matrixView;
  private final Kernel.View sharedView;
  private final double[] matrix;
  private final double[] shared;

  /** Where each batch's rows start among the shared values. */
  private final int[] rowsAt;

  /** All entries, by state, on their way to or from the dense kernel. */
  private final double[][] all;

  /** By their number of slots, since batches differ in their entries. */
  private final Map<Integer, Working> working = new HashMap<>();

  private final Simd.Meter meter = new Simd.Meter();
  private final double stepCost;

  /** Takes a kernel of the plan's program, which may have further sequences. Those stand still. */
  public SparseKernel(SparsePlan plan, Kernel dense, Budget budget) {
    this.plan = plan;
    this.dense = dense;
    this.budget = budget;
    int count = plan.states.size();
    stepCost = plan.stepCost();
    int longest = MOST_COEFFICIENTS / (count * count);
    period = (int) Math.min(longest, ENTRIES_PER_PASS * (plan.dim / plan.entries()));
    states = new LazyStates(plan.dim, count, period, budget);
    budget.reserve((long) count * plan.dim * Double.BYTES);
    all = new double[count][plan.dim];
    common = new Kernel(new KernelPlan(plan.common, 1, budget), budget);
    matrixView = common.output(0);
    sharedView = common.output(1);
    matrix = new double[count * count];
    shared = new double[plan.common.outputs().get(1).size()];
    rowsAt =
        plan.batches.stream()
            .mapToInt(batch -> Objects.requireNonNull(plan.shared.get(batch.rows())))
            .toArray();
  }

  /** So many steps repay the pass over all of x with which {@link #advance} ends. */
  public int period() {
    return period;
  }

  /**
   * Takes up to so many steps. It stops early after one that may have left an entry of x NaN, or
   * larger than {@code far} in size. The dense kernel may take steps of its own in between, but
   * step 0 must be taken here.
   */
  public void advance(long steps, double far) {
    if (dense.step() == 0) {
      dense.advance(1);
      common.setStep(0);
      return;
    }
    if (dense.step() != common.step()) {
      load();
    }
    for (long left = steps; left > 0; left--) {
      if (states.isDue()) {
        states.read(all);
        states.write(all);
      }
      step();
      if (!(states.bound() <= far)) {
        break;
      }
    }
    states.read(all);
    for (int i = 0; i < all.length; i++) {
      plan.states.get(i).in(dense).write(0, all[i]);
    }
    copyCommon(common, dense);
  }

  private void load() {
    for (Node input : plan.common.inputs()) {
      common.input(input).write(0, dense.input(input).vector(0));
    }
    common.start();
    copyCommon(dense, common);
    for (int i = 0; i < all.length; i++) {
      plan.states.get(i).in(dense).read(0, all[i], 0);
    }
    states.write(all);
  }

  private void copyCommon(Kernel from, Kernel to) {
    plan.commonStates.forEach(state -> state.in(to).write(0, state.in(from).vector(0)));
    to.setStep(from.step());
  }

  private void step() {
    common.advance(1);
    matrixView.read(0, matrix, 0);
    sharedView.read(0, shared, 0);
    long entries = plan.exceptions.length;
    for (int i = 0; i < rowsAt.length; i++) {
      entries += plan.batches.get(i).count(shared, rowsAt[i]);
    }
    Working fitting = working.computeIfAbsent(capacityFor(entries), Working::new);
    if (meter.pays(stepCost)) {
      common.useVectors();
      fitting.kernel.useVectors();
    }
    fitting.step();
  }

  /** Rounds up by at most a half, so that a few kernels serve batches of all sizes. */
  private static int capacityFor(long entries) {
    long unit = Math.max(FEWEST_SLOTS, Long.highestOneBit(entries) / 2);
    return Math.toIntExact(Math.max(1, (entries + unit - 1) / unit) * unit);
  }

  /** A kernel of the {@link WorkingProgram} with some number of slots. */
  private final class Working {
    final Kernel kernel;
    private final Kernel.View sharedView;
    private final List<Kernel.View> valueViews;
    private final List<Kernel.View> slotViews;
    private final List<Kernel.View> stateViews;
    private final double[] values;
    private final int[] entries;
    private final double[] slots;
    private final double[][] next;

    Working(int capacity) {
      WorkingProgram program = plan.working(capacity, budget);
      kernel = new Kernel(program.compiled, budget);
      kernel.start();
      sharedView = kernel.sequence(program.shared, 0);
      valueViews = program.values.stream().map(kernel::input).toList();
      slotViews = program.slots.stream().map(kernel::input).toList();
      stateViews = program.states.stream().map(it -> it.in(kernel)).toList();
      states.makeRoom(capacity);
      budget.reserve((all.length + 3L) * capacity * Double.BYTES);
      values = new double[capacity];
      entries = new int[capacity];
      slots = new double[capacity];
      next = new double[all.length][capacity];
    }

    void step() {
      sharedView.write(0, shared);
      states.takeOut(plan.exceptions, plan.exceptions.length, slots);
      for (int i = 0; i < rowsAt.length; i++) {
        int length = plan.batches.get(i).list(shared, rowsAt[i], values, entries);
        states.takeOut(entries, length, slots);
        valueViews.get(i).write(0, values);
        slotViews.get(i).write(0, slots);
      }
      double[][] present = states.upToDate();
      for (int i = 0; i < next.length; i++) {
        stateViews.get(i).write(0, present[i]);
      }
      kernel.advance(1);
      for (int i = 0; i < next.length; i++) {
        stateViews.get(i).read(0, next[i], 0);
      }
      states.putBack(next, matrix);
    }
  }
}
