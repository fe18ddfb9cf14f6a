package dev.mom.problem;

import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;

/**
 * The mean of (a'x - y)^2 / 2 over rows a with targets y, plus ridge |x|^2 / 2. Its eigenvalues
 * include the ridge.
 */
public interface LeastSquares extends Quadratic, Model {
  /** The rows a. */
  Matrix features();

  double ridge();

  /** a'x* - y for each row. Refuses where the minimizer cannot be found. */
  double[] residuals(Budget budget);
}
