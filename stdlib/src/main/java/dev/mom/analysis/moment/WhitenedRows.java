package dev.mom.analysis.moment;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.PackedTriangle;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.RowMoments;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a least-squares problem, each rotated to the modes and followed by its residual. All
 * coordinates have one scale: each is divided by the root of its eigenvalue, and the residual by
 * its root mean square. All tunings on the problem share them.
 */
final class WhitenedRows {
  private static final Map<LeastSquares, WhitenedRows> MADE =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** A larger table would not stay in the cache. */
  private static final double MOST_TABLE_ENTRIES = 1 << 21;

  /** A table may cost a fraction of a second, or else as many passes as a few measures take. */
  private static final double CHEAP_WORK = 1e9;

  private static final double CHEAP_PASSES = 60;

  /** The residuals' root mean square, which stands for the number 1 in the last coordinate. */
  final double residual;

  final int count;
  private final int size;
  private final RowMoments moments;
  private final Matrix gram;

  /** For each packed moment, the covariance that one unit of it gives. */
  private final double @Nullable [][] table;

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
      unit[mode] = MultiplicativeNoise.noiseScale(spectrum.eigenvalue(mode));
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
    double[] second = moments.second(budget);
    gram = new DenseMatrix(size, size, PackedTriangle.whole(second, size));
    table = tablePays() ? tabulate(second, budget) : null;
  }

  /** Only the sizes decide, so that no result depends on what was asked before. */
  private boolean tablePays() {
    double entries = Math.pow(PackedTriangle.entries(size), 2);
    double pass = (double) count * size * size;
    return entries <= Math.min(MOST_TABLE_ENTRIES, pass)
        && count * entries / 6 <= Math.max(CHEAP_WORK, CHEAP_PASSES * pass);
  }

  private double[][] tabulate(double[] second, Budget budget) {
    double[][] images = moments.fourthTable(budget);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        double[] image = images[PackedTriangle.at(i, j)];
        for (int k = 0, at = 0; k < size; k++) {
          for (int l = 0; l <= k; l++, at++) {
            double ofMean =
                second[PackedTriangle.at(i, k)] * second[PackedTriangle.at(j, l)]
                    + second[PackedTriangle.at(i, l)] * second[PackedTriangle.at(j, k)];
            image[at] = (2 * image[at] - ofMean) / (i == j ? 2 : 1);
          }
        }
      }
    }
    return images;
  }

  /** Whether {@link #covariance} needs no pass over the rows. */
  boolean isTabulated() {
    return table != null;
  }

  /** The covariance of a row's gradient at a point with these moments. Both are packed. */
  double[] covariance(double[] pointMoments, Budget budget) {
    if (table != null) {
      return Vectors.combination(pointMoments, table);
    }
    double[] covariance = moments.fourth(pointMoments, budget);
    Matrix whole = new DenseMatrix(size, size, PackedTriangle.whole(pointMoments, size));
    Matrix ofMean = Matrices.times(Matrices.times(gram, whole, budget), gram, budget);
    Vectors.addScaled(
        -1, PackedTriangle.packed(Matrices.dense(ofMean, budget).entries(), size), covariance);
    return covariance;
  }
}
