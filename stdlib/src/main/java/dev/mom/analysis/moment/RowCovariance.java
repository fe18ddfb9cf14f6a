package dev.mom.analysis.moment;

import dev.mom.linalg.PackedTriangle;
import dev.mom.linalg.Vectors;
import dev.mom.problem.LeastSquares;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The covariance of one random row's gradient in least squares, as a linear function of the moments
 * of the point. In the coordinates of {@link WhitenedRows}, one matrix of size d + 1 holds the
 * point's second moments, its mean and the number 1.
 */
final class RowCovariance {

  /** A matrix this close to the span of those seen before needs no pass over the data. */
  private static final double SEEN = 1e-13;

  private static final long MOST_REMEMBERED_BYTES = 32 << 20;

  private final WhitenedRows rows;
  private final OrthonormalBasis seen = new OrthonormalBasis();
  private final List<double[]> images = new ArrayList<>();

  RowCovariance(LeastSquares problem, Budget budget) {
    rows = WhitenedRows.of(problem, budget);
  }

  /** The residuals' root mean square, which stands for the number 1 in the last coordinate. */
  double residual() {
    return rows.residual;
  }

  /** Takes over the moments, as a packed {@link PackedTriangle}. The result has their layout. */
  synchronized double[] at(double[] moments, Budget budget) {
    if (rows.isTabulated()) {
      return rows.covariance(moments, budget);
    }
    double length = Vectors.norm(moments);
    double[] weights = seen.removeFrom(moments, SEEN * length);
    double[] covariance = new double[moments.length];
    for (int i = 0; i < weights.length; i++) {
      Vectors.addScaled(weights[i], images.get(i), covariance);
    }
    double unseen = Vectors.norm(moments);
    if (!(unseen <= SEEN * length)) {
      double[] image = rows.covariance(moments, budget);
      Vectors.addScaled(1, image, covariance);
      // Past a quarter as many matrices as rows, a pass over the rows is quicker.
      if (Double.isFinite(unseen)
          && 4 * seen.size() < rows.count
          && 16L * seen.size() * moments.length < MOST_REMEMBERED_BYTES) {
        seen.add(moments);
        images.add(Arrays.stream(image).map(entry -> entry / unseen).toArray());
      }
    }
    return covariance;
  }
}
