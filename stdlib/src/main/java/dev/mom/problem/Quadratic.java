package dev.mom.problem;

import dev.mom.work.Budget;

/** f(x) - f* = (x - x*)' Q (x - x*) / 2, with no penalty. Its mu and L are always known. */
public interface Quadratic extends Problem {
  /** All eigenvalues of Q. Refuses where there are too many to find. */
  Spectrum spectrum(Budget budget);

  /**
   * A vector's components along the eigenvectors, in the spectrum's order. An eigenvalue with a
   * count has that many components in a row.
   */
  double[] toModes(double[] vector, Budget budget);

  /** The inverse of {@link #toModes}. */
  double[] fromModes(double[] components, Budget budget);
}
