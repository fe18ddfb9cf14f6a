package dev.mom.analysis.moment;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.linalg.Vectors;
import dev.mom.noise.Noise;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;

/**
 * E f(x[k]) - f* under noise that grows with the error. That noise couples the modes, so their
 * means and covariances advance one step at a time, in the scaled coordinates of {@link
 * MultiplicativeNoise}.
 */
public final class MultiplicativeMoments {
  /**
   * The steps end early once the gap has been constant, or this close to its limit, for a tenth of
   * the run.
   */
  private static final double ARRIVED = 1e-11;

  /** Finding the limit costs about this many steps, so a shorter run does without it. */
  private static final int STEPS_OF_A_MEAN_GAP = 30;

  /** The moments hold the squares of a step's coefficients. */
  private static final double LARGEST_COEFFICIENT = 1e120;

  /** One coordinate's step: its matrix row after row, the noise's column, and the point's row. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record ModeStep(double[][] matrix, double[] noise, double[] point) {}

  private final MultiplicativeNoise feedback;
  private final LinearForm linear;
  private final double[] minimizer;

  /** For each coordinate, the measure over the gap. */
  private final double[] weights;

  private final double[] bias;
  private final double[] white;
  private final double[][] means;
  private final double[][] covariances;
  private ModeStep[] modeSteps;
  private long k;
  private long nextChange;
  private long arrivedAt;
  private double previous = Double.NaN;

  /** Starts at step 0, under a noise with minibatch or relative terms. */
  public MultiplicativeMoments(
      ModalProblem setting, Noise noise, LinearForm linear, Budget budget) {
    MeanSquare.requireOneGradient(linear.oracles().size());
    if (!setting.noise().isWhite() || linear.firstOracles().size() > 1) {
      throw new Refusal(
          "under minibatch or relative noise, `expected_gap` needs one `grad` a step, and other noise to be white",
          "`simulate` measures it");
    }
    feedback = new MultiplicativeNoise(setting, noise, true, budget);
    this.linear = linear;
    double[] roots = Arrays.stream(feedback.eigenvalues).map(Math::sqrt).toArray();
    IntFunction<ModalProblem.Inputs> inputs = setting.inputs(budget);
    weights = Arrays.stream(feedback.eigenvalues).map(setting.measure()::perGap).toArray();
    minimizer = new double[roots.length];
    bias = new double[roots.length];
    means = new double[roots.length][];
    for (int i = 0; i < roots.length; i++) {
      ModalProblem.Inputs given = inputs.apply(i);
      minimizer[i] = roots[i] * given.minimizer();
      bias[i] = given.bias() * MultiplicativeNoise.noiseScale(feedback.eigenvalues[i]);
      means[i] = new double[] {roots[i] * given.start(), roots[i] * given.one()};
    }
    white = new double[feedback.first.length];
    Arrays.setAll(white, pair -> feedback.additive(setting.noise(), pair));
    covariances = new double[feedback.first.length][4];
    Step first = linear.first();
    budget.reserve(8L * covariances.length * first.states() * first.states());
    modeSteps = modeSteps(first);
    advance(budget);
  }

  /** The step that the moments belong to. */
  public long step() {
    return k;
  }

  /**
   * E f(x[step]) - f*, at a step that is not before the present one.
   *
   * @param meanGap the limit, at which the steps may stop early, or NaN if it is not known
   */
  public double gapAt(long step, DoubleSupplier meanGap, Budget budget) {
    // Rounding keeps x from getting any closer to a minimizer that is not 0.
    double rounding =
        Polynomial.WIDE_ROUNDING
            * Vectors.dot(minimizer, minimizer)
            * Arrays.stream(weights).max().orElse(1);
    Double limit = null;
    for (; k < step; k++) {
      double gap = gap();
      if (!Double.isFinite(gap)) {
        break;
      }
      if (k == nextChange) {
        modeSteps = modeSteps(linear.step(k, budget));
        nextChange = linear.nextChange(k, budget);
        arrivedAt = k + 1;
      }
      if (limit == null && nextChange == Long.MAX_VALUE && step > STEPS_OF_A_MEAN_GAP) {
        limit = meanGap.getAsDouble();
      }
      boolean close =
          limit != null
              && Double.isFinite(limit)
              && Math.abs(gap - limit) <= ARRIVED * limit + rounding;
      if (nextChange < step || !(close || gap == previous)) {
        arrivedAt = k + 1;
      } else if (k > arrivedAt + arrivedAt / 10 + means[0].length) {
        return close && limit != null ? limit : gap;
      }
      previous = gap;
      advance(budget);
    }
    return Double.isNaN(gap()) ? Double.POSITIVE_INFINITY : gap();
  }

