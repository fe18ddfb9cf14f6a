package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.linalg.Gram;
import dev.mom.linalg.Matrices;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixProduct;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Kept;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.OptionalDouble;

/** Least squares on a dataset. */
final class LinearRegression extends ModalQuadratic implements LeastSquares, OnData {
  private final Dataset data;
  private final double ridge;
  private final MeanLoss loss;
  private final Kept<Optional<double[]>> minimizer;
  private final Kept<OptionalDouble> minimum = new Kept<>(this::findMinimum);

  LinearRegression(Dataset data, double ridge, Gram gram) {
    super(new Modes.Computed(gram));
    this.data = data;
    this.ridge = ridge;
    loss = MeanLoss.squared(data, ridge, gram);
    minimizer = new Kept<>(gram::solve);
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
    return ridge;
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
    double length = Vectors.norm(x.get());
    return OptionalDouble.of(
        (Vectors.dot(residuals, residuals) / rows() + ridge * length * length) / 2);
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
              return fitted.dot(fitted).times(0.5 / rows()).plus(error.times(ridge / 2).dot(error));
            });
  }
}
