package dev.mom.certificate.guarantee;

import dev.mom.certificate.sdp.ShortVectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Minimizes |y - sum w[i] z[i]|^2 / 2 + scale * sum w[i] c[i] over weights w that are not negative
 * and add up to 1, by an active-set method like Wolfe's for the nearest point of a polytope.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record SimplexMinimum(double[][] points, double[] costs) {
  /** Makes the step among dependent points long and finite, so that it ends where a weight is 0. */
  private static final double RIDGE = 1e-14;

  /** Each point enters once or twice. Only rounding could make the method go on for longer. */
  private static final int ROUNDS_PER_POINT = 8;

  double[] weights(double[] y, double scale) {
    double[] weights = new double[points.length];
    weights[0] = 1;
    List<Integer> support = new ArrayList<>(List.of(0));
    for (int round = 0; round < ROUNDS_PER_POINT * points.length; round++) {
      double[] slopes = slopes(weights, y, scale);
      int best = 0;
      for (int i = 0; i < slopes.length; i++) {
        best = slopes[i] < slopes[best] ? i : best;
      }
      if (support.contains(best)) {
        break;
      }
      support.add(best);
      while (!descend(support, weights, slopes)) {
        slopes = slopes(weights, y, scale);
      }
      if (!support.contains(best)) {
        break;
      }
    }
    return weights;
  }

  private double[] slopes(double[] weights, double[] y, double scale) {
    double[] residual = ShortVectors.add(ShortVectors.combination(points, weights), -1, y);
    double[] slopes = new double[points.length];
    Arrays.setAll(slopes, i -> ShortVectors.dot(points[i], residual) + scale * costs[i]);
    return slopes;
  }

  /** Takes Newton's step among the support. False if it stopped short, and dropped a point. */
  private boolean descend(List<Integer> support, double[] weights, double[] slopes) {
    double[] move = newtonStep(support, slopes);
    double length = 1;
    int blocking = -1;
    for (int i = 0; i < move.length; i++) {
      if (weights[support.get(i)] + length * move[i] < 0) {
        length = -weights[support.get(i)] / move[i];
        blocking = i;
      }
    }
    for (int i = 0; i < move.length; i++) {
      weights[support.get(i)] =
          i == blocking ? 0 : Math.max(0, weights[support.get(i)] + length * move[i]);
    }
    if (blocking >= 0) {
      support.remove(blocking);
    }
    return blocking < 0;
  }

  private double[] newtonStep(List<Integer> support, double[] slopes) {
    int count = support.size() - 1;
    double[] move = new double[count + 1];
    if (count == 0) {
      return move;
    }
    int base = support.get(count);
    double[][] edges = new double[count][];
    Arrays.setAll(edges, i -> ShortVectors.add(points[support.get(i)].clone(), -1, points[base]));
    double size =
        Arrays.stream(points).mapToDouble(z -> ShortVectors.dot(z, z)).max().orElseThrow();
    DMatrixRMaj gram = new DMatrixRMaj(count, count);
    DMatrixRMaj fall = new DMatrixRMaj(count, 1);
    for (int i = 0; i < count; i++) {
      fall.set(i, slopes[base] - slopes[support.get(i)]);
      for (int j = 0; j < count; j++) {
        gram.set(i, j, ShortVectors.dot(edges[i], edges[j]));
      }
      gram.add(i, i, RIDGE * (gram.get(i, i) + RIDGE * size) + Double.MIN_NORMAL / RIDGE);
    }
    DMatrixRMaj step = new DMatrixRMaj(count, 1);
    if (CommonOps_DDRM.solve(gram, fall, step)) {
      for (int i = 0; i < count; i++) {
        move[i] = step.get(i);
        move[count] -= move[i];
      }
    }
    return move;
  }
}
