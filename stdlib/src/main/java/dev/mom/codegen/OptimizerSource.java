package dev.mom.codegen;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.StepCondition;
import dev.mom.method.Method;
import dev.mom.method.Rule;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The Python source of a tuning's optimizer, which needs neither Mom nor Java to run. */
public final class OptimizerSource {
  private OptimizerSource() {}

  /**
   * A module that defines {@code Optimizer(params)}.
   *
   * @param title what the module's docstring calls the tuning
   */
  public static String forTorch(Tuning tuning, String title, Budget budget) {
    return TorchFile.write(tuning, torchGraph(tuning, budget), title);
  }

  /** What {@link #forTorch} prints. */
  static OptimizerGraph torchGraph(Tuning tuning, Budget budget) {
    Optional<Rule> open = tuning.method().ruleWithOpenConditions(budget);
    OptimizerGraph settled = TorchFile.graph(tuning, settledRule(tuning.method(), open));
    // A group may take the other side of a condition such as `momentum == 0`, if that is free.
    return open.flatMap(rule -> graphIfAny(tuning, rule))
        .filter(general -> general.storedVectors() <= settled.storedVectors())
        .filter(general -> general.needsClosure() == settled.needsClosure())
        .filter(general -> general.looksAhead() == settled.looksAhead())
        .orElse(settled);
  }

  /** A module that defines {@code transformation()}. */
  public static String forOptax(Tuning tuning, String title, Budget budget) {
    Method method = tuning.method();
    return OptaxFile.write(
        tuning, settledRule(method, method.ruleWithOpenConditions(budget)), title);
  }

  private static Optional<OptimizerGraph> graphIfAny(Tuning tuning, Rule rule) {
    try {
      return Optional.of(TorchFile.graph(tuning, rule));
    } catch (Refusal inBranchNotTaken) {
      return Optional.empty();
    }
  }

  /** The method's equations, with checks that the parameters still give what the trace assumed. */
  private static Rule settledRule(Method method, Optional<Rule> open) {
    Rule rule =
        method
            .ruleForAnyDimension()
            .orElseThrow(
                () ->
                    FlatRule.refusal(
                        "the method depends on the number of weights or on their order",
                        "an optimizer treats all entries alike: it has no `len(x[k])`, no `x[k][i]`"
                            + " and no list with a value for each coordinate"));
    List<StepCondition> checks = new ArrayList<>();
    // An `assert` is an assumption too, and its own message is the better one.
    open.stream()
        .flatMap(general -> general.checks().stream())
        .filter(check -> OptimizerGraph.isFixed(check.holds()))
        .forEach(checks::add);
    Rewriter merging = Rewriter.merging();
    Set<Node> onlyAsserted = new HashSet<>();
    checks.forEach(check -> Graphs.inOrder(List.of(merging.rewrite(check.holds())), onlyAsserted));
    open.stream()
        .flatMap(general -> general.updates().stream())
        .map(merging::rewrite)
        .forEach(
            update ->
                Graphs.inOrder(List.of(update.first(), update.next()))
                    .forEach(onlyAsserted::remove));
    for (Node assumption : method.assumptions()) {
      if (!onlyAsserted.contains(merging.rewrite(assumption.argument(0)))) {
        String message =
            "this optimizer was not generated for such a value of "
                + parameters(assumption, method);
        checks.add(new StepCondition(assumption, step -> new Refusal(message)));
      }
    }
    checks.addAll(rule.checks());
    return new Rule(rule.updates(), checks);
  }

  private static String parameters(Node expression, Method method) {
    return Graphs.inOrder(List.of(expression)).stream()
        .filter(node -> node.op() == Op.PARAMETER)
        .map(node -> method.parameters().get(node.index()))
        .distinct()
        .collect(Collectors.joining(" or "));
  }
}
