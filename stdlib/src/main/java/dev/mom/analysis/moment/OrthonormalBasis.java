package dev.mom.analysis.moment;

import dev.mom.linalg.Vectors;
import java.util.ArrayList;
import java.util.List;

/** A growing list of orthonormal vectors. */
final class OrthonormalBasis {
  private final List<double[]> vectors = new ArrayList<>();

  int size() {
    return vectors.size();
  }

  double[] get(int index) {
    return vectors.get(index);
  }

  /** Takes over a vector that is orthogonal to the others, and scales it to length 1. */
  void add(double[] vector) {
    double length = Vectors.norm(vector);
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= length;
    }
    vectors.add(vector);
  }

  /** Removes the basis's part from a vector, and returns its weights. */
  double[] removeFrom(double[] vector) {
    return removeFrom(vector, 0);
  }

  /** The same, but what is left need not be orthogonal once its length is negligible. */
  double[] removeFrom(double[] vector, double negligible) {
    double[] weights = new double[size()];
    // The second pass removes what the first one's rounding left.
    for (int pass = 0; pass < 2 && !(Vectors.norm(vector) <= negligible); pass++) {
      for (int i = 0; i < weights.length; i++) {
        double weight = Vectors.dot(vectors.get(i), vector);
        Vectors.addScaled(-weight, vectors.get(i), vector);
        weights[i] += weight;
      }
    }
    return weights;
  }

  double[] combine(double[] weights) {
    double[] sum = new double[vectors.get(0).length];
    for (int i = 0; i < weights.length; i++) {
      Vectors.addScaled(weights[i], vectors.get(i), sum);
    }
    return sum;
  }
}
