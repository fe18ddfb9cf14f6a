package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Budget;
import java.util.Optional;

/** A quadratic's matrix Q. */
public sealed interface Hessian permits DiagonalHessian, MatrixHessian {
  long dim();

  /** Whether Q has a negative eigenvalue, so that the quadratic has no minimum. */
  boolean isIndefinite();

  Node times(Node x);

  /** x'Q x / 2. */
  Node halfQuadraticForm(Node x);

  /** An x with Q x = b, if there is one and it can be found. */
  Optional<double[]> solve(double[] b, Budget budget);

  Modes modes();
}
