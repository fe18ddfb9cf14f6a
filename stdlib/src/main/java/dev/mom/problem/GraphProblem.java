package dev.mom.problem;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** An objective that is given as a graph: a {@code problem} block, or a host's functions. */
public final class GraphProblem extends SolvedProblem {
  private final double[] start;
  private final Node input;
  private final Node value;
  private final Node gradient;
  private final OptionalDouble mu;
  private final OptionalDouble smoothness;
  private final OptionalDouble minimum;
  private final Optional<double[]> minimizer;
  private final Optional<Penalty> penalty;

  /**
   * Begins a problem. Each refusal names its argument as a block does: start, f, grad, mu, L,
   * minimum or minimizer.
   *
   * @param input a {@link Node#input} of the start's length
   * @param value the smooth part of f at that input
   */
  public static Builder builder(double[] start, Node input, Node value) {
    return new Builder(start, input, value);
  }

  /** What a problem may give beside its start and its value. */
  public static final class Builder {
    private final double[] start;
    private final Node input;
    private final Node value;
    private @Nullable Node gradient;
    private OptionalDouble mu = OptionalDouble.empty();
    private OptionalDouble smoothness = OptionalDouble.empty();
    private OptionalDouble minimum = OptionalDouble.empty();
    private Optional<double[]> minimizer = Optional.empty();
    private Optional<Penalty> penalty = Optional.empty();

    private Builder(double[] start, Node input, Node value) {
      if (start.length == 0) {
        throw Refusal.ofArgument("start", "`start` needs at least one entry");
      }
      if (!value.isScalar()) {
        throw Refusal.ofArgument(
            "f",
            "`f` must give a number, but it gives a vector of length " + value.length(),
            "add its entries with `sum`");
      }
      this.start = Require.finite("start", start);
      this.input = input;
      this.value = value;
    }

    /** The gradient at the same input. Without it, the value is differentiated. */
    public Builder gradient(Node gradient) {
      Require.length("grad", gradient.size(), start.length);
      this.gradient = gradient.filled(start.length);
      return this;
    }

    public Builder mu(double mu) {
      this.mu = OptionalDouble.of(Require.size("mu", mu));
      return this;
    }

    /** Gives L. */
    public Builder smoothness(double smoothness) {
      this.smoothness = OptionalDouble.of(smoothness);
      return this;
    }

    public Builder minimum(double minimum) {
      if (!Double.isFinite(minimum)) {
        throw Refusal.ofArgument("minimum", "`minimum` must be finite");
      }
      this.minimum = OptionalDouble.of(minimum);
      return this;
    }

    public Builder minimizer(double[] minimizer) {
      this.minimizer = Optional.of(Require.point("minimizer", minimizer, start.length));
      return this;
    }

    public Builder penalty(Penalty penalty) {
      this.penalty = Optional.of(penalty);
      return this;
    }

    public GraphProblem build() {
      smoothness.ifPresent(given -> Require.curvatures(mu.orElse(0), given));
      return new GraphProblem(this);
    }
  }

  private GraphProblem(Builder parts) {
    start = parts.start;
    input = parts.input;
    value = parts.value;
    gradient = parts.gradient != null ? parts.gradient : Gradient.of(value, input);
    mu = parts.mu;
    smoothness = parts.smoothness;
    minimum = parts.minimum;
    minimizer = parts.minimizer;
    penalty = parts.penalty;
  }

  @Override
  public int dim() {
    return start.length;
  }

  @Override
  public double[] start() {
    return start;
  }

  @Override
  public Node value(Node x) {
    return Graphs.substitute(value, input, x);
  }

  @Override
  public Node gradient(Node x) {
    return Graphs.substitute(gradient, input, x);
  }

  @Override
  public Optional<Penalty> penalty() {
    return penalty;
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return mu;
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return smoothness;
  }

  @Override
  public OptionalDouble minimum(Budget budget) {
    return minimum.isPresent() ? minimum : super.minimum(budget);
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return minimizer.isPresent() ? minimizer : super.minimizer(budget);
  }

  @Override
  Optimum solve(Budget budget) {
    if (minimizer.isPresent()) {
      double[] x = minimizer.get();
      return Optimum.at(x, new CompiledFunction(input, objective(input)).apply(x, budget)[0]);
    }
    if (penalty.isPresent() && !(penalty.get() instanceof L1)) {
      return Optimum.UNKNOWN;
    }
    return MinimumSearch.find(this, minimum, budget);
  }
}
