package dev.mom.analysis;

import static dev.mom.analysis.Cases.FREE;
import static dev.mom.analysis.Cases.RS_HB;
import static dev.mom.analysis.Cases.assertClose;
import static dev.mom.analysis.Cases.diagonal;
import static dev.mom.analysis.Cases.onRavine;
import static dev.mom.analysis.Methods.gmm;
import static dev.mom.analysis.Methods.torch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.data.Dataset;
import dev.mom.linalg.DenseMatrix;
import dev.mom.method.Tuning;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.problem.DataModels;
import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratics;
import dev.mom.simulation.WorstCaseNoise;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NoisyAnalysisTest {
  private static final Problem FIT =
      DataModels.leastSquares(
          new Dataset(
              new DenseMatrix(4, 2, new double[] {1, 2, 3, -1, 0, 1, 2, 2}),
              new double[] {1, 0, 2, -1}),
          0.1);

  private static Noise drift(double correlation) {
    return new Noise.Gaussian(1, Optional.empty(), List.of(0.1, 0.2), correlation);
  }

  private static Noise covariance(double first, double both, double second) {
    DenseMatrix matrix = new DenseMatrix(2, 2, new double[] {first, both, both, second});
    return new Noise.Gaussian(first + second, Optional.of(matrix), List.of(), 0);
  }

  private static NoisyAnalysis batches(Tuning tuning, Noise more) {
    return Analysis.of(FIT, tuning, FREE).under(Minibatch.withReplacement(2).plus(more));
  }

  @Test
  void theRiskRunsFromTheMeanToAFiniteWall() {
    NoisyAnalysis white = onRavine(RS_HB).under(Noise.white(1));
    assertThat(white.risk(0, FREE)).isEqualTo(white.meanGap(FREE));
    assertClose(white.risk(4, FREE), 0.04168, 2e-4);
    assertThat(white.risk(4.000001, FREE)).isInfinite();
    assertClose(white.longRunVariance(FREE), 0.00504815, 1e-6);
    assertClose(white.riskPremium(1e-12, FREE), 1e-12 * 0.00504815 / 4, 1e-6);
    NoisyAnalysis silent = onRavine(RS_HB).under(Noise.white(0));
    assertThat(silent.risk(2, FREE)).isZero();
    assertThat(silent.wall(FREE)).isEqualTo(4);
  }

  @Test
  void biasAndCorrelationRaiseTheRisk() {
    assertClose(onRavine(RS_HB).under(drift(0)).risk(2, FREE), 0.0400695, 2e-6);
    NoisyAnalysis correlated = onRavine(RS_HB).under(drift(0.5));
    assertClose(correlated.risk(0.5, FREE), 0.0502549, 2e-6);
    assertClose(correlated.wall(FREE), 4.0 / 3, 1e-12);
    assertClose(correlated.expectedGap(1000, FREE), correlated.meanGap(FREE), 1e-12);
    // The long-run variance is 4 times the risk's slope at 0.
    assertClose(4e6 * correlated.riskPremium(1e-6, FREE), correlated.longRunVariance(FREE), 1e-5);
  }

  @Test
  void theMeansOfASumAdd() {
    Analysis analysis = onRavine(RS_HB);
    Noise other =
        new Noise.Gaussian(3, Optional.empty(), List.of(), -0.7).plus(new Noise.Uniform(2));
    assertClose(
        analysis.under(drift(0.5).plus(other)).meanGap(FREE),
        analysis.under(drift(0.5)).meanGap(FREE) + analysis.under(other).meanGap(FREE),
        1e-12);
  }

  @Test
  void aCovarianceWeightsTheModes() {
    // Gradient descent's mean gain is alpha / (2 (2 - alpha eigenvalue)).
    Analysis descent = Analysis.of(diagonal(100, 1), gmm(0.01, 0, 0), FREE);
    assertClose(
        descent.under(covariance(3, 1, 2)).meanGap(FREE), 3 * 0.005 + 2 * 0.005 / 1.99, 1e-13);
    assertClose(descent.under(covariance(3, 0, 2)).wall(FREE), 5, 1e-13);
    assertThatThrownBy(() -> descent.under(covariance(3, 1, 2)).wall(FREE))
        .hasMessageContaining("couples");
  }

  @Test
  void otherLawsHaveTheirOwnVarianceAndNoRisk() {
    // A step of 1 / eigenvalue leaves f = w^2 / 2, whose variance is (E w^4 - 1) / 4.
    Analysis exact = Analysis.of(diagonal(1), gmm(1, 0, 0), FREE);
    assertClose(exact.under(new Noise.Uniform(1)).longRunVariance(FREE), 0.2, 1e-13);
    assertClose(exact.under(new Noise.StudentT(5, 1)).longRunVariance(FREE), 2, 1e-13);
    assertThat(exact.under(new Noise.StudentT(3, 1)).longRunVariance(FREE)).isInfinite();
    assertThatThrownBy(() -> exact.under(new Noise.Uniform(1)).risk(0.1, FREE))
        .hasMessageContaining("Gaussian");
    assertThatThrownBy(() -> exact.under(new WorstCaseNoise(0.1)).meanGap(FREE))
        .hasMessageContaining("no exact");
  }

  @Test
  void weightDecayMissesTheMinimizer() {
    // f = (x - 3)^2 settles at 2.4, and the error shrinks by 0.75 a step.
    Problem shifted = Quadratics.diagonal(new double[] {2}, Point.ZEROS, Point.of(-6), FREE);
    Analysis decayed = Analysis.of(shifted, torch(0.1, 0, 0, 0.5, false), FREE);
    assertThat(decayed.findsEveryMinimizer()).isFalse();
    assertClose(
        decayed.under(Noise.white(1)).meanGap(FREE), 0.36 + 0.01 / (1 - 0.75 * 0.75), 1e-13);
    assertClose(decayed.under(Noise.none()).expectedGap(2, FREE), Math.pow(3 - 1.05, 2), 1e-13);
  }

  @Test
  void theExpectedGapUsesTheRealFirstSteps() {
    NoisyAnalysis damped =
        Analysis.of(diagonal(2), torch(0.1, 0.9, 0.9, 0, false), FREE).under(Noise.white(1));
    assertThat(damped.expectedGap(0, FREE)).isEqualTo(1);
    assertClose(damped.expectedGap(1, FREE), 0.8 * 0.8 + 0.01, 1e-13);
    assertClose(damped.expectedGap(2, FREE), 0.604 * 0.604 + 0.188 * 0.188 + 0.0001, 1e-13);
    assertThat(onRavine(gmm(0.03, 0, 0)).under(Noise.white(1)).expectedGap(1_000_000, FREE))
        .isInfinite();
  }

  /** The values are from NumPy: the mean of kron(M, M) over all 16 batches. */
  @Test
  void minibatchesAreJudgedInMeanSquare() {
    NoisyAnalysis stable = batches(gmm(0.05, 0.8, 0.3), Noise.none());
    assertClose(stable.rate(FREE), 0.9067417733888538, 1e-11);
    assertClose(stable.expectedGap(7, FREE), 0.12327682833915864, 1e-11);
    assertClose(stable.meanGap(FREE), 0.17499810693878948, 1e-11);
    assertClose(stable.expectedGap(1L << 50, FREE), 0.17499810693878948, 1e-11);

    NoisyAnalysis unstable = batches(gmm(0.15, 0.8, 0), Noise.none());
    assertThat(unstable.exact(FREE).isStable()).isTrue();
    assertThat(unstable.isStable(FREE)).isFalse();
    assertClose(unstable.rate(FREE), 1.0132510409042526, 1e-11);
    assertThat(unstable.meanGap(FREE)).isInfinite();

    NoisyAnalysis decayed = batches(torch(0.05, 0.8, 0, 0.5, false), Noise.none());
    assertClose(decayed.rate(FREE), 0.9235507826501759, 1e-11);
    assertClose(decayed.expectedGap(7, FREE), 0.11598997836134961, 1e-11);
    assertClose(decayed.meanGap(FREE), 0.17989323780399724, 1e-11);
  }

  @Test
  void minibatchesWithOtherNoiseReachTheirMeanGap() {
    NoisyAnalysis sum = batches(gmm(0.05, 0.8, 0.3), drift(0).plus(new Noise.Relative(0.2)));
    assertClose(sum.expectedGap(100, FREE), sum.meanGap(FREE), 1e-6);
  }

  /** Few rows are passed over each time, and the moments of many are put in a table. */
  @Test
  void repeatingAllRowsChangesNoMeasure() {
    for (Tuning tuning : List.of(gmm(0.05, 0.7, 0.3), Methods.threeStep(0.05, 0.5, 0.1))) {
      NoisyAnalysis once = onRepeatedRows(1, tuning);
      NoisyAnalysis often = onRepeatedRows(40, tuning);
      assertClose(once.rate(FREE), often.rate(FREE), 1e-11);
      assertClose(once.meanGap(FREE), often.meanGap(FREE), 1e-11);
      assertClose(once.expectedGap(25, FREE), often.expectedGap(25, FREE), 1e-11);
    }
  }

  private static NoisyAnalysis onRepeatedRows(int times, Tuning tuning) {
    int rows = 9;
    int dim = 5;
    double[] features = new double[times * rows * dim];
    double[] targets = new double[times * rows];
    Arrays.setAll(features, i -> Math.sin(Math.pow(i % (rows * dim), 2)));
    Arrays.setAll(targets, i -> Math.cos(i % rows));
    Dataset data = new Dataset(new DenseMatrix(times * rows, dim, features), targets);
    return Analysis.of(DataModels.leastSquares(data, 0.1), tuning, FREE)
        .under(Minibatch.withReplacement(2));
  }

  @Test
  void minibatchesOfAnExactFitLeaveNoGap() {
    // The rows 1 and 2 multiply the squared error by 0.81 or 0.36.
    Dataset line = new Dataset(new DenseMatrix(2, 1, new double[] {1, 2}), new double[] {2, 4});
    NoisyAnalysis fit =
        Analysis.of(DataModels.leastSquares(line, 0), gmm(0.1, 0, 0), FREE)
            .under(Minibatch.withReplacement(1));
    assertClose(fit.rate(FREE), Math.sqrt(0.585), 1e-11);
    assertClose(fit.expectedGap(10, FREE), 5 * Math.pow(0.585, 10), 1e-12);
    assertThat(fit.expectedGap(1L << 50, FREE)).isLessThan(1e-28);
  }

  @Test
  void momentsThatOverflowHaveAnInfiniteRate() {
    assertThat(batches(gmm(1e200, 0, 0), Noise.none()).rate(FREE)).isInfinite();
    assertThat(onRavine(gmm(1e300, 1e300, 1e300)).rate()).isInfinite();
  }

  @Test
  void relativeNoiseSlowsTheMeanSquare() {
    // E x^2 is multiplied by (1 - alpha)^2 + (alpha delta)^2 at each step.
    Analysis descent = Analysis.of(diagonal(1, 1, 1), gmm(0.5, 0, 0), FREE);
    assertClose(descent.under(new Noise.Relative(0.75)).rate(FREE), 0.625, 1e-11);
    assertThat(descent.under(new Noise.Relative(0.75)).meanGap(FREE)).isZero();
    assertThat(descent.under(new Noise.Relative(2)).isStable(FREE)).isFalse();
  }
}
