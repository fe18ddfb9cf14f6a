package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Half a weight times the squared norm of x, less any entries that it leaves free. */
public final class Ridge {
  private final double weight;

  /** The weight, or a vector with each entry's. */
  private final Node factors;

  private final IntPredicate isFree;

  private Ridge(double weight, Node factors, IntPredicate isFree) {
    this.weight = ProblemArguments.size("ridge", weight);
    this.factors = factors;
    this.isFree = isFree;
  }

  /** A ridge on every entry. */
  public static Ridge of(double weight) {
    return new Ridge(weight, Node.constant(weight), entry -> false);
  }

  /** A ridge that leaves some of {@code dim} entries alone, such as intercepts. */
  public static Ridge except(IntPredicate isFree, double weight, int dim, Budget budget) {
    if (weight == 0) {
      return new Ridge(0, Node.ZERO, isFree);
    }
    budget.reserve((long) Double.BYTES * dim);
    double[] each = IntStream.range(0, dim).mapToDouble(i -> isFree.test(i) ? 0 : weight).toArray();
    return new Ridge(weight, Node.data(each), isFree);
  }

  /** The ridge of a linear model, which has a weight for each feature and each of its outputs. */
  public static Ridge onFeatures(
      Dataset data, int outputs, double weight, boolean freeIntercept, Budget budget) {
    if (!freeIntercept) {
      return of(weight);
    }
    if (!data.endsWithOnes()) {
      throw Refusal.ofArgument(
          "free_intercept", "the data has no intercept", "give `dataset` `intercept: true`");
    }
    int features = data.features().columns();
    return except(entry -> entry % features == features - 1, weight, features * outputs, budget);
  }

  public boolean isFree(int entry) {
    return isFree.test(entry);
  }

  public double weight() {
    return weight;
  }

  public boolean coversAll() {
    return factors.isScalar();
  }

  public Node value(Node x) {
    return gradient(x).dot(x).times(0.5);
  }

  public Node gradient(Node x) {
    return x.times(factors);
  }

  /** Adds its curvature to a Hessian, and returns that. */
  public double[][] addedTo(double[][] hessian) {
    for (int i = 0; i < hessian.length; i++) {
      hessian[i][i] += isFree(i) ? 0 : weight;
    }
    return hessian;
  }
}
