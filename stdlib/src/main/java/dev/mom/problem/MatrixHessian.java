package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.linalg.decomposition.SymmetricMatrix;
import dev.mom.linalg.product.MatrixProduct;
import dev.mom.work.Budget;
import java.util.Optional;

/** A Hessian with entries off its diagonal. */
record MatrixHessian(SymmetricMatrix entries) implements Hessian {
  @Override
  public long dim() {
    return entries.matrix().rows();
  }

  @Override
  public boolean isIndefinite() {
    return entries.isIndefinite();
  }

  @Override
  public Node times(Node x) {
    return MatrixProduct.of(entries.matrix(), x);
  }

  @Override
  public Node halfQuadraticForm(Node x) {
    return x.dot(times(x)).times(0.5);
  }

  @Override
  public Optional<double[]> solve(double[] b, Budget budget) {
    return entries.solve(b, budget);
  }

  @Override
  public Modes modes() {
    return new Modes.Computed(entries);
  }
}
