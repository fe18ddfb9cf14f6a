package dev.mom.problem;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** f(x) - f* = (x - x*)' Q (x - x*) / 2, with no penalty. Its mu and L are always known. */
public interface Quadratic extends Problem {
  /** The dimension, which counts can take beyond what {@link #dim} holds. */
  default long unknowns() {
    return dim();
  }

  /** The eigenvalues as they were listed, or else rising. The array must not be changed. */
  default double[] eigenvalues(Budget budget) {
    Spectrum spectrum = spectrum(budget);
    double[] eigenvalues = new double[spectrum.size()];
    Arrays.setAll(eigenvalues, spectrum::eigenvalue);
    return eigenvalues;
  }

  /** Whether Q is known to be diagonal, so that its eigenvectors are the coordinates. */
  default boolean isDiagonal() {
    return false;
  }

  /** Whether only mu and L were given, so that the eigenvalues stand for all between them. */
  default boolean standsForInterval() {
    return false;
  }

  /** Whether this stands for another problem near that problem's minimizer. */
  default boolean isLocalModel() {
    return false;
  }

  /** All eigenvalues of Q. Refuses where there are too many to find. */
  Spectrum spectrum(Budget budget);

  /**
   * A vector's components along the eigenvectors, in the spectrum's order. An eigenvalue with a
   * count has that many components in a row.
   */
  double[] toModes(double[] vector, Budget budget);

  /** The same for about as many vectors as there are unknowns, which is faster at once. */
  double[][] toModes(double[][] vectors, Budget budget);

  /** The inverse of {@link #toModes}. */
  double[] fromModes(double[] components, Budget budget);

  /**
   * For each eigenvalue that the spectrum lists, the length of the start's error along its
   * eigenvectors. With counts and one number as the start, this takes no memory of size d. The
   * array must not be changed.
   */
  default double[] startDistances(Budget budget) {
    Spectrum spectrum = spectrum(budget);
    double[] error =
        minimizer(budget).orElseThrow(() -> new Refusal("this quadratic has no minimum")).clone();
    double[] start = start();
    Arrays.setAll(error, i -> start[i] - error[i]);
    double[] components = toModes(error, budget);
    double[] distances = new double[spectrum.size()];
    for (int mode = 0, at = 0; mode < distances.length; at += (int) spectrum.count(mode++)) {
      distances[mode] =
          Vectors.norm(Arrays.copyOfRange(components, at, at + (int) spectrum.count(mode)));
    }
    return distances;
  }
}
