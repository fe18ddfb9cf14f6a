package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.work.Refusal;

/** A mean of losses over rows of data, from which minibatches can be drawn. */
public interface RowProblem extends Problem {
  int rows();

  /**
   * The gradient with the mean taken over some rows only. A ridge counts in full.
   *
   * @param batch a vector of row numbers, which may repeat; a fraction is to be dropped
   */
  Node batchGradient(Node x, Node batch);

  /** The smooth part of f, with the mean taken over the rows that {@link #batchGradient} takes. */
  default Node batchValue(Node x, Node batch) {
    throw new Refusal("this problem cannot give f over a batch", "`f(point)` takes all the rows");
  }
}
