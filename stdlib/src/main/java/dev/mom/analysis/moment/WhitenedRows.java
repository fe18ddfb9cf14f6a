package dev.mom.analysis.moment;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrices;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.RowMoments;
import dev.mom.linalg.Vectors;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The rows of a least-squares problem, each rotated to the modes and followed by its residual. All
 * coordinates have one scale: each is divided by the root of its eigenvalue, and the residual by
 * its root mean square. All tunings on the problem share them.
 */
final class WhitenedRows {
  private static final Map<LeastSquares, WhitenedRows> MADE =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The residuals' root mean square, which stands for the number 1 in the last coordinate. */
  final double residual;

  final int count;
  private final int size;
  private final RowMoments moments;
  private final Matrix gram;

  static WhitenedRows of(LeastSquares problem, Budget budget) {
    WhitenedRows rows = MADE.get(problem);
    if (rows == null) {
      rows = new WhitenedRows(problem, budget);
      MADE.put(problem, rows);
    }
    return rows;
  }

  private WhitenedRows(LeastSquares problem, Budget budget) {
    count = problem.rows();
    int dim = problem.dim();
    size = dim + 1;
    double[] residuals = problem.residuals(budget);
    residual = Vectors.norm(residuals) / Math.sqrt(count);
    Spectrum spectrum = problem.spectrum(budget);
    double[][] map = new double[size][];
    for (int mode = 0; mode < dim; mode++) {
      double[] unit = new double[dim];
      unit[mode] = 1 / Math.sqrt(spectrum.eigenvalue(mode));
      map[mode] = Arrays.copyOf(problem.fromModes(unit, budget), size);
    }
    map[dim] = new double[size];
    map[dim][dim] = residual == 0 ? 0 : 1 / residual;
    moments =
        new RowMoments(
            count,
            row -> Vectors.followedBy(problem.features().row(row), residuals[row]),
            map,
            budget);
    gram = new DenseMatrix(size, size, moments.second(budget));
  }

  /**
   * The covariance of a row's gradient at a point with these moments, from a pass over all rows.
   */
  double[] covariance(double[] pointMoments, Budget budget) {
    double[] covariance = moments.fourth(pointMoments, budget);
    Matrix half = Matrices.times(gram, new DenseMatrix(size, size, pointMoments), budget);
    Vectors.addScaled(
        -1, Matrices.dense(Matrices.times(half, gram, budget), budget).entries(), covariance);
    return covariance;
  }
}
