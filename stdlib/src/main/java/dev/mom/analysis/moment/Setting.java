package dev.mom.analysis.moment;

import dev.mom.linalg.Vectors;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** A quadratic and the additive part of a noise, along the quadratic's eigenvectors. */
public record Setting(Quadratic problem, Spectrum spectrum, ModalNoise noise) {
  /** The minimizer's components along the eigenvectors. */
  public double[] minimizer(Budget budget) {
    return problem.toModes(
        problem.minimizer(budget).orElseThrow(() -> new Refusal("the minimizer cannot be found")),
        budget);
  }

  /** The components of the vector of ones, which a number in a method's `[0]` line stands for. */
  public double[] ones(Budget budget) {
    return problem.toModes(Vectors.filled(problem.dim(), 1), budget);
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
