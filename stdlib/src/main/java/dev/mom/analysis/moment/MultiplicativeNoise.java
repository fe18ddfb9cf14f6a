package dev.mom.analysis.moment;

import dev.mom.linalg.PackedTriangle;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The minibatch and relative terms of a noise, whose covariance grows with the error of the point.
 * Moments are listed by pair of coordinates. The point's error is multiplied by the root of each
 * eigenvalue, and the noise is divided by it.
 */
final class MultiplicativeNoise {
  final double[] eigenvalues;

  /** How many coordinates each entry stands for. Its moments are their sums. */
  final long[] counts;

  /** Each pair's coordinates. The diagonal comes first, and only minibatches need more. */
  final int[] first;

  final int[] second;

  private final @Nullable RowCovariance rows;
  private final long unknowns;
  private double perRow;
  private double relative;

  /** Unless {@code spelledOut}, the coordinates of a counted eigenvalue share one entry. */
  MultiplicativeNoise(ModalProblem setting, Noise noise, boolean spelledOut, Budget budget) {
    for (NoiseTerm term : noise.terms()) {
      perRow += term.rowVariance();
      relative += term.relativeVariance();
    }
    Spectrum spectrum = setting.spectrum();
    unknowns = spectrum.dim();
    int dim = spelledOut ? setting.problem().dim() : spectrum.size();
    eigenvalues =
        spelledOut
            ? setting.eigenvalues(budget)
            : IntStream.range(0, dim).mapToDouble(spectrum::eigenvalue).toArray();
    counts = IntStream.range(0, dim).mapToLong(i -> spelledOut ? 1 : spectrum.count(i)).toArray();
    rows = perRow > 0 ? new RowCovariance((LeastSquares) setting.problem(), budget) : null;
    int pairs = rows == null ? dim : dim * (dim + 1) / 2;
    budget.reserve(512L * pairs);
    first = new int[pairs];
    second = new int[pairs];
    for (int apart = 0, pair = 0; pair < pairs; apart++) {
      for (int i = 0; i + apart < dim; i++, pair++) {
        first[pair] = i;
        second[pair] = i + apart;
      }
    }
  }

  /** The covariance of the additive terms on a pair of single coordinates. */
  double additive(ModalNoise noise, int pair) {
    int i = first[pair];
    int j = second[pair];
    return noise.covariance(i, j) * noiseScale(eigenvalues[i]) * noiseScale(eigenvalues[j]);
  }

  /** The noise's factor on a mode. A flat mode adds to neither f nor the gradient, so it gets 0. */
  static double noiseScale(double eigenvalue) {
    return eigenvalue == 0 ? 0 : 1 / Math.sqrt(eigenvalue);
  }

  /**
   * The noise's covariance at a point.
   *
   * @param moments the second moments of the point's error
   * @param mean its mean, or null for only the part that is linear in the moments
   */
  double[] covariance(double[] moments, double @Nullable [] mean, Budget budget) {
    budget.poll();
    int dim = eigenvalues.length;
    double[] covariance = new double[moments.length];
    // Eigenvalues count in units of the least above 0, as a squared gradient can overflow.
    double unit = Arrays.stream(eigenvalues).filter(value -> value > 0).findFirst().orElse(1);
    double squaredGradient = 0;
    for (int i = 0; i < dim; i++) {
      squaredGradient += eigenvalues[i] / unit * moments[i];
    }
    for (int i = 0; i < dim; i++) {
      covariance[i] =
          eigenvalues[i] == 0
              ? 0
              : relative * squaredGradient * counts[i] / (unknowns * (eigenvalues[i] / unit));
    }
    if (rows != null) {
      double[] matrix = new double[PackedTriangle.entries(dim + 1)];
      for (int pair = 0; pair < moments.length; pair++) {
        matrix[PackedTriangle.at(second[pair], first[pair])] = moments[pair];
      }
      for (int i = 0; mean != null && i <= dim; i++) {
        matrix[PackedTriangle.at(dim, i)] = (i < dim ? mean[i] : rows.residual()) * rows.residual();
      }
      double[] ofRow = rows.at(matrix, budget);
      for (int pair = 0; pair < moments.length; pair++) {
        covariance[pair] += perRow * ofRow[PackedTriangle.at(second[pair], first[pair])];
      }
    }
    return covariance;
  }
}
