package dev.mom.noise;

import dev.mom.graph.Node;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.method.Tuning;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One call of {@code grad} in a method's equations: all that a noise needs to build its graph. */
public final class GradientCall {
  public final Problem problem;
  public final Tuning tuning;
  public final Node point;

  /** The gradient at the point, without noise. */
  public final Node exact;

  public final Draws draws;
  public final Budget budget;

  /** A noise with a state of its own adds that state's equations here. */
  public final List<Update> updates = new ArrayList<>();

  /** A noise adds the conditions that must hold at each step here. */
  public final List<StepCondition> checks = new ArrayList<>();

  public GradientCall(Problem problem, Tuning tuning, Node point, Draws draws, Budget budget) {
    this.problem = problem;
    this.tuning = tuning;
    this.point = point;
    this.draws = draws;
    this.budget = budget;
    exact = problem.gradient(point);
  }

  public int dim() {
    return problem.dim();
  }

  /** What the call returns under a noise. The first batch takes the exact gradient's place. */
  public Node gradientUnder(Noise noise) {
    Optional<Node> sampled = Optional.empty();
    Node error = Node.ZERO;
    for (NoiseTerm term : noise.terms()) {
      if (sampled.isEmpty()) {
        sampled = term.sampledGradient(this);
        if (sampled.isPresent()) {
          continue;
        }
      }
      error = error.plus(term.error(this));
    }
    return sampled.orElse(exact).plus(error);
  }
}
