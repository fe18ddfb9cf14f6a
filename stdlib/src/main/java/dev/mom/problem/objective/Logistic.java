package dev.mom.problem.objective;

import dev.mom.data.Classes;
import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.problem.Model;
import dev.mom.problem.Ridge;
import dev.mom.problem.minimum.Newton;
import dev.mom.problem.minimum.NumericallySolvedProblem;
import dev.mom.problem.minimum.Optimum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Logistic regression on two labels, of which the larger is +1. */
final class Logistic extends NumericallySolvedProblem implements MeanLossProblem {
  /** A row this far on its side has a loss of 2e-9, and may be on its way to infinity. */
  private static final double SURE_MARGIN = 20;

  /** Newton's method needs some tens of steps, and more where the ridge is tiny. */
  private static final int MOST_STEPS = 300;

  /** On separable data each step adds about 1 to the margins, for ever, so it stops sooner. */
  private static final int MOST_STEPS_WITHOUT_RIDGE = 50;

  private final Dataset data;
  private final Classes classes;
  private final Matrix features;
  private final double[] labels;
  private final Ridge ridge;
  private final double[] start;
  private final MeanLoss loss;

  /** Four times the Hessian at 0, where it is largest. */
  private final GramMatrix gram;

  Logistic(Dataset data, Classes classes, Ridge ridge, double[] start, Budget budget) {
    if (classes.size() > 2) {
      throw Refusal.ofArgument(
          "data",
          "logistic needs two labels, but the data has a third label: " + classes,
          "`softmax_regression` takes any number of labels");
    }
    budget.reserve(8L * data.targets().length);
    this.data = data;
    this.classes = classes;
    this.ridge = ridge;
    this.start = start;
    features = data.features();
    // A lone label has no other to be larger than, so it is +1 if it is a positive number.
    int positive =
        classes.size() == 1 && classes.labels().get(0) instanceof Double only && only > 0 ? 0 : 1;
    labels =
        Arrays.stream(data.labelsAmong(classes, budget))
            .mapToDouble(place -> place == positive ? 1 : -1)
            .toArray();
    loss = MeanLoss.of(Loss.LOGISTIC, new Dataset(features, labels), ridge);
    gram = RidgeGram.of(features, labels, ridge, 4, budget);
  }

  @Override
  public Model on(Dataset other, Budget budget) {
    return new Logistic(other.forModelOf(data, budget), classes, ridge, start, budget);
  }

  @Override
  public double[] start() {
    return start;
  }

  @Override
  public MeanLoss loss() {
    return loss;
  }

  /** A margin of 0 predicts the first class. One that is NaN makes the accuracy NaN. */
  @Override
  public Optional<Node> accuracy(Node x) {
    Node predicted = MatrixProduct.of(features, x).map(Op.SIGN).plus(-0.5).map(Op.SIGN);
    Node hits = predicted.times(Node.data(labels)).plus(1).sum();
    return Optional.of(hits.over(Node.constant(2.0 * rows())));
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(ridge.coversAll() ? ridge.weight() : 0);
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(gram.largest(budget) / 4);
  }

  @Override
  public double[] scales(Budget budget) {
    return gram.scales(budget);
  }

  @Override
  public Optimum solve(Budget budget) {
    // With a lone label, a free intercept runs off.
    if (!ridge.coversAll() && Arrays.stream(labels).allMatch(label -> label == labels[0])) {
      return Optimum.UNKNOWN;
    }
    boolean held = ridge.weight() > 0;
    int steps = held ? MOST_STEPS : MOST_STEPS_WITHOUT_RIDGE;
    Optimum found = Newton.minimizeConvex(this, new double[dim()], scales(budget), steps, budget);
    boolean attained = held || found.minimizer().filter(x -> isAttained(x, budget)).isPresent();
    return attained ? found : Optimum.UNKNOWN;
  }

  /**
   * Whether the rows whose loss is not negligible span the same space as all rows. If not, a
   * hyperplane may separate the others, and the loss falls along its normal by less than rounding
   * shows.
   */
  private boolean isAttained(double[] x, Budget budget) {
    double[] margins = Matrices.times(features, x, budget);
    int[] counting =
        IntStream.range(0, rows()).filter(i -> labels[i] * margins[i] < SURE_MARGIN).toArray();
    if (counting.length == rows() || counting.length == 0) {
      return counting.length > 0;
    }
    Matrix lossyRows = Matrices.rows(features, counting, budget);
    OptionalInt rank =
        new GramMatrix(lossyRows, Vectors.filled(counting.length, 0), 0).rank(budget);
    return rank.isPresent() && rank.equals(gram.rank(budget));
  }
}
