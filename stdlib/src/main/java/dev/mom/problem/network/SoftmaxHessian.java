package dev.mom.problem.network;

import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.GramProduct;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.Problem.DenseHessian;
import dev.mom.problem.Ridge;
import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * The Hessian of softmax regression. Each pair of classes curves the difference of their weights by
 * X'W X / n, where a row's weight is the product of the two probabilities.
 */
record SoftmaxHessian(Matrix features, int classes, Ridge ridge) implements DenseHessian {
  /** What an exponential and a division cost, in multiplications. */
  private static final int LINK_COST = 30;

  @Override
  public double cost() {
    double perClass = 2.0 * features.stored() + (double) LINK_COST * features.rows();
    return classes * (perClass + (classes - 1) / 2.0 * GramProduct.cost(features));
  }

  @Override
  public double[][] at(double[] x, Budget budget) {
    int width = features.columns();
    double[][] chances = probabilities(x, budget);
    budget.reserve(8L * x.length * x.length);
    double[][] hessian = new double[x.length][x.length];
    for (int one = 0; one < classes; one++) {
      for (int other = 0; other < one; other++) {
        double[] p = chances[one];
        double[] q = chances[other];
        double[][] pair = GramProduct.of(features, row -> p[row] * q[row] / p.length, budget);
        add(1, pair, hessian, one * width, one * width);
        add(1, pair, hessian, other * width, other * width);
        add(-1, pair, hessian, one * width, other * width);
        add(-1, pair, hessian, other * width, one * width);
      }
    }
    return ridge.addedTo(hessian);
  }

  /** By class, and then by row. */
  private double[][] probabilities(double[] x, Budget budget) {
    int width = features.columns();
    double[][] odds = new double[classes][];
    Arrays.setAll(
        odds,
        i -> Matrices.times(features, Arrays.copyOfRange(x, i * width, (i + 1) * width), budget));
    budget.reserve(16L * features.rows());
    double[] largest = Vectors.filled(features.rows(), Double.NEGATIVE_INFINITY);
    double[] sums = new double[largest.length];
    for (double[] outputs : odds) {
      Arrays.setAll(largest, row -> Math.max(largest[row], outputs[row]));
    }
    for (double[] own : odds) {
      budget.poll();
      Arrays.setAll(own, row -> StrictMath.exp(own[row] - largest[row]));
      Vectors.addScaled(1, own, sums);
    }
    for (double[] own : odds) {
      Arrays.setAll(own, row -> own[row] / sums[row]);
    }
    return odds;
  }

  private static void add(int sign, double[][] block, double[][] sum, int top, int left) {
    for (int i = 0; i < block.length; i++) {
      for (int j = 0; j < block.length; j++) {
        sum[top + i][left + j] += sign * block[i][j];
      }
    }
  }
}
