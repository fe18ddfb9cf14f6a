package dev.mom.problem;

import dev.mom.linalg.decomposition.SemidefiniteOperator;
import dev.mom.work.Budget;

/** A quadratic's eigenvalues and eigenvectors, as {@link Quadratic} describes them. */
public interface Modes {
  double smallest(Budget budget);

  double largest(Budget budget);

  double[] eigenvalues(Budget budget);

  Spectrum spectrum(Budget budget);

  double[] toModes(double[] vector, Budget budget);

  double[] fromModes(double[] components, Budget budget);

  /** The modes of a matrix that has to be decomposed. */
  record Computed(SemidefiniteOperator matrix) implements Modes {
    @Override
    public double smallest(Budget budget) {
      return matrix.smallest(budget);
    }

    @Override
    public double largest(Budget budget) {
      return matrix.largest(budget);
    }

    @Override
    public double[] eigenvalues(Budget budget) {
      return matrix.eigenvalues(budget);
    }

    @Override
    public Spectrum spectrum(Budget budget) {
      return Spectrum.of(eigenvalues(budget));
    }

    @Override
    public double[] toModes(double[] vector, Budget budget) {
      return matrix.eigensystem(budget).toModes(vector, budget);
    }

    @Override
    public double[] fromModes(double[] components, Budget budget) {
      return matrix.eigensystem(budget).fromModes(components, budget);
    }
  }
}
