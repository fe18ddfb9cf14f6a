package dev.mom.codegen;

import dev.mom.analysis.StabilityEdge;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Update;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The largest curvature that a tuning's optimizer survives, and the preconditioner it refers to.
 */
public final class OptimizerStability {
  /** By this step, a flag such as "the buffer is filled" has its final value. */
  private static final int SETTLED_STEP = 8;

  /** Coefficients are doubles, so two ways to one polynomial agree to about this share. */
  private static final double AGREEMENT = 1e-9;

  /**
   * A diagonal preconditioner P. The edge bounds the eigenvalues of (Hessian + ridge) / P.
   *
   * @param source a module whose {@code Optimizer}, given a copy of the state, sets each weight to
   *     its gradient over P
   * @param ridge the weight decay that passes through P with the gradient
   */
  public record Preconditioner(String source, double ridge) {}

  private final Tuning tuning;
  private final OptimizerGraph graph;
  private final double[] parameters;
  private final Budget budget;

  /**
   * Reads a tuning's equations.
   *
   * @param group values that replace the tuning's, under the keys of a parameter group
   */
  public OptimizerStability(Tuning tuning, Map<String, double[]> group, Budget budget) {
    this.tuning = tuning;
    this.budget = budget;
    graph = OptimizerSource.torchGraph(tuning, budget);
    Hyperparameters named = new Hyperparameters(tuning, index -> true, true, new PythonNames());
    parameters =
        IntStream.rangeClosed(0, tuning.method().parameters().size())
            .mapToDouble(named::value)
            .toArray();
    Map<String, List<Integer>> keys = new LinkedHashMap<>();
    named.keywords().forEach(keyword -> keys.put(keyword.key(), keyword.indices()));
    group.forEach(
        (key, given) -> {
          List<Integer> indices = keys.get(key);
          if (indices == null) {
            throw Refusal.ofArgument(
                "group",
                "a group has no `" + key + "`",
                "it has " + String.join(", ", keys.keySet()));
          } else if (given.length != indices.size()) {
            throw Refusal.ofArgument(
                "group", "`" + key + "` must have as many numbers as it has in the tuning");
          }
          for (int i = 0; i < given.length; i++) {
            parameters[indices.get(i)] = given[i];
          }
        });
  }

  /** The edge with the numbers of one step, which a tuning that never changes may leave out. */
  public double edge(OptionalLong step) {
    if (alternates()) {
      throw FrozenStep.noEdge("it takes another kind of step at fixed intervals");
    }
    OptimizerGraph steady = withoutBiasCorrection();
    StepNumbers numbers = new StepNumbers(steady, parameters, SETTLED_STEP, budget);
    FrozenStep frozen = new FrozenStep(steady, numbers);
    if (!isSettled(steady, numbers, frozen)) {
      long k =
          step.orElseThrow(
              () ->
                  Refusal.ofArgument(
                      "tuning", "this tuning's edge changes from step to step", "give a `step`"));
      frozen = new FrozenStep(steady, new StepNumbers(steady, parameters, k, budget));
    }
    FrozenStep chosen = frozen;
    if (!Double.isFinite(chosen.characteristic(0, 1).size())) {
      throw FrozenStep.noEdge("its coefficients are not finite");
    }
    double ridge = ridge(chosen);
    return StabilityEdge.of(curvature -> chosen.characteristic(curvature - ridge, 1), budget);
  }

  /** The preconditioner that the optimizer holds after some steps, if the next step has one. */
  public Optional<Preconditioner> preconditioner(long steps) {
    if (frozenAt(steps).inversePreconditioner().isEmpty()) {
      return Optional.empty();
    }
    FrozenStep last = frozenAt(Math.max(steps - 1, 0));
    Node inverse =
        last.inversePreconditioner()
            .orElseThrow(() -> FrozenStep.noEdge("its preconditioner starts only with this step"));
    // All the state is listed, so that each part has the key that it has in the optimizer.
    List<Update> state =
        graph.state().stream()
            .map(update -> new Update(update.sequence(), Node.ZERO, update.sequence().now()))
            .toList();
    Node scaled = inverse.times(OptimizerGraph.GRADIENT);
    OptimizerGraph scaling = new OptimizerGraph(state, scaled, OptimizerGraph.WEIGHTS, List.of());
    String title = "The preconditioner of " + tuning.method().name();
    return Optional.of(new Preconditioner(TorchFile.write(tuning, scaling, title), ridge(last)));
  }

