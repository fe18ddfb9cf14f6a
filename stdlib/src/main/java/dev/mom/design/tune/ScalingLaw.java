package dev.mom.design.tune;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;

/**
 * The law steps = fewestSteps (1 + criticalBatch / batch), of McCandlish and others (arXiv
 * 1812.06162). At the critical batch size, training takes twice the fewest steps and twice the
 * fewest examples.
 */
public record ScalingLaw(double fewestSteps, double criticalBatch) {
  /**
   * Fits pairs of a batch size and its steps, with the least relative error. There is no law unless
   * three batch sizes were measured, and some lie on each side of the critical one.
   */
  public static Optional<ScalingLaw> fit(List<double[]> measured) {
    if (measured.stream().mapToDouble(pair -> pair[0]).distinct().count() < 3) {
      return Optional.empty();
    }
    OLSMultipleLinearRegression regression = new OLSMultipleLinearRegression();
    regression.setNoIntercept(true);
    regression.newSampleData(
        measured.stream().mapToDouble(pair -> 1).toArray(),
        measured.stream()
            .map(pair -> new double[] {1 / pair[1], 1 / (pair[0] * pair[1])})
            .toArray(double[][]::new));
    double[] weights = regression.estimateRegressionParameters();
    double critical = weights[1] / weights[0];
    DoubleSummaryStatistics sizes = measured.stream().mapToDouble(it -> it[0]).summaryStatistics();
    return critical >= sizes.getMin() && critical <= sizes.getMax()
        ? Optional.of(new ScalingLaw(weights[0], critical))
        : Optional.empty();
  }
}
