package dev.mom.problem.objective;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.kernel.CompiledFunction;
import dev.mom.problem.DeclaredFacts;
import dev.mom.problem.Penalty;
import dev.mom.problem.Problem;
import dev.mom.problem.ProblemArguments;
import dev.mom.problem.convexity.Convexity;
import dev.mom.problem.minimum.MinimumSearch;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** An objective that is given as a graph: a {@code problem} block, or a host's functions. */
public final class GraphProblem implements Problem {
  /** How far above a declared minimum of 0 a descent may end, by rounding. */
  private static final double ZERO_SLACK = 1e-14;

  private final double[] start;
  private final List<Shape> shapes;
  private final Node input;
  private final Node value;
  private final Node gradient;
  private final OptionalDouble mu;
  private final OptionalDouble smoothness;
  private final OptionalDouble minimum;
  private final Optional<double[]> minimizer;
  private final Optional<Penalty> penalty;
  private final boolean givesGradient;
  private final Optional<DeclaredFacts> declarations;
  private final Lazy<Optional<MinimumSearch.Found>> descent = new Lazy<>(this::descend);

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
    private List<Shape> shapes;
    private boolean declaredByUser;
    private OptionalDouble mu = OptionalDouble.empty();
    private OptionalDouble smoothness = OptionalDouble.empty();
    private OptionalDouble minimum = OptionalDouble.empty();
    private Optional<double[]> minimizer = Optional.empty();
    private Optional<Penalty> penalty = Optional.empty();

    private Builder(double[] start, Node input, Node value) {
      this.start = ProblemArguments.finite("start", start);
      this.input = input;
      this.value = value;
      this.shapes = List.of(Shape.vector(start.length));
    }

    /** Says which matrices and vectors x is made of. */
    public Builder parts(List<Shape> parts) {
      long size = parts.stream().mapToLong(Shape::size).sum();
      if (size != start.length) {
        throw Refusal.ofArgument(
            "parts", "`parts` has " + size + " entries in all, but `start` has " + start.length);
      }
      shapes = List.copyOf(parts);
      return this;
    }

    /** The gradient at the same input. Without it, the value is differentiated. */
    public Builder gradient(Node gradient) {
      ProblemArguments.length("grad", gradient.size(), start.length);
      this.gradient = gradient.filled(start.length);
      return this;
    }

    public Builder mu(double mu) {
      this.mu = OptionalDouble.of(ProblemArguments.size("mu", mu));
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
      this.minimizer = Optional.of(ProblemArguments.point("minimizer", minimizer, start.length));
      return this;
    }

    public Builder penalty(Penalty penalty) {
      this.penalty = Optional.of(penalty);
      return this;
    }

    /** Has mu, L, the minimum, the minimizer and the gradient tested as the problem is used. */
    public Builder declaredByUser() {
      declaredByUser = true;
      return this;
    }

    public GraphProblem build() {
      smoothness.ifPresent(given -> ProblemArguments.curvatures(mu.orElse(0), given));
      return new GraphProblem(this);
    }
  }

  private GraphProblem(Builder parts) {
    start = parts.start;
    shapes = parts.shapes;
    input = parts.input;
    value = parts.value;
    gradient = parts.gradient != null ? parts.gradient : Gradient.of(value, input);
    mu = parts.mu;
    smoothness = parts.smoothness;
    minimum = parts.minimum;
    minimizer = parts.minimizer;
    penalty = parts.penalty;
    givesGradient = parts.gradient != null;
    boolean any =
        mu.isPresent() || smoothness.isPresent() || minimum.isPresent() || minimizer.isPresent();
    declarations =
        parts.declaredByUser && any
            ? Optional.of(new DeclaredFacts(this, minimum, minimizer, givesGradient))
            : Optional.empty();
  }

  @Override
  public int dim() {
    return start.length;
  }

  @Override
  public List<Shape> parts() {
    return shapes;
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
    if (minimum.isPresent()) {
      return minimum;
    } else if (minimizer.isPresent()) {
      CompiledFunction f = new CompiledFunction(input, objective(input));
      double least = f.apply(minimizer.get(), budget)[0];
      if (penalty.isPresent() && least == Double.POSITIVE_INFINITY) {
        throw Refusal.ofArgument(
            "minimizer",
            "the declared `minimizer` lies outside the set that the penalty allows",
            "give it with all its digits, or leave it out");
      }
      return OptionalDouble.of(least);
    }
    return descent.get(budget).filter(MinimumSearch.Found::global).stream()
        .mapToDouble(MinimumSearch.Found::value)
        .findAny();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return minimizer.or(
        () -> descent.get(budget).filter(this::isLeast).map(MinimumSearch.Found::x));
  }

  private boolean isLeast(MinimumSearch.Found found) {
    return found.global()
        || minimum.stream()
            .anyMatch(least -> found.value() - least <= DeclaredFacts.slack(least) + ZERO_SLACK);
  }

  @Override
  public OptionalDouble localMinimum(Budget budget) {
    return descent
        .get(budget)
        .map(found -> OptionalDouble.of(found.value()))
        .orElseGet(() -> minimizer.isPresent() ? minimum(budget) : OptionalDouble.empty());
  }

  @Override
  public Optional<double[]> localMinimizer(Budget budget) {
    return descent.get(budget).map(MinimumSearch.Found::x).or(() -> minimizer);
  }

  @Override
  public Optional<DeclaredFacts> declarations() {
    return declarations;
  }

  private Optional<MinimumSearch.Found> descend(Budget budget) {
    Convexity shown = Convexity.of(value, input, budget);
    boolean convex =
        (mu.isPresent() || shown.isConvex()) && penalty.map(it -> it.isConvex(budget)).orElse(true);
    Optional<MinimumSearch.Found> found =
        MinimumSearch.find(withOwnGradient(), convex, shown.lowerBound(), budget);
    if (declarations.isPresent() && found.isPresent()) {
      DeclaredFacts.Watch watch = declarations.get().watch(budget);
      watch.visit(start);
      watch.visit(found.get().x());
    }
    return found;
  }

  /** A given `grad` may vanish where f is not least, so a search differentiates f if it can. */
  private Problem withOwnGradient() {
    if (!givesGradient) {
      return this;
    }
    Builder own = builder(start, input, value);
    penalty.ifPresent(own::penalty);
    try {
      return own.build();
    } catch (Refusal notDifferentiable) {
      return this;
    }
  }
}
