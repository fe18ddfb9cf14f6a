package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Half a weight times the squared norm of x, less any entries that it leaves free. */
public final class Ridge {
  private final double weight;

  /** The weight, or a vector with each entry's. */
  private final Node factors;

  private Ridge(double weight, Node factors) {
    this.weight = ProblemArguments.size("ridge", weight);
    this.factors = factors;
  }

  /** A ridge on every entry. */
  public static Ridge of(double weight) {
    return new Ridge(weight, Node.constant(weight));
  }

  /** A ridge that leaves some of {@code dim} entries alone, such as intercepts. */
  public static Ridge except(IntPredicate isFree, double weight, int dim, Budget budget) {
    if (weight == 0) {
      return of(0);
    }
    budget.reserve((long) Double.BYTES * dim);
    double[] each = IntStream.range(0, dim).mapToDouble(i -> isFree.test(i) ? 0 : weight).toArray();
    return new Ridge(weight, Node.data(each));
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
}
