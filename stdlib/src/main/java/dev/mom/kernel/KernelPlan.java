package dev.mom.kernel;

import dev.mom.graph.Rewriter;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;

/** A program compiled for a block of paths. It is immutable: each thread runs its own kernel. */
public final class KernelPlan {
  /**
   * With several paths, vectors up to this length are split into single numbers. That folds
   * constants and so changes the rounding, which is why the limit does not depend on the number of
   * paths.
   */
  private static final int LONGEST_UNROLLED_IN_LANES = 2;

  final Lowering lowered;
  final List<StagePlan> atStart = new ArrayList<>();
  final List<StagePlan> atStep = new ArrayList<>();

  /** The stages that run again and again: those of a step or, in a plain function, of the start. */
  final List<StagePlan> repeated;

  /** By phase and stage. */
  final int[][][] stepLayouts;

  final int[][] startLayouts;
  final int memorySize;
  private final double stepCost;

  /**
   * Compiles a program.
   *
   * @param paths how many paths advance together: 1, or a power of two from 8 up
   */
  public KernelPlan(KernelProgram program, int paths, Budget budget) {
    KernelProgram basic =
        Branches.gated(program).rewritten(new Rewriter(Expansions::inBasicOperations));
    if (paths == 1 || program.traits().longestVector() <= LONGEST_UNROLLED_IN_LANES) {
      basic = basic.rewritten(new Rewriter(Expansions::unrolled));
    }
    basic = basic.rewritten(new Rewriter(node -> Expansions.forLanes(node, paths)));
    budget.poll();
    lowered = new Lowering(basic.rewritten(Rewriter.merging()), paths);
    budget.poll();
    List<StagePlan> stages = new ArrayList<>();
    for (List<KernelTask> group : LoopFusion.groups(lowered.tasks)) {
      budget.poll();
      StagePlan stage = new StagePlan(group, lowered.period());
      stages.add(stage);
      (stage.everyStep() ? atStep : atStart).add(stage);
    }
    repeated = atStep.isEmpty() ? atStart : atStep;
    stepCost = 1 + repeated.stream().mapToDouble(StagePlan::cost).sum();
    BufferAllocator layout = new BufferAllocator();
    layout.keep(lowered.stepNumber);
    lowered.constants.values().forEach(layout::keep);
    lowered.inputs.values().forEach(layout::keep);
    lowered.rings.values().forEach(layout::keep);
    lowered.outputs.forEach(layout::keep);
    layout.place(stages);
    memorySize = layout.size();
    startLayouts = layouts(atStart, 0);
    stepLayouts = new int[lowered.phases][][];
    for (int phase = 0; phase < lowered.phases; phase++) {
      stepLayouts[phase] = layouts(atStep, phase);
    }
  }

  private int[][] layouts(List<StagePlan> stages, int phase) {
    return stages.stream().map(stage -> stage.layout(phase)).toArray(int[][]::new);
  }

  public int paths() {
    return lowered.paths;
  }

  /** About how many arithmetic operations one step of the whole block, or one call, takes. */
  public double stepCost() {
    return stepCost;
  }
}
