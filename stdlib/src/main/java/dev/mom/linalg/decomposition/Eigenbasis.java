package dev.mom.linalg.decomposition;

import dev.mom.work.Budget;

/** Unit eigenvectors by rising eigenvalue, in any form that can rotate a vector. */
public interface Eigenbasis {
  /** A vector's components along the eigenvectors. */
  double[] toModes(double[] vector, Budget budget);

  /** The inverse of {@link #toModes}. */
  double[] fromModes(double[] components, Budget budget);

  /** The eigenvectors as rows that must not be changed. Writing them out may take cubic time. */
  double[][] vectors(Budget budget);
}
