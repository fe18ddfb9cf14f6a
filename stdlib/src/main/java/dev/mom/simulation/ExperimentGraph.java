package dev.mom.simulation;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.method.Rule;
import dev.mom.noise.Draws;
import dev.mom.noise.GradientCall;
import dev.mom.problem.Problem;
import dev.mom.simulation.sparse.SparsePlan;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * An experiment as one graph: the method's equations, with the problem and the noise in place of
 * {@code grad}, {@code prox} and the parameters.
 */
final class ExperimentGraph {
  private static final int STEPS_THAT_REPAY_DRAWING_AHEAD = 20_000;

  /** The input that holds a path's number. */
  final Node path = Node.input(Shape.NUMBER);

  final StartingScale startingScale;

  private final Experiment experiment;
  private final Draws draws;
  private final BatchNumbers batches;
  private final Budget budget;
  private final Rewriter linker = new Rewriter(this::link);
  private final Rewriter atStart = new Rewriter(this::atStepZero);
  private final Map<Sequence, Update> updates = new LinkedHashMap<>();

  /** For each condition, a sequence that holds the first step at which it failed. */
  private final Map<Sequence, StepCondition> watched = new LinkedHashMap<>();

  private final Sequence iterate;

  ExperimentGraph(Experiment experiment, Budget budget) {
    this(experiment, ruleOf(experiment, budget), budget);
  }

  /** Takes the tuning's equations, in which inputs may stand for the start and for numbers. */
  ExperimentGraph(Experiment experiment, Rule rule, Budget budget) {
    this.experiment = experiment;
    this.budget = budget;
    startingScale = new StartingScale(experiment);
    Problem problem = experiment.problem();
    if (problem.penalty().isPresent()
        && !Graphs.uses(rule.updates().stream().map(Update::next).toList(), Op.PROX)) {
      throw Refusal.ofArgument(
          "tuning",
          "this method would ignore the problem's penalty",
          "use a method that calls `prox`, such as fista");
    }
    draws = new Draws(experiment.seed(), path);
    batches = new BatchNumbers(rule, draws);
    iterate = rule.iterate().sequence();
    include(rule.updates(), rule.checks());
  }

  private static Rule ruleOf(Experiment experiment, Budget budget) {
    int dim = experiment.problem().dim();
    budget.reserve((long) dim * Double.BYTES);
    return experiment.tuning().method().rule(experiment.problem().parts(), budget);
  }

  private void include(List<Update> moreUpdates, List<StepCondition> checks) {
    moreUpdates.forEach(update -> updates.put(update.sequence(), linker.rewrite(update)));
    for (StepCondition check : checks) {
      Node holds = linker.rewrite(check.holds());
      if (!holds.isConstant(1)) {
        Sequence failedAt = new Sequence("failed at", Shape.NUMBER);
        Node never = Node.constant(Double.POSITIVE_INFINITY);
        Node earliest = Node.apply(Op.MIN, failedAt.now(), holds.select(never, Node.STEP));
        updates.put(failedAt, new Update(failedAt, never, earliest));
        watched.put(failedAt, check);
      }
    }
  }

  private Node link(Node node) {
    Problem problem = experiment.problem();
    return switch (node.op()) {
      case PARAMETER -> Node.constant(experiment.tuning().parameter(node.index()));
      case START -> Node.data(problem.start());
      case BATCH -> batches.numberOf(node);
      case GRAD -> noisyGradient(node);
      case EXACT_GRAD -> problem.gradient(pointOf(node)).filled(problem.dim());
      case OBJECTIVE ->
          node.arguments().size() == 1
              ? problem.objective(pointOf(node))
              : callOf(node).valueUnder(experiment.noise());
      case PROX ->
          problem
              .penalty()
              .map(penalty -> penalty.prox(node.argument(0), node.argument(1)))
              .orElse(node.argument(0));
      default -> node;
    };
  }

