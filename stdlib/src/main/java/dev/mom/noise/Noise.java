package dev.mom.noise;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.StepCondition;
import dev.mom.graph.Update;
import dev.mom.linalg.Matrix;
import dev.mom.problem.Problem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The error w that is added to each gradient. A variance is E|w|^2 less the bias's share, spread
 * evenly over the coordinates. A noise is a sum of independent {@link NoiseTerm}s.
 */
public interface Noise {
  /** Exact gradients. */
  static Noise none() {
    return new Sum(List.of());
  }

  /** White Gaussian noise. */
  static Gaussian white(double variance) {
    return new Gaussian(variance, Optional.empty(), List.of(), 0);
  }

  /** The independent noises that this one adds up. */
  List<NoiseTerm> terms();

  default Noise plus(Noise other) {
    return new Sum(Stream.concat(terms().stream(), other.terms().stream()).toList());
  }

  /** The terms, if all of them are Gaussian. */
  default Optional<List<Gaussian>> gaussianTerms() {
    List<Gaussian> found = new ArrayList<>();
    for (NoiseTerm term : terms()) {
      if (!term.isGaussian()) {
        return Optional.empty();
      }
      found.add(term.matchingGaussian().orElseThrow());
    }
    return Optional.of(found);
  }

  /**
   * Gaussian noise, stationary from the first step.
   *
   * @param variance the covariance's trace, where one is given
   * @param covariance symmetric and positive semidefinite; empty for a multiple of the identity
   * @param bias the mean: empty for none, one number for all coordinates, or one for each
   * @param correlation between one step's noise and the next's, as a first-order autoregression
   */
  record Gaussian(
      double variance, Optional<Matrix> covariance, List<Double> bias, double correlation)
      implements NoiseTerm {
    public Gaussian {
      Refusal.requireNotNegative("variance", variance);
      bias = List.copyOf(bias);
      if (!bias.stream().allMatch(Double::isFinite)) {
        throw Refusal.ofArgument("bias", "the bias must be finite");
      }
      if (!(Math.abs(correlation) < 1)) {
        throw Refusal.ofArgument("correlation", "the correlation must be above -1 and below 1");
      }
    }

    @Override
    public Node error(GradientCall call) {
      int dim = call.dim();
      requireDimension(dim);
      Node standard = call.draws.normal(dim);
      if (correlation != 0) {
        Sequence state = new Sequence("w", dim);
        Node fresh = standard.times(Math.sqrt((1 - correlation) * (1 + correlation)));
        Node next = state.now().times(correlation).plus(fresh);
        call.updates.add(new Update(state, call.draws.normal(dim), next));
        standard = state.now();
      }
      Node centred =
          covariance.isPresent()
              ? Covariances.shape(covariance.get(), standard, call.budget)
              : standard.times(Math.sqrt(variance / dim));
      if (bias.isEmpty()) {
        return centred;
      }
      double[] mean = bias.stream().mapToDouble(Double::doubleValue).toArray();
      return centred.plus(mean.length == 1 ? Node.constant(mean[0]) : Node.data(mean));
    }

    @Override
    public Optional<Gaussian> matchingGaussian() {
      return Optional.of(this);
    }

    @Override
    public double excessKurtosis() {
      return 0;
    }

    @Override
    public boolean isGaussian() {
      return true;
    }

    @Override
    public boolean isSubGaussian() {
      return correlation == 0;
    }

    @Override
    public void requireDimension(long dim) {
      if (bias.size() > 1 && bias.size() != dim) {
        throw misfit("bias has " + bias.size() + " entries", dim);
      }
      if (covariance.isPresent() && covariance.get().rows() != dim) {
        throw misfit("covariance has " + covariance.get().rows() + " rows", dim);
      }
    }

    private static Refusal misfit(String size, long dim) {
      return Refusal.ofArgument(
          "noise", "the noise's " + size + ", but the problem has dimension " + dim);
    }
  }

  /** Independent Student-t coordinates with {@code df} degrees of freedom. */
  record StudentT(double df, double variance) implements NoiseTerm {
    public StudentT {
      Refusal.requireNotNegative("variance", variance);
      if (!(df > 2 && Double.isFinite(df))) {
        throw Refusal.ofArgument(
            "df", "df must be finite and above 2", "at 2 or below, the variance is infinite");
      }
    }

    @Override
    public Node error(GradientCall call) {
      return call.draws
          .studentT(call.dim(), df)
          .times(Math.sqrt(variance / call.dim() * (1 - 2 / df)));
    }

    @Override
    public Optional<Gaussian> matchingGaussian() {
      return Optional.of(white(variance));
    }

    @Override
    public double excessKurtosis() {
      return df > 4 ? 6 / (df - 4) : Double.POSITIVE_INFINITY;
    }
  }

  /** Independent coordinates, uniform on an interval around 0. */
  record Uniform(double variance) implements NoiseTerm {
    public Uniform {
      Refusal.requireNotNegative("variance", variance);
    }

    @Override
    public Node error(GradientCall call) {
      return call.draws.uniform(call.dim()).plus(-0.5).times(Math.sqrt(12 * variance / call.dim()));
    }

    @Override
    public Optional<Gaussian> matchingGaussian() {
      return Optional.of(white(variance));
    }

    @Override
    public double excessKurtosis() {
      return -6.0 / 5;
    }

    @Override
    public boolean isSubGaussian() {
      return true;
    }
  }

  /** An error of norm {@code delta} times the gradient's, in a uniformly random direction. */
  record Relative(double delta) implements NoiseTerm {
    public Relative {
      Refusal.requireNotNegative("delta", delta);
    }

    @Override
    public Node error(GradientCall call) {
      Node direction = call.draws.normal(call.dim());
      return direction.times(call.exact.norm().times(delta).over(direction.plainNorm()));
    }

    @Override
    public boolean isMultiplicative() {
      return true;
    }

    @Override
    public double relativeVariance() {
      return delta * delta;
    }

    @Override
    public OptionalDouble relativeBound() {
      return OptionalDouble.of(delta);
    }
  }

  /** A noise that is written as equations. */
  interface Block extends NoiseTerm {
    /**
     * The equations at one {@code grad} call, with sequences and random draws of their own.
     *
     * @param point where the gradient is taken
     */
    Equations at(Node point, Budget budget);

    @Override
    default Node error(GradientCall call) {
      Equations equations = at(Node.input(call.dim()), call.budget);
      Rewriter linker =
          new Rewriter(
              node ->
                  switch (node.op()) {
                    case INPUT -> call.point;
                    case STEP -> call.draws.step();
                    case NORMAL -> call.draws.normal(node.shape());
                    case UNIFORM -> call.draws.uniform(node.shape());
                    default -> node;
                  });
      equations.updates().forEach(update -> call.updates.add(linker.rewrite(update)));
      equations.checks().forEach(check -> call.checks.add(linker.rewrite(check)));
      return linker.rewrite(equations.error());
    }

    @Override
    default String description() {
      return "a `noise` block";
    }

    @Override
    default boolean hasUnknownFeedback(Problem problem, Budget budget) {
      Node point = Node.input(problem.dim());
      Equations equations = at(point, budget);
      List<Node> roots = new ArrayList<>(List.of(equations.error()));
      equations.updates().forEach(update -> roots.add(update.next()));
      return Graphs.inOrder(roots).contains(point);
    }
  }

  /** A block's w[k], a number or a vector, and the sequences and conditions behind it. */
  record Equations(Node error, List<Update> updates, List<StepCondition> checks) {}

  /** Independent noises, added. */
  record Sum(List<NoiseTerm> terms) implements Noise {}
}
