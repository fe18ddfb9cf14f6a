package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.linalg.Vectors;
import dev.mom.problem.Model;
import dev.mom.problem.Penalty;
import dev.mom.problem.Problem;
import dev.mom.problem.RowProblem;
import dev.mom.problem.minimum.MinimumSearch;
import dev.mom.problem.minimum.MultiplierSearch;
import dev.mom.problem.minimum.NumericallySolvedProblem;
import dev.mom.problem.minimum.Optimum;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A built-in smooth problem plus a penalty. Its minimum is known only if both are convex. */
class PenalizedProblem extends NumericallySolvedProblem {
  /** Where curvatures differ by this factor, proximal gradient steps are the last thing to try. */
  private static final double BADLY_SCALED = 1e4;

  private final Problem smooth;
  private final Penalty penalty;
  private final Lazy<Optimum> descent = new Lazy<>(this::descend);

  PenalizedProblem(Problem smooth, Penalty penalty) {
    this.smooth = smooth;
    this.penalty = penalty;
  }

  @Override
  public int dim() {
    return smooth.dim();
  }

  @Override
  public List<Shape> parts() {
    return smooth.parts();
  }

  @Override
  public double[] start() {
    return smooth.start();
  }

  @Override
  public Node value(Node x) {
    return smooth.value(x);
  }

  @Override
  public Node gradient(Node x) {
    return smooth.gradient(x);
  }

  @Override
  public Node hessianTimes(Node x, Node direction) {
    return smooth.hessianTimes(x, direction);
  }

  @Override
  public Optional<DenseHessian> denseHessian() {
    return smooth.denseHessian();
  }

  @Override
  public Optional<Penalty> penalty() {
    return Optional.of(penalty);
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return smooth.strongConvexity(budget);
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return smooth.smoothness(budget);
  }

  @Override
  public OptionalDouble localMinimum(Budget budget) {
    return descent.get(budget).minimum();
  }

  @Override
  public Optional<double[]> localMinimizer(Budget budget) {
    return descent.get(budget).minimizer();
  }

  @Override
  public Optimum solve(Budget budget) {
    return isConvex(budget) ? descent.get(budget) : Optimum.UNKNOWN;
  }

  boolean isSmoothPartConvex(Budget budget) {
    return strongConvexity(budget).orElse(-1) >= 0;
  }

  final boolean isConvex(Budget budget) {
    return isSmoothPartConvex(budget) && penalty.isConvex(budget);
  }

  Optimum descend(Budget budget) {
    if (!isConvex(budget)) {
      return search(budget);
    }
    double[] scales =
        smooth instanceof Model model ? model.scales(budget) : Vectors.filled(dim(), 1);
    boolean badlyScaled =
        Vectors.largest(scales) > BADLY_SCALED * Arrays.stream(scales).min().orElseThrow();
    Optimum found = badlyScaled ? Optimum.UNKNOWN : search(budget);
    if (found.minimum().isEmpty()) {
      found = MultiplierSearch.minimize(this, scales, budget);
    }
    return badlyScaled && found.minimum().isEmpty() ? search(budget) : found;
  }

  private Optimum search(Budget budget) {
    return MinimumSearch.find(this, isConvex(budget), Double.NEGATIVE_INFINITY, budget)
        .map(found -> Optimum.at(found.x(), found.value()))
        .orElse(Optimum.UNKNOWN);
  }

  /** One whose smooth part is a mean over rows, so that it takes minibatches. */
  static class OnRows extends PenalizedProblem implements RowProblem {
    private final RowProblem mean;

    OnRows(RowProblem smooth, Penalty penalty) {
      super(smooth, penalty);
      mean = smooth;
    }

    @Override
    public int rows() {
      return mean.rows();
    }

    @Override
    public Node batchGradient(Node x, Node batch) {
      return mean.batchGradient(x, batch);
    }

    @Override
    public Node batchValue(Node x, Node batch) {
      return mean.batchValue(x, batch);
    }
  }
}
