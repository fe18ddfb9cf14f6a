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

  /** The random numbers of the call's batch. Calls that share a batch get the same ones. */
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

  /** What the call returns under a noise. The first minibatch takes the exact gradient's place. */
  public Node gradientUnder(Noise noise) {
    Optional<Minibatch> batch = Minibatch.in(noise);
    // The rows are drawn first, so that valueUnder draws the same ones.
    Node sampled = batch.map(it -> it.gradient(this)).orElse(exact);
    List<NoiseTerm> others = new ArrayList<>(noise.terms());
    batch.ifPresent(others::remove);
    Node error = Node.ZERO;
    for (NoiseTerm term : others) {
      error = error.plus(term.error(this));
    }
    return sampled.plus(error);
  }

  /** f over the rows that {@link #gradientUnder} reads. Other noises leave f as it is. */
  public Node valueUnder(Noise noise) {
    Optional<Minibatch> batch = Minibatch.in(noise);
    if (batch.isEmpty()) {
      return problem.objective(point);
    }
    Node penalty = problem.penalty().map(it -> it.value(point)).orElse(Node.ZERO);
    return batch.get().value(this).plus(penalty);
  }
}