  /** Whether a test such as {@code k % 5 == 0} chooses a vector. No one step stands for those. */
  private boolean alternates() {
    List<Node> next =
        tuning.method().ruleForAnyDimension().stream()
            .flatMap(rule -> rule.updates().stream())
            .map(Update::next)
            .toList();
    return Graphs.inOrder(next).stream()
        .filter(node -> node.op() == Op.SELECT && node.shape().isOpen())
        .flatMap(choice -> choice.argument(0).arguments().stream())
        .anyMatch(side -> side.op() == Op.MODULO && Graphs.uses(List.of(side), Op.STEP));
  }

  private FrozenStep frozenAt(long step) {
    return new FrozenStep(graph, new StepNumbers(graph, parameters, step, budget));
  }

  /** Whether every number outside the preconditioner has stopped changing. */
  private static boolean isSettled(OptimizerGraph graph, StepNumbers numbers, FrozenStep frozen) {
    return Graphs.inOrder(graph.roots()).stream()
        .filter(node -> node.op() != Op.BATCH)
        .filter(node -> !numbers.isKnown(node) && !frozen.isInPreconditioner(node))
        .flatMap(node -> node.arguments().stream())
        .filter(numbers::isKnown)
        .allMatch(numbers::isSettled);
  }

  /**
   * The graph with 1 in place of each divisor 1 - beta^k, where beta is the decay of a running mean
   * of gradients. That divisor only makes up for the terms that the mean does not have yet.
   */
  private OptimizerGraph withoutBiasCorrection() {
    Set<Node> ofMeans = new HashSet<>();
    for (Update update : graph.state()) {
      List<Node> parts = Graphs.inOrder(List.of(update.next()));
      if (!update.next().isScalar() && parts.stream().allMatch(OptimizerStability::isLinear)) {
        ofMeans.addAll(parts);
      }
    }
    Rewriter rewriter =
        new Rewriter(
            node ->
                node.op() == Op.DIVIDE && isBiasCorrection(node.argument(1), ofMeans)
                    ? node.argument(0)
                    : node);
    return new OptimizerGraph(
        graph.state().stream().map(rewriter::rewrite).toList(),
        rewriter.rewrite(graph.result()),
        graph.iterate(),
        List.of());
  }

  private static boolean isLinear(Node node) {
    long vectors = node.arguments().stream().filter(argument -> !argument.isScalar()).count();
    return vectors == 0
        || node.op() == Op.ADD
        || node.op() == Op.SUBTRACT
        || node.op() == Op.NEGATE
        || (node.op() == Op.MULTIPLY && vectors == 1);
  }

  private static boolean isBiasCorrection(Node divisor, Set<Node> ofMeans) {
    if (divisor.op() != Op.SUBTRACT || !divisor.argument(0).isConstant(1)) {
      return false;
    }
    Node power = divisor.argument(1);
    if (power.op() != Op.POWER || !Graphs.uses(List.of(power.argument(1)), Op.STEP)) {
      return false;
    }
    Node decay = power.argument(0);
    if (decay.op() != Op.CONSTANT) {
      return ofMeans.contains(decay);
    }
    // A mean with a fixed decay may hold only the new term's weight, as in m + 0.1 * (g - m).
    return ofMeans.stream()
        .anyMatch(node -> node.isConstant(decay.number()) || node.isConstant(1 - decay.number()));
  }

  /** The r for which a preconditioned step depends only on (curvature + r) / P. */
  private static double ridge(FrozenStep step) {
    if (step.inversePreconditioner().isEmpty()) {
      return 0;
    }
    Polynomial flat = step.characteristic(0, 1);
    Polynomial slope = step.characteristic(1, 1).minus(flat);
    if (slope.size() == 0) {
      return 0;
    }
    double ridge = flat.minus(step.characteristic(0, 0)).size() / slope.size();
    double curvature = 1 / slope.size();
    Polynomial halved = step.characteristic(curvature, 0.5);
    Polynomial expected = step.characteristic((curvature + ridge) / 2 - ridge, 1);
    if (!(halved.minus(expected).size() <= AGREEMENT * expected.size())) {
      throw FrozenStep.noEdge("its preconditioner scales only a part of the move");
    }
    return ridge;
  }
}
