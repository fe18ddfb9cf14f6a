package dev.mom.kernel;

import dev.mom.graph.Node;
import dev.mom.graph.Rewriter;
import dev.mom.work.Budget;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stages and the layout of memory for a {@link ProgramTemplate}. Recently used plans are kept,
 * as planning takes longer than a short run. They hold no data and no operator of a script.
 */
final class TemplatePlan {
  /** The sum of the kept plans' sizes. That is some hundred plans, in a few megabytes. */
  private static final int MOST_KEPT = 20_000;

  private static final Map<LongBuffer, TemplatePlan> KEPT = new LinkedHashMap<>(16, 0.75f, true);
  private static int keptSize;

  final List<StagePlan> atStart = new ArrayList<>();
  final List<StagePlan> atStep = new ArrayList<>();

  /** The stages that run again and again: those of a step or, in a plain function, of the start. */
  final List<StagePlan> repeated;

  /** By phase and stage. */
  final int[][][] stepLayouts;

  final int[][] startLayouts;
  final int memorySize;
  final double stepCost;
  final Buffer stepNumber;

  /** By the constants and parameters that they hold. */
  final Map<Node, Buffer> constants;

  // In the order of the program's own lists.
  final List<Buffer> inputs;
  final List<Buffer> rings;
  final List<Buffer> outputs;
  final List<Buffer> totals;

  /** Grows as the memory that the plan and its key take. One operation counts about one. */
  private final int size;

  static TemplatePlan of(ProgramTemplate template, Budget budget) {
    TemplatePlan plan = kept(template.key);
    if (plan == null) {
      plan = new TemplatePlan(template, budget);
      keep(template.key, plan);
    }
    return plan;
  }

  private static synchronized @Nullable TemplatePlan kept(LongBuffer key) {
    return KEPT.get(key);
  }

  private static synchronized void keep(LongBuffer key, TemplatePlan plan) {
    if (plan.size <= MOST_KEPT && KEPT.putIfAbsent(key, plan) == null) {
      keptSize += plan.size;
      for (Iterator<TemplatePlan> oldest = KEPT.values().iterator(); keptSize > MOST_KEPT; ) {
        keptSize -= oldest.next().size;
        oldest.remove();
      }
    }
  }

  private TemplatePlan(ProgramTemplate template, Budget budget) {
    KernelProgram program = expanded(template);
    budget.poll();
    Lowering lowered = new Lowering(program, template.paths);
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
    stepNumber = lowered.stepNumber;
    constants = lowered.constants;
    inputs = program.inputs().stream().map(lowered.inputs::get).toList();
    rings = program.updates().stream().map(update -> lowered.ring(update.sequence())).toList();
    outputs = lowered.outputs;
    totals = lowered.totals;
    BufferAllocator layout = new BufferAllocator();
    layout.keep(stepNumber);
    constants.values().forEach(layout::keep);
    List.of(inputs, rings, outputs, totals).forEach(buffers -> buffers.forEach(layout::keep));
    layout.place(stages);
    memorySize = layout.size();
    startLayouts = layouts(atStart, 0);
    stepLayouts = new int[lowered.phases][][];
    for (int phase = 0; phase < lowered.phases; phase++) {
      stepLayouts[phase] = layouts(atStep, phase);
    }
    // A stage's layout in one phase takes about a quarter of what an operation does.
    size = template.nodeCount() + lowered.tasks.size() + lowered.phases * atStep.size() / 4;
  }

  /** The passes from graph to graph. */
  private static KernelProgram expanded(ProgramTemplate template) {
    KernelProgram program =
        Branches.gated(template.asProgram()).rewritten(new Rewriter(Expansions::inBasicOperations));
    if (template.unrolls) {
      program = program.rewritten(new Rewriter(Expansions::unrolled));
    }
    program = program.rewritten(new Rewriter(Expansions::withoutDoubling));
    program = program.rewritten(new Rewriter(node -> Expansions.forLanes(node, template.paths)));
    program = program.rewritten(Rewriter.merging());
    return template.paths == 1 ? Stencils.fused(program) : program;
  }

  private static int[][] layouts(List<StagePlan> stages, int phase) {
    return stages.stream().map(stage -> stage.layout(phase)).toArray(int[][]::new);
  }
}
