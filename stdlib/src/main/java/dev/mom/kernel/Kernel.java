package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Sequence;
import dev.mom.kernel.bytecode.CompiledLoop;
import dev.mom.kernel.bytecode.Stage;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A block of paths that advance step by step. One thread at a time may use it. */
public final class Kernel {
  /** Operations between two polls of the budget: about a tenth of a millisecond. */
  private static final double WORK_PER_POLL = 400_000;

  private final KernelPlan plan;
  private final TemplatePlan shared;
  private final Budget budget;
  private final int paths;
  private final double[] memory;
  private final Stage[] startStages;
  private final Stage[] stepStages;
  private final Buffer[] rings;
  private final int stepsPerPoll;
  private final int[][] startLayouts;
  private final int[][][] stepLayouts;

  /** The loops that are yet to change over to vectors, by stage. */
  private final Map<Integer, CompiledLoop> warming = new HashMap<>();

  private boolean onVectors;
  private long step;
  private int phase;
  private int stepsSincePoll;

  public Kernel(KernelPlan plan, Budget budget) {
    this.plan = plan;
    shared = plan.shared;
    this.budget = budget;
    paths = plan.paths();
    budget.reserve((long) shared.memorySize * Double.BYTES);
    memory = new double[shared.memorySize];
    startLayouts = shared.startLayouts;
    stepLayouts = shared.stepLayouts;
    plan.load(memory);
    startStages = shared.atStart.stream().map(this::stageOf).toArray(Stage[]::new);
    stepStages = shared.atStep.stream().map(this::stageOf).toArray(Stage[]::new);
    rings = shared.rings.toArray(Buffer[]::new);
    stepsPerPoll = (int) Math.max(1, Math.min(4096, WORK_PER_POLL / plan.stepCost()));
  }

  private Stage stageOf(StagePlan stage) {
    budget.poll();
    return stage.stage(plan.calls, budget);
  }

  /**
   * Takes later steps on the Vector API, which must be available. Each loop changes over once the
   * JIT has compiled it, and the numbers stay the same.
   */
  public void useVectors() {
    if (!onVectors) {
      onVectors = true;
      for (int i = 0; i < shared.repeated.size(); i++) {
        CompiledLoop loop = shared.repeated.get(i).vectorLoop();
        if (loop != null) {
          warming.put(i, loop);
        }
      }
      changeOver();
    }
  }

  private void changeOver() {
    warming.entrySet().removeIf(entry -> changeOver(entry.getKey(), entry.getValue()));
  }

  private boolean changeOver(int stage, CompiledLoop loop) {
    Stage ready = loop.onVectors(shared.repeated.get(stage).extent());
    if (ready != null) {
      (stepStages.length == 0 ? startStages : stepStages)[stage] = ready;
    }
    return ready != null;
  }

  private void countStep() {
    if (++stepsSincePoll > stepsPerPoll) {
      stepsSincePoll = 1;
      budget.poll();
      if (!warming.isEmpty()) {
        changeOver();
      }
    }
  }

  /**
   * A view of one of the program's inputs. What is written takes effect at the next start, and at
   * once in a call that each step makes with the input as an argument.
   */
  public View input(Node input) {
    return new View(plan.input(input).start());
  }

  /** Goes to step 0, and computes all that does not change from step to step. */
  public void start() {
    countStep();
    step = 0;
    phase = 0;
    for (Buffer total : shared.totals) {
      Arrays.fill(memory, total.address, total.address + (int) total.width, 0);
    }
    for (int i = 0; i < startStages.length; i++) {
      startStages[i].run(memory, startLayouts[i], 0);
    }
    for (Buffer ring : rings) {
      for (int lag = 1; lag < ring.slots; lag++) {
        int older = ring.start().lagged(lag).address(0);
        System.arraycopy(memory, ring.address, memory, older, (int) ring.width);
      }
    }
  }

  /** Takes some steps, and polls the budget on the way. */
  public void advance(long steps) {
    Stage[] stages = stepStages;
    int stepAddress = shared.stepNumber.address;
    for (long left = steps; left > 0; left--) {
      countStep();
      int[][] layouts = stepLayouts[phase];
      memory[stepAddress] = (double) step;
      for (int i = 0; i < stages.length; i++) {
        stages[i].run(memory, layouts[i], 0);
      }
      step++;
      phase = phase + 1 == stepLayouts.length ? 0 : phase + 1;
    }
  }

  /** How many steps have been taken since the start. */
  public long step() {
    return step;
  }

  /** Sets that count, for a caller who has taken steps elsewhere and written their sequences. */
  public void setStep(long step) {
    this.step = step;
  }

  /** A view of one of the program's outputs, by its position. */
  public View output(int position) {
    return new View(shared.outputs.get(position).start());
  }

  /** One of the program's totals, by its position, over a path's steps since the start. */
  public double total(int position, int path) {
    Buffer partialSums = shared.totals.get(position);
    double total = 0;
    for (int i = path; i < partialSums.width; i += paths) {
      total += memory[partialSums.address + i];
    }
    return total;
  }

  /** A view of a sequence at the present step (lag 0) or the one before (lag 1). */
  public View sequence(Sequence sequence, int lag) {
    return new View(plan.ring(sequence).start().lagged(lag));
  }

  /** Reads a value as the kernel moves on. */
  public final class View {
    private final int size;
    private final int[] addresses = new int[shared.stepLayouts.length];

    private View(Buffer.Place place) {
      size = (int) (place.buffer().width / paths);
      Arrays.setAll(addresses, place::address);
    }

    /** A number's value on one path. */
    public double number(int path) {
      return memory[addresses[phase] + path];
    }

    /** A fresh copy of a vector's entries on one path. */
    public double[] vector(int path) {
      double[] entries = new double[size];
      read(path, entries, 0);
      return entries;
    }

    /** Copies the entries on one path into an array. */
    public void read(int path, double[] entries, int at) {
      int address = addresses[phase] + path;
      if (paths == 1) {
        System.arraycopy(memory, address, entries, at, size);
        return;
      }
      for (int i = 0; i < size; i++) {
        entries[at + i] = memory[address + i * paths];
      }
    }

    /** Sets the entries on one path from the beginning of an array. */
    public void write(int path, double... entries) {
      int address = addresses[phase] + path;
      if (paths == 1) {
        System.arraycopy(entries, 0, memory, address, size);
        return;
      }
      for (int i = 0; i < size; i++) {
        memory[address + i * paths] = entries[i];
      }
    }

    /** The largest absolute value of the entries on one path, or NaN if one of them is. */
    public double magnitude(int path) {
      // Without their signs, doubles are ordered as their bits are, with NaN on top.
      long largest = 0;
      int address = addresses[phase] + path;
      for (int i = 0; i < size; i++) {
        long bits = Double.doubleToRawLongBits(memory[address + i * paths]) & Long.MAX_VALUE;
        largest = Math.max(largest, bits);
      }
      return Double.longBitsToDouble(largest);
    }
  }
}
