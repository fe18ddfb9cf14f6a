package dev.mom.simulation;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Shape;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.method.Rule;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.sparse.SparsePlan;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The compiled steps of several tunings that differ only in numbers. Those numbers and the start
 * are inputs, so each lane of a kernel can hold another tuning.
 */
final class SharedKernel {
  final ExperimentGraph graph;
  final KernelProgram.Traits traits;

  final Optional<SparsePlan> sparse;

  /** Whether the method draws random numbers of its own. */
  final boolean draws;

  private final TuningNumbers example;
  private final Node start;

  /** The input for each number that varies, by its position among a tuning's numbers. */
  private final Map<Integer, Node> inputs = new LinkedHashMap<>();

  private final KernelProgram program;
  private final Map<Integer, KernelPlan> plans = new HashMap<>();

  /** Compiles tunings of one structure. */
  SharedKernel(
      List<TuningNumbers> tunings, Problem problem, Noise noise, long seed, Budget budget) {
    example = tunings.get(0);
    start = Node.input(problem.dim());
    Map<Node, Node> opened = new HashMap<>();
    for (int i = 0; i < example.count(); i++) {
      if (varies(i, tunings)) {
        inputs.put(i, Node.input(Shape.NUMBER));
        opened.put(example.structure().numbers().get(i), inputs.get(i));
      }
    }
    Rewriter opener =
        new Rewriter(node -> node.op() == Op.START ? start : opened.getOrDefault(node, node));
    Rule rule =
        new Rule(
            example.rule().updates().stream().map(opener::rewrite).toList(),
            example.rule().checks().stream().map(opener::rewrite).toList());
    List<Node> moves = rule.updates().stream().map(update -> update.next()).toList();
    draws = Graphs.uses(moves, Op.NORMAL) || Graphs.uses(moves, Op.UNIFORM);
    graph =
        new ExperimentGraph(new Experiment(problem, example.tuning(), noise, seed), rule, budget);
    List<Node> all = new ArrayList<>(List.of(graph.path, start));
    all.addAll(inputs.values());
    program = DivergenceCheck.watching(graph.program(List.of(), List.of()), graph).withInputs(all);
    traits = program.traits();
    sparse = graph.sparse();
  }

  private boolean varies(int position, List<TuningNumbers> tunings) {
    double number = example.number(position);
    return tunings.stream().anyMatch(it -> Double.compare(it.number(position), number) != 0);
  }

  /** Whether these tunings, which have this kernel's structure, differ only in its inputs. */
  boolean serves(List<TuningNumbers> tunings) {
    for (int i = 0; i < example.count(); i++) {
      if (!inputs.containsKey(i) && varies(i, tunings)) {
        return false;
      }
    }
    return true;
  }

  KernelPlan plan(int lanes, Budget budget) {
    return plans.computeIfAbsent(lanes, unused -> new KernelPlan(program, lanes, budget));
  }

  /** Gives a lane its tuning and its path, from the kernel's next start on. */
  void load(Kernel kernel, int lane, TuningNumbers tuning, TrialRuns.Path path) {
    kernel.input(graph.path).write(lane, (double) path.number());
    kernel.input(start).write(lane, path.start());
    inputs.forEach((position, input) -> kernel.input(input).write(lane, tuning.number(position)));
  }
}
