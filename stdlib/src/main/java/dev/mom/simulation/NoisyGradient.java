package dev.mom.simulation;

import dev.mom.graph.Check;
import dev.mom.graph.Node;
import dev.mom.graph.Sequence;
import dev.mom.graph.Update;
import dev.mom.noise.Covariances;
import dev.mom.noise.Draws;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.RowProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Builds what one {@code grad} call of a method returns: the gradient plus fresh noise. */
final class NoisyGradient {
  private final Experiment experiment;
  private final Problem problem;
  private final int dim;
  private final Draws draws;
  private final Budget budget;
  private final List<Update> updates = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();

  NoisyGradient(Experiment experiment, Draws draws, Budget budget) {
    this.experiment = experiment;
    this.problem = experiment.problem();
    this.dim = problem.dim();
    this.draws = draws;
    this.budget = budget;
  }

  /** The gradient at a point, with the sequences and conditions that its noise brings. */
  Noise.Equations at(Node point) {
    updates.clear();
    checks.clear();
    Node exact = problem.gradient(point);
    Node sampled = exact;
    Node error = Node.ZERO;
    for (Noise term : experiment.noise().terms()) {
      if (term instanceof Noise.Minibatch batch && sampled == exact) {
        // A batch takes the place of the full gradient, which is then never computed.
        sampled = batchGradient(point, batch);
      } else {
        error = error.plus(error(term, point, exact));
      }
    }
    return new Noise.Equations(sampled.plus(error), List.copyOf(updates), List.copyOf(checks));
  }

  private Node error(Noise noise, Node point, Node exact) {
    if (noise instanceof Noise.Gaussian gaussian) {
      return gaussian(gaussian);
    }
    if (noise instanceof Noise.StudentT t) {
      return draws.studentT(dim, t.df()).times(Math.sqrt(t.variance() / dim * (1 - 2 / t.df())));
    }
    if (noise instanceof Noise.Uniform uniform) {
      return draws.uniform(dim).plus(-0.5).times(Math.sqrt(12 * uniform.variance() / dim));
    }
    if (noise instanceof Noise.Relative relative) {
      Node direction = draws.normal(dim);
      return direction.times(exact.norm().times(relative.delta()).over(direction.plainNorm()));
    }
    if (noise instanceof Noise.Minibatch batch) {
      return batchGradient(point, batch).minus(exact);
    }
    if (noise instanceof Noise.WorstCase worst) {
      return Resonance.error(experiment, worst.decay(), budget);
    }
    Noise.Equations block = ((Noise.Block) noise).at(point, budget);
    updates.addAll(block.updates());
    checks.addAll(block.checks());
    return block.error();
  }

  private Node batchGradient(Node point, Noise.Minibatch batch) {
    if (!(problem instanceof RowProblem data)) {
      throw Refusal.ofArgument(
          "noise",
          "minibatch noise needs a problem with rows of data",
          "least_squares, logistic, lasso and matrix_factorization have rows");
    }
    budget.reserve((long) batch.size() * Double.BYTES);
    // Rounding could carry the largest draw up to the number of rows.
    return data.batchGradient(
        point, draws.uniform(batch.size()).times(Math.nextDown((double) data.rows())));
  }

  private Node gaussian(Noise.Gaussian noise) {
    noise.requireDimension(dim);
    Node standard = draws.normal(dim);
    double phi = noise.correlation();
    if (phi != 0) {
      Sequence state = new Sequence("w", dim);
      Node next = state.now().times(phi).plus(standard.times(Math.sqrt((1 - phi) * (1 + phi))));
      updates.add(new Update(state, draws.normal(dim), next));
      standard = state.now();
    }
    Node centred =
        noise.covariance().isPresent()
            ? Covariances.shape(noise.covariance().get(), standard, budget)
            : standard.times(Math.sqrt(noise.variance() / dim));
    double[] bias = noise.bias().stream().mapToDouble(Double::doubleValue).toArray();
    if (bias.length == 0) {
      return centred;
    }
    return centred.plus(bias.length == 1 ? Node.constant(bias[0]) : Node.data(bias));
  }
}
