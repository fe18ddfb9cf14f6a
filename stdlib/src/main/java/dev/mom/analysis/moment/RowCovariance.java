package dev.mom.analysis.moment;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrices;
import dev.mom.linalg.Matrix;
import dev.mom.problem.LeastSquares;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The covariance of one random row's gradient in least squares, as a linear function of the moments
 * of the point. Each row is rotated to the modes and followed by its residual, so that one matrix
 * of size d + 1 holds the point's second moments, its mean and the number 1.
 */
final class RowCovariance {
  /** A block of this many rows stays in the cache. */
  private static final int BLOCK = 256;

  /** A matrix this close to the span of those seen before needs no pass over the data. */
  private static final double SEEN = 1e-13;

  private static final long MOST_REMEMBERED_BYTES = 32 << 20;

  private final List<DenseMatrix> blocks = new ArrayList<>();
  private final int rows;
  private final int size;
  private final double residual;
  private final Matrix gram;
  private final Basis seen = new Basis();
  private final List<double[]> images = new ArrayList<>();

  /** Divides each coordinate by the root of its eigenvalue, so that all have one scale. */
  RowCovariance(LeastSquares problem, double[] eigenvalues, Budget budget) {
    rows = problem.rows();
    size = eigenvalues.length + 1;
    budget.reserve(8L * rows * size);
    double[] residuals = problem.residuals(budget);
    residual = Basis.norm(residuals) / Math.sqrt(rows);
    double[] sum = new double[size * size];
    for (int from = 0; from < rows; from += BLOCK) {
      budget.poll();
      int count = Math.min(BLOCK, rows - from);
      double[] entries = new double[count * size];
      for (int i = 0; i < count; i++) {
        double[] row = problem.toModes(problem.features().row(from + i), budget);
        for (int j = 0; j < row.length; j++) {
          entries[i * size + j] = row[j] / Math.sqrt(eigenvalues[j]);
        }
        entries[i * size + size - 1] = residual == 0 ? 0 : residuals[from + i] / residual;
      }
      DenseMatrix block = new DenseMatrix(count, size, entries);
      blocks.add(block);
      Basis.addTo(sum, 1.0 / rows, product(Matrices.transpose(block, budget), block, budget));
    }
    gram = new DenseMatrix(size, size, sum);
  }

  /** The residuals' root mean square, which stands for the number 1 in the last coordinate. */
  double residual() {
    return residual;
  }

  /** Takes over the moments, row after row. The result has their layout. */
  synchronized double[] at(double[] moments, Budget budget) {
    double length = Basis.norm(moments);
    double[] weights = seen.removeFrom(moments);
    double[] covariance = new double[moments.length];
    for (int i = 0; i < weights.length; i++) {
      Basis.addTo(covariance, weights[i], images.get(i));
    }
    double unseen = Basis.norm(moments);
    if (!(unseen <= SEEN * length)) {
      double[] image = overRows(new DenseMatrix(size, size, moments), budget);
      Basis.addTo(covariance, 1, image);
      // Past a quarter as many matrices as rows, a pass over the rows is quicker.
      if (Double.isFinite(unseen)
          && 4 * seen.size() < rows
          && 16L * seen.size() * moments.length < MOST_REMEMBERED_BYTES) {
        seen.add(moments);
        images.add(Arrays.stream(image).map(entry -> entry / unseen).toArray());
      }
    }
    return covariance;
  }

  private double[] overRows(DenseMatrix moments, Budget budget) {
    double[] covariance = new double[size * size];
    for (DenseMatrix block : blocks) {
      double[] entries = block.entries();
      double[] weighted = product(block, moments, budget);
      for (int from = 0; from < entries.length; from += size) {
        double squaredError = 0;
        for (int j = from; j < from + size; j++) {
          squaredError += weighted[j] * entries[j];
        }
        for (int j = from; j < from + size; j++) {
          weighted[j] = squaredError * entries[j];
        }
      }
      DenseMatrix scaled = new DenseMatrix(block.rows(), size, weighted);
      Basis.addTo(
          covariance, 1.0 / rows, product(Matrices.transpose(block, budget), scaled, budget));
    }
    Basis.addTo(covariance, -1, product(Matrices.times(gram, moments, budget), gram, budget));
    return covariance;
  }

  private static double[] product(Matrix left, Matrix right, Budget budget) {
    return Matrices.dense(Matrices.times(left, right, budget), budget).entries();
  }
}
