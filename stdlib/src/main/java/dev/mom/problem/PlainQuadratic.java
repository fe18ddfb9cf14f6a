package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/** (x - center)'Q (x - center) / 2 + linear'x + offset, with no center or with no linear term. */
public final class PlainQuadratic extends SpectralQuadratic {
  private final Hessian hessian;
  private final Point start;
  private final Node center;
  private final Node linear;
  private final double offset;
  private boolean standsForInterval;
  private boolean isLocalModel;
  private final Lazy<Optional<double[]>> minimizer = new Lazy<>(this::findMinimizer);

  private PlainQuadratic(Hessian hessian, Point start, Point center, Point linear, double offset) {
    super(hessian.modes());
    this.hessian = hessian;
    this.start = start.checked("start", hessian.dim());
    this.center = node(center, hessian.dim());
    this.linear = node(linear.checked("linear", hessian.dim()), hessian.dim());
    this.offset = offset;
  }

  static Quadratic withLinearTerm(Hessian hessian, Point start, Point linear) {
    return new PlainQuadratic(hessian, start, Point.ZEROS, linear, 0);
  }

  /** Another problem's local model. */
  public static Quadratic around(Hessian hessian, Point start, Point minimizer, double minimum) {
    PlainQuadratic model = new PlainQuadratic(hessian, start, minimizer, Point.ZEROS, minimum);
    model.isLocalModel = true;
    return model;
  }

  @Override
  public boolean isLocalModel() {
    return isLocalModel;
  }

  /** Marks the eigenvalues as samples of those from mu to L. Call it before sharing the problem. */
  Quadratic asInterval() {
    standsForInterval = true;
    return this;
  }

  @Override
  public boolean standsForInterval() {
    return standsForInterval;
  }

  private static Node node(Point point, long dim) {
    return point.isZero() ? Node.ZERO : Node.data(point.entries(dim));
  }

  @Override
  public long unknowns() {
    return hessian.dim();
  }

  @Override
  public boolean isDiagonal() {
    return hessian instanceof DiagonalHessian;
  }

  @Override
  public int dim() {
    return ProblemArguments.indexable(hessian.dim());
  }

  @Override
  public double[] start() {
    return start.entries(hessian.dim());
  }

  @Override
  public Node value(Node x) {
    Node form = hessian.halfQuadraticForm(x.minus(center)).plus(offset);
    return linear == Node.ZERO ? form : form.plus(linear.dot(x));
  }

  @Override
  public Node gradient(Node x) {
    return hessian.times(x.minus(center)).plus(linear);
  }

  @Override
  public OptionalDouble minimum(Budget budget) {
    if (linear == Node.ZERO && !hessian.isIndefinite()) {
      return OptionalDouble.of(offset);
    }
    return minimizer(budget).stream().mapToDouble(x -> Vectors.dot(linear.values(), x) / 2).max();
  }

  @Override
  public Optional<double[]> minimizer(Budget budget) {
    return minimizer.get(budget);
  }

  private Optional<double[]> findMinimizer(Budget budget) {
    if (hessian.isIndefinite()) {
      return Optional.empty();
    }
    budget.reserve(8L * ProblemArguments.held(hessian.dim()));
    if (linear != Node.ZERO) {
      return hessian.solve(Arrays.stream(linear.values()).map(b -> 0 - b).toArray(), budget);
    }
    return Optional.of(center == Node.ZERO ? new double[dim()] : center.values());
  }

  @Override
  public Optional<Node> gap(Node x, Budget budget) {
    return linear == Node.ZERO && !hessian.isIndefinite()
        ? Optional.of(hessian.halfQuadraticForm(x.minus(center)))
        : minimizer(budget).map(best -> hessian.halfQuadraticForm(x.minus(Node.data(best))));
  }

  @Override
  public double[] startDistances(Budget budget) {
    OptionalDouble each = start.repeated();
    boolean centered = linear == Node.ZERO && center == Node.ZERO && !hessian.isIndefinite();
    if (!(hessian instanceof DiagonalHessian) || each.isEmpty() || !centered) {
      return super.startDistances(budget);
    }
    Spectrum spectrum = spectrum(budget);
    double[] distances = new double[spectrum.size()];
    Arrays.setAll(
        distances, mode -> Math.sqrt((double) spectrum.count(mode)) * Math.abs(each.getAsDouble()));
    return distances;
  }
}