  private Node noisyGradient(Node oracle) {
    GradientCall call = callOf(oracle);
    Node gradient = call.gradientUnder(experiment.noise()).filled(call.dim());
    if (!call.updates.isEmpty() && batches.isKept(oracle.argument(1))) {
      throw Refusal.ofArgument(
          "noise",
          "a noise that remembers its past cannot repeat a batch from another step or branch",
          "give `grad` the `b[k]` of a line `b[k] = batch()` that is outside any `if`");
    }
    include(call.updates, call.checks);
    if (!call.draws.step().isConstant(0)) {
      return gradient;
    }
    // What a `[0]` line has drawn stays as it was, even if later steps read it.
    Set<Sequence> state = new HashSet<>(call.updates.stream().map(Update::sequence).toList());
    return new Rewriter(
            node ->
                node.op() == Op.PAST && state.contains(node.sequence())
                    ? first(node.sequence())
                    : node)
        .rewrite(gradient);
  }

  private GradientCall callOf(Node oracle) {
    Draws ofBatch = batches.drawsOf(oracle.argument(1));
    return new GradientCall(
        experiment.problem(), experiment.tuning(), pointOf(oracle), ofBatch, budget);
  }

  private Node pointOf(Node oracle) {
    return oracle.argument(0).filled(experiment.problem().dim());
  }

  /** A sequence's first value may call {@code grad}, whose noise reads k and other sequences. */
  private Node atStepZero(Node node) {
    return switch (node.op()) {
      case STEP -> Node.ZERO;
      case PAST -> first(node.sequence());
      default -> node;
    };
  }

  private Update updateOf(Sequence sequence) {
    return Objects.requireNonNull(updates.get(sequence), sequence.name());
  }

  Sequence iterate() {
    return iterate;
  }

  /** A sequence's value at step 0. */
  Node first(Sequence sequence) {
    return atStart.rewrite(updateOf(sequence).first());
  }

  /** The iterate at step k + 1. */
  Node next() {
    return updateOf(iterate).next();
  }

  /** The program that moves the iterate, with further sequences and outputs that observe it. */
  KernelProgram program(List<Update> observers, List<Node> outputs) {
    Set<Sequence> needed = new LinkedHashSet<>(List.of(iterate));
    needed.addAll(watched.keySet());
    List<Sequence> unread = List.copyOf(needed);
    Set<Node> walked = new HashSet<>();
    while (!unread.isEmpty()) {
      List<Node> roots = unread.stream().map(sequence -> updateOf(sequence).next()).toList();
      unread = new ArrayList<>();
      for (Node node : Graphs.inOrder(roots, walked)) {
        if (node.op() == Op.PAST && needed.add(node.sequence())) {
          unread.add(node.sequence());
        }
      }
    }
    List<Update> all = new ArrayList<>(observers);
    needed.forEach(each -> all.add(new Update(each, first(each), updateOf(each).next())));
    return new KernelProgram(List.of(path), all, outputs);
  }

  /** The plan for steps whose cost follows a batch's entries, if the experiment has one. */
  Optional<SparsePlan> sparse() {
    return SparsePlan.of(program(List.of(), List.of()), iterate);
  }

  /** Compiles one of this experiment's programs, for a block of paths that take some steps. */
  KernelPlan plan(KernelProgram program, int paths, long steps, Budget budget) {
    if (paths > 1 || steps < STEPS_THAT_REPAY_DRAWING_AHEAD) {
      return new KernelPlan(program, paths, budget);
    }
    Rewriter ahead =
        new Rewriter(node -> draws.isCostly(node) ? PrefetchedDraw.ifFaster(node, path) : node);
    return new KernelPlan(program.rewritten(ahead), 1, budget);
  }

  /** Throws the error of the condition that first failed on a path, if one did before a step. */
  void requireChecks(Kernel kernel, int lane, long before) {
    if (watched.isEmpty()) {
      return;
    }
    StepCondition failed = null;
    long earliest = before;
    for (Map.Entry<Sequence, StepCondition> entry : watched.entrySet()) {
      double step = kernel.sequence(entry.getKey(), 0).number(lane);
      if (step < earliest) {
        earliest = (long) step;
        failed = entry.getValue();
      }
    }
    if (failed != null) {
      throw failed.failure().apply(earliest);
    }
  }
}
