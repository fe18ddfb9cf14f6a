package dev.mom.linalg.decomposition;

import dev.mom.work.Budget;

/**
 * A positive semidefinite matrix. Each result is found on first need, and kept. An eigenvalue that
 * rounding cannot tell from 0 is exactly 0.
 */
public interface SemidefiniteOperator {
  /** The smallest eigenvalue. An estimate errs downward. Refuses where it is out of reach. */
  double smallest(Budget budget);

  /** The largest eigenvalue. An estimate errs upward. */
  double largest(Budget budget);

  /** All eigenvalues, rising, in an array that must not be changed. Refuses too many. */
  double[] eigenvalues(Budget budget);

  /** The eigenvectors, in the order of the eigenvalues. Refuses too many. */
  Eigenbasis eigenbasis(Budget budget);
}
