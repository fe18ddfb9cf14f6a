package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Modes;
import dev.mom.problem.Ridge;
import dev.mom.problem.SpectralQuadratic;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Least squares on a dataset. */
final class LinearRegression extends SpectralQuadratic implements LeastSquares, MeanLossProblem {
  private final Dataset data;
  private final Ridge ridge;
  private final double[] start;
  private final GramMatrix gram;
  private final MeanLoss loss;
  private final Lazy<Optional<double[]>> minimizer;
  private final Lazy<OptionalDouble> minimum = new Lazy<>(this::findMinimum);

  LinearRegression(Dataset data, Ridge ridge, double[] start, Budget budget) {
    this(
        data,
        ridge,
        start,
        RidgeGram.of(data.features(), data.numericTargets(budget), ridge, 1, budget));
  }

  private LinearRegression(Dataset data, Ridge ridge, double[] start, GramMatrix gram) {
    super(new Modes.Computed(gram));
    this.data = data;
    this.ridge = ridge;
    this.start = start;
    this.gram = gram;
    // The loss needs a factorization of the data's own rows.
    GramMatrix plain =
        ridge.coversAll() ? gram : new GramMatrix(data.features(), data.targets(), 0);
    loss = MeanLoss.squared(data, ridge, plain);
    minimizer = new Lazy<>(gram::solve);
  }

  @Override
  public LinearRegression on(Dataset other, Budget budget) {
    return new LinearRegression(other.forModelOf(data, budget), ridge, start, budget);
  }

  Dataset data() {
    return data;
  }

  @Override
  public double[] start() {
    return start;
  }

  @Override
  public double[] scales(Budget budget) {
    return gram.scales(budget);
  }

  @Override
  public MeanLoss loss() {
    return loss;
  }

  @Override
  public Matrix features() {
    return data.features();
  }

  @Override
  public double ridge() {
    return ridge.weight();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return minimizer.get(budget);
  }

  @Override
  public OptionalDouble minimum(Budget budget) {
    return minimum.get(budget);
  }

  private OptionalDouble findMinimum(Budget budget) {
    Optional<double[]> x = minimizer(budget);
    if (x.isEmpty()) {
      return OptionalDouble.empty();
    }
    double[] residuals = residuals(budget);
    double[] best = x.get();
    double length =
        Vectors.norm(IntStream.range(0, dim()).mapToDouble(i -> isFree(i) ? 0 : best[i]).toArray());
    return OptionalDouble.of(
        (Vectors.dot(residuals, residuals) / rows() + ridge.weight() * length * length) / 2);
  }

  @Override
  public double[] residuals(Budget budget) {
    double[] x =
        minimizer(budget)
            .orElseThrow(() -> new Refusal("the data is too large for its minimizer to be found"));
    double[] residuals = Matrices.times(features(), x, budget);
    Vectors.addScaled(-1, data.targets(), residuals);
    return residuals;
  }

  @Override
  public Optional<Node> gap(Node x, Budget budget) {
    return minimizer(budget)
        .map(
            best -> {
              Node error = x.minus(Node.data(best));
              Node fitted = MatrixProduct.of(loss.summary(budget).features(), error);
              return fitted.dot(fitted).times(0.5 / rows()).plus(ridge.value(error));
            });
  }
}
