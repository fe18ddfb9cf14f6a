package dev.mom.problem;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.decomposition.SemidefiniteOperator;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import java.util.Arrays;

/** A quadratic's eigenvalues and eigenvectors, as {@link Quadratic} describes them. */
public interface Modes {
  double smallest(Budget budget);

  double largest(Budget budget);

  double[] eigenvalues(Budget budget);

  Spectrum spectrum(Budget budget);

  double[] toModes(double[] vector, Budget budget);

  default double[][] toModes(double[][] vectors, Budget budget) {
    return Arrays.stream(vectors).map(vector -> toModes(vector, budget)).toArray(double[][]::new);
  }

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
      return matrix.eigenbasis(budget).toModes(vector, budget);
    }

    @Override
    public double[][] toModes(double[][] vectors, Budget budget) {
      double[][] basis = matrix.eigenbasis(budget).vectors(budget);
      budget.reserve(8L * basis.length * basis.length);
      return TiledProduct.of(
          new MatrixView(vectors, basis.length),
          new MatrixView(basis, basis.length).transposed(),
          budget);
    }

    @Override
    public double[] fromModes(double[] components, Budget budget) {
      return matrix.eigenbasis(budget).fromModes(components, budget);
    }
  }
}
