package dev.mom.problem.network;

import dev.mom.data.Dataset;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.problem.Model;
import dev.mom.problem.Point;
import dev.mom.problem.Ridge;
import dev.mom.problem.minimum.Newton;
import dev.mom.problem.minimum.NumericallySolvedProblem;
import dev.mom.problem.minimum.Optimum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The mean cross-entropy of a linear model. x holds one class's weights after another. */
public final class SoftmaxRegression extends NumericallySolvedProblem implements LayeredModel {
  /** Newton's method needs some tens of steps, and more where the ridge is tiny. */
  private static final int MOST_STEPS = 300;

  private final Dataset training;
  private final int classes;
  private final NetworkLoss loss;
  private final Ridge ridge;
  private final double[] start;
  private final boolean hasEveryClass;

  /** Twice a bound on the curvature in one class's weights. */
  private final GramMatrix gram;

  private SoftmaxRegression(
      Dataset training, Layers layers, Ridge ridge, double[] start, Dataset data, Budget budget) {
    this.training = training;
    classes = layers.outputs();
    this.ridge = ridge;
    this.start = start;
    double[] positions = LayeredModel.classPositions(data, training, budget);
    loss = new NetworkLoss(layers, data.features(), positions, true);
    hasEveryClass = Arrays.stream(positions).distinct().count() == classes;
    gram = new GramMatrix(data.features(), positions, 2 * ridge.weight());
  }

  /**
   * The model with a class for each label of the data.
   *
   * @param freeIntercept whether the ridge leaves out the intercepts, which the data must have
   */
  public static Model of(
      Dataset data, double ridge, boolean freeIntercept, Point start, Budget budget) {
    int classes = LayeredModel.countClasses(data, budget);
    int features = data.features().columns();
    Layers layers = new Layers(List.of(features, classes), false, Activation.RELU);
    int dim = layers.dim();
    budget.reserve((long) Double.BYTES * dim);
    return new SoftmaxRegression(
        data,
        layers,
        Ridge.onFeatures(data, classes, ridge, freeIntercept, budget),
        start.checked("start", dim).entries(dim),
        data,
        budget);
  }

  @Override
  public Model on(Dataset data, Budget budget) {
    return new SoftmaxRegression(
        training, loss.layers(), ridge, start, data.forModelOf(training, budget), budget);
  }

  @Override
  public NetworkLoss loss() {
    return loss;
  }

  @Override
  public Ridge ridge() {
    return ridge;
  }

  @Override
  public double[] start() {
    return start;
  }

  /** One vector added to every class's weights changes no loss, so only the ridge curves there. */
  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(ridge.coversAll() ? ridge.weight() : 0);
  }

  /** The cross-entropy curves by at most 1/2 in the outputs, where two classes tie for a row. */
  @Override
  public OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(classes == 1 ? ridge.weight() : gram.largest(budget) / 2);
  }

  @Override
  public double[] scales(Budget budget) {
    double[] perFeature = gram.scales(budget);
    double[] scales = new double[dim()];
    Arrays.setAll(scales, entry -> perFeature[entry % perFeature.length]);
    return scales;
  }

  @Override
  public Optional<DenseHessian> denseHessian() {
    return Optional.of(new SoftmaxHessian(loss.features(), classes, ridge));
  }

  @Override
  public Optimum solve(Budget budget) {
    if (classes == 1) {
      return Optimum.at(new double[dim()], 0);
    }
    // Weights that no ridge holds may run off: a free intercept does for a class without rows.
    if (ridge.weight() == 0 || !(ridge.coversAll() || hasEveryClass)) {
      return Optimum.UNKNOWN;
    }
    Optimum found =
        Newton.minimizeConvex(this, new double[dim()], scales(budget), MOST_STEPS, budget);
    return new Optimum(found.minimum(), found.minimizer().map(this::centered));
  }

  /** The shortest point with the same loss: each feature's weights add up to 0 over the classes. */
  private double[] centered(double[] x) {
    int features = loss.layers().features();
    double[] means = new double[features];
    for (int entry = 0; entry < x.length; entry++) {
      means[entry % features] += x[entry] / classes;
    }
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] - means[i % features]).toArray();
  }
}