  private double gap() {
    double sum = 0;
    for (int i = 0; i < means.length; i++) {
      double error = means[i][0] - minimizer[i];
      sum += weights[i] * (error * error + covariances[i][0]);
    }
    return sum / 2;
  }

  private ModeStep[] modeSteps(Step open) {
    ModeStep[] each = new ModeStep[means.length];
    for (int i = 0; i < each.length; i++) {
      Step step = open.onMode(feedback.eigenvalues[i]);
      if (step.a().largest() > LARGEST_COEFFICIENT) {
        throw new Refusal(
            "under this noise, the expected gap needs a step's coefficients to stay below 1e120",
            "a curvature or a step size is larger: state the problem in other units");
      }
      double[][] matrix = step.a().rounded();
      each[i] =
          new ModeStep(
              matrix,
              step.sharedInput().times(feedback.eigenvalues[i]).transposed().rounded()[0],
              step.gradients() > 0 ? step.c().rounded()[0] : new double[matrix[0].length]);
    }
    return each;
  }

  private void advance(Budget budget) {
    double[] error = new double[means.length];
    Arrays.setAll(error, i -> Vectors.dot(modeSteps[i].point(), means[i]) - minimizer[i]);
    double[] moments = new double[covariances.length];
    for (int pair = 0; pair < moments.length; pair++) {
      int i = feedback.first[pair];
      int j = feedback.second[pair];
      moments[pair] =
          error[i] * error[j]
              + between(modeSteps[i].point(), covariances[pair], modeSteps[j].point());
    }
    double[] noise = feedback.covariance(moments, error, budget);
    Vectors.addScaled(1, white, noise);
    int states = modeSteps[0].matrix().length;
    for (int i = 0; i < means.length; i++) {
      double[] next = new double[states];
      for (int row = 0; row < states; row++) {
        next[row] =
            Vectors.dot(modeSteps[i].matrix()[row], means[i])
                + modeSteps[i].noise()[row] * (bias[i] - minimizer[i]);
      }
      means[i] = next;
    }
    double[] half = new double[states * modeSteps[0].matrix()[0].length];
    for (int pair = 0; pair < moments.length; pair++) {
      advance(pair, noise[pair], half);
    }
  }

  /** Multiplies a pair's covariance by the left step, into {@code half}, and then by the right. */
  private void advance(int pair, double noise, double[] half) {
    ModeStep left = modeSteps[feedback.first[pair]];
    ModeStep right = modeSteps[feedback.second[pair]];
    int states = left.matrix().length;
    int old = left.matrix()[0].length;
    double[] covariance = covariances[pair];
    for (int row = 0; row < states; row++) {
      double[] weights = left.matrix()[row];
      for (int j = 0; j < old; j++) {
        double sum = 0;
        for (int i = 0; i < old; i++) {
          sum += weights[i] == 0 ? 0 : weights[i] * covariance[i * old + j];
        }
        half[row * old + j] = sum;
      }
    }
    double[] next = states == old ? covariance : new double[states * states];
    for (int column = 0; column < states; column++) {
      double[] weights = right.matrix()[column];
      for (int row = 0; row < states; row++) {
        double sum = left.noise()[row] * noise * right.noise()[column];
        for (int j = 0; j < old; j++) {
          sum += half[row * old + j] * weights[j];
        }
        next[row * states + column] = sum;
      }
    }
    covariances[pair] = next;
  }

  /** left' matrix right. */
  private static double between(double[] left, double[] matrix, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      for (int j = 0; j < right.length && left[i] != 0; j++) {
        sum += left[i] * matrix[i * right.length + j] * right[j];
      }
    }
    return sum;
  }
}
