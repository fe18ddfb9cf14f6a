package dev.mom.analysis.moment;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.Quadratic;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The additive terms of a noise, along a quadratic's eigenvectors. A coordinate is a place in the
 * order of {@link Quadratic#toModes}.
 */
public final class ModalNoise {
  /** Rotating a covariance leaves off-diagonal rounding errors far below this. */
  private static final double UNCORRELATED = 1e-9;

  /** A term's covariance is {@code matrix}, or else {@code each} times the identity. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Term(
      double each, double @Nullable [][] matrix, double correlation, double excessKurtosis) {
    double covariance(int i, int j) {
      return matrix != null ? matrix[i][j] : i == j ? each : 0;
    }
  }

  private final List<Term> terms = new ArrayList<>();
  private double @Nullable [] bias;
  private double variance;
  private boolean splits = true;

  /** Leaves out minibatch and relative terms, and refuses those with no exact theory. */
  public ModalNoise(Noise noise, Quadratic problem, Budget budget) {
    for (NoiseTerm term : noise.terms()) {
      if (!term.isMultiplicative()) {
        Noise.Gaussian moments = term.matchingGaussian().orElseThrow(() -> noFormula(term));
        add(moments, term.excessKurtosis(), problem, budget);
      }
    }
  }

  private static Refusal noFormula(NoiseTerm term) {
    return new Refusal(
        "the gap has no exact formula under " + term.description(),
        "`simulate` measures it, and `hinf_squared` bounds its sum under any noise");
  }

  private void add(Noise.Gaussian gaussian, double kurtosis, Quadratic problem, Budget budget) {
    double[][] matrix = null;
    if (gaussian.covariance().isPresent() && gaussian.variance() > 0) {
      matrix = rotated(gaussian.covariance().get(), problem, budget);
    }
    terms.add(
        new Term(
            gaussian.variance() / problem.unknowns(), matrix, gaussian.correlation(), kurtosis));
    variance += gaussian.variance();
    List<Double> given = gaussian.bias();
    if (!given.isEmpty()) {
      budget.reserve(16L * problem.dim());
      double[] entries = new double[problem.dim()];
      Arrays.setAll(entries, i -> given.get(given.size() == 1 ? 0 : i));
      double[] rotated = problem.toModes(entries, budget);
      Arrays.setAll(entries, i -> bias(i) + rotated[i]);
      bias = entries;
    }
  }

  private double[][] rotated(Matrix covariance, Quadratic problem, Budget budget) {
    int dim = covariance.rows();
    budget.reserve(32L * dim * dim);
    double[][] rows = new double[dim][];
    Arrays.setAll(rows, covariance::row);
    MatrixView half = new MatrixView(problem.toModes(rows, budget), dim);
    double[][] rotated = problem.toModes(half.transposed().arrays, budget);
    double largest = 0;
    double coupling = 0;
    for (int j = 0; j < dim; j++) {
      budget.poll();
      double[] column = rotated[j];
      column[j] = Math.max(column[j], 0);
      largest = Math.max(largest, column[j]);
      for (int i = 0; i < j; i++) {
        coupling = Math.max(coupling, Math.abs(column[i]));
      }
    }
    splits &= coupling <= UNCORRELATED * largest;
    return rotated;
  }

  /** E|w|^2, less the bias's share. */
  double variance() {
    return variance;
  }

  /** Each term's variance on one coordinate. */
  public double[] variances(int coordinate) {
    double[] variances = new double[terms.size()];
    for (int i = 0; i < variances.length; i++) {
      variances[i] = terms.get(i).covariance(coordinate, coordinate);
    }
    return variances;
  }

  double covariance(int i, int j) {
    double sum = 0;
    for (Term term : terms) {
      sum += term.covariance(i, j);
    }
    return sum;
  }

  /** Whether a term has both a covariance and a correlation. */
  boolean couplesOverTime() {
    return terms.stream().anyMatch(term -> term.matrix() != null && term.correlation() != 0);
  }

  public double[] correlations() {
    double[] correlations = new double[terms.size()];
    for (int i = 0; i < correlations.length; i++) {
      correlations[i] = terms.get(i).correlation();
    }
    return correlations;
  }

  boolean isWhite() {
    for (Term term : terms) {
      if (term.correlation() != 0) {
        return false;
      }
    }
    return true;
  }

  public boolean isIsotropic() {
    for (Term term : terms) {
      if (term.matrix() != null) {
        return false;
      }
    }
    return true;
  }

  /** Whether different coordinates are uncorrelated. */
  public boolean splits() {
    return splits;
  }

  public boolean isBiased() {
    return bias != null;
  }

  public double bias(int coordinate) {
    return bias == null ? 0 : bias[coordinate];
  }

  /** The fourth cumulant of one of the problem's own coordinates, over the squared variance. */
  double kurtosis() {
    double sum = 0;
    for (Term term : terms) {
      if (term.each() > 0) {
        double share = term.each() / variance;
        sum += term.excessKurtosis() * share * share;
      }
    }
    return sum;
  }
}
