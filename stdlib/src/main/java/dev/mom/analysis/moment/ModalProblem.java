package dev.mom.analysis.moment;

import dev.mom.linalg.Vectors;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A quadratic and the additive part of a noise, along the quadratic's eigenvectors.
 *
 * @param measure what takes the place of f - f* in all that is computed from this
 */
public record ModalProblem(
    Quadratic problem, Spectrum spectrum, ModalNoise noise, ErrorMeasure measure) {
  /** The measure of an error of this size along an eigenvector. */
  double measureOf(double error, double eigenvalue) {
    return eigenvalue * error * error / 2 * measure.perGap(eigenvalue);
  }

  /** The minimizer's components along the eigenvectors. */
  public double[] minimizer(Budget budget) {
    return problem.toModes(
        problem.minimizer(budget).orElseThrow(() -> new Refusal("the minimizer cannot be found")),
        budget);
  }

  /**
   * All that the mean of one coordinate depends on, at any step.
   *
   * @param one its component of the vector of ones, which a number in a `[0]` line stands for
   */
  public record Inputs(double start, double one, double bias, double minimizer) {
    public double error() {
      return start - minimizer;
    }
  }

  /** The inputs of each coordinate. */
  public IntFunction<Inputs> inputs(Budget budget) {
    budget.reserve(32L * problem.dim());
    double[] start = problem.toModes(problem.start(), budget);
    double[] ones = problem.toModes(Vectors.filled(problem.dim(), 1), budget);
    double[] minimizer = minimizer(budget);
    return i -> new Inputs(start[i], ones[i], noise.bias(i), minimizer[i]);
  }

  /** The eigenvalue of each coordinate, with counts written out. */
  public double[] eigenvalues(Budget budget) {
    budget.reserve(8L * problem.dim());
    double[] eigenvalues = new double[problem.dim()];
    for (int mode = 0, at = 0; mode < spectrum.size(); at += (int) spectrum.count(mode++)) {
      Arrays.fill(eigenvalues, at, at + (int) spectrum.count(mode), spectrum.eigenvalue(mode));
    }
    return eigenvalues;
  }
}
