package dev.mom.simulation.sparse;

import dev.mom.graph.Node;
import dev.mom.graph.SparseGradient;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.simulation.sparse.SparsePlan.Batch;
import dev.mom.work.Budget;
import dev.mom.work.Simd;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the steps of a dense kernel of one path, and leaves it as if it had taken them itself. One
 * thread at a time may use it.
 */
public final class SparseKernel {
  /** Between two passes over all of x, the steps name this many times as many entries. */
  private static final int ENTRIES_PER_PASS = 16;

  /** This limits the memory for the idle steps' products to a few megabytes. */
  private static final int LONGEST_PERIOD = 1 << 18;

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

  /** By the binary logarithm of their number of slots, since batches differ in their entries. */
  private final @Nullable Working[] working = new Working[Integer.SIZE];

  private final Simd.Meter meter = new Simd.Meter();
  private final double stepCost;

  /** Takes a kernel of the plan's program, which may have further sequences. Those stand still. */
  public SparseKernel(SparsePlan plan, Kernel dense, Budget budget) {
    this.plan = plan;
    this.dense = dense;
    this.budget = budget;
    int count = plan.states.size();
    stepCost = plan.stepCost();
    period = (int) Math.min(LONGEST_PERIOD, ENTRIES_PER_PASS * (plan.dim / plan.entries()));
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
   * larger than {@code far} in size.
   */
  public void advance(long steps, double far) {
    if (dense.step() == 0) {
      dense.advance(1);
      load();
      return;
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
    int entries = plan.exceptions.length;
    for (int i = 0; i < rowsAt.length; i++) {
      Batch batch = plan.batches.get(i);
      for (int at = rowsAt[i], end = at + batch.rows().size(); at < end; at++) {
        entries = Math.addExact(entries, batch.gradient().count((int) shared[at]));
      }
    }
    Working fitting = workingFor(entries);
    if (meter.pays(stepCost)) {
      common.useVectors();
      fitting.kernel.useVectors();
    }
    fitting.step();
  }

  private Working workingFor(int entries) {
    // Fewer slots than this would save next to nothing.
    int least = 32;
    int logarithm = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(entries, least) - 1);
    Working known = working[logarithm];
    if (known == null) {
      known = new Working(1 << logarithm);
      working[logarithm] = known;
    }
    return known;
  }

  /** A kernel of the {@link WorkingProgram} with some number of slots. */
  private final class Working {
    final Kernel kernel;
    private final Kernel.View sharedView;
    private final List<Kernel.View> slotViews;
    private final List<Kernel.View> stateViews;
    private final int[] entries;
    private final double[] slots;
    private final double[][] next;

    Working(int capacity) {
      WorkingProgram program = plan.working(capacity, budget);
      kernel = new Kernel(program.compiled, budget);
      kernel.start();
      sharedView = kernel.sequence(program.shared, 0);
      slotViews = program.slots.stream().map(it -> kernel.sequence(it, 0)).toList();
      stateViews = program.states.stream().map(it -> it.in(kernel)).toList();
      states.makeRoom(capacity);
      budget.reserve((all.length + 2L) * capacity * Double.BYTES);
      entries = new int[capacity];
      slots = new double[capacity];
      next = new double[all.length][capacity];
    }

    void step() {
      sharedView.write(0, shared);
      states.takeOut(plan.exceptions, plan.exceptions.length, slots);
      for (int i = 0; i < rowsAt.length; i++) {
        states.takeOut(entries, list(plan.batches.get(i), rowsAt[i]), slots);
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

    /** Lists the entries that a batch names, and returns their number. */
    private int list(Batch batch, int first) {
      SparseGradient gradient = batch.gradient();
      int length = 0;
      for (int at = first, end = first + batch.rows().size(); at < end; at++) {
        gradient.list((int) shared[at], entries, length);
        length += gradient.count((int) shared[at]);
      }
      return length;
    }
  }
}
