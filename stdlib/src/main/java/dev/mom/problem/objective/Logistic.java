package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Numerals;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.minimum.Newton;
import dev.mom.problem.minimum.NumericallySolvedProblem;
import dev.mom.problem.minimum.Optimum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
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

  private final Matrix features;
  private final double[] labels;
  private final double ridge;
  private final MeanLoss loss;

  /** Four times the Hessian at 0, where it is largest. */
  private final GramMatrix gram;

  Logistic(Dataset data, double ridge, Budget budget) {
    budget.reserve(8L * data.targets().length);
    this.ridge = ridge;
    features = data.features();
    labels = signs(data.targets());
    loss = MeanLoss.of(Loss.LOGISTIC, new Dataset(features, labels), ridge);
    gram = new GramMatrix(features, labels, 4 * ridge);
  }

  /** A lone label has no other to be larger than, so it is +1 if it is positive. */
  private static double[] signs(double[] targets) {
    double low = Arrays.stream(targets).min().orElseThrow();
    double high = Arrays.stream(targets).max().orElseThrow();
    for (int row = 0; row < targets.length; row++) {
      if (targets[row] != low && targets[row] != high) {
        throw Refusal.ofArgument(
            "data",
            ("logistic needs two labels, but the data has " + Numerals.show(low))
                + (", " + Numerals.show(high) + " and a third label, ")
                + Numerals.show(targets[row]));
      }
    }
    double positiveFrom = low < high ? high : Double.MIN_VALUE;
    return Arrays.stream(targets).map(target -> target >= positiveFrom ? 1 : -1).toArray();
  }

  @Override
  public MeanLoss loss() {
    return loss;
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(ridge);
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(gram.largest(budget) / 4);
  }

  @Override
  public Optimum solve(Budget budget) {
    Optimum found =
        Newton.minimizeConvex(
            this,
            start(),
            gram.scales(budget),
            ridge > 0 ? MOST_STEPS : MOST_STEPS_WITHOUT_RIDGE,
            budget);
    boolean attained =
        ridge > 0 || found.minimizer().filter(x -> isAttained(x, budget)).isPresent();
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
