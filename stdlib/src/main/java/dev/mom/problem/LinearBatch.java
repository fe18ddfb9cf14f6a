package dev.mom.problem;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.linalg.Matrix;

/**
 * The gradient of a linear model over a batch. Its call takes x and the row numbers. It is a sum of
 * the rows, so on sparse data it reads and sets only the entries of x that those rows name.
 */
public interface LinearBatch extends Operator {
  /** x holds a weight for each column: those of one output, and then those of the next. */
  Matrix features();

  /**
   * The derivatives of the batch's mean loss in its margins.
   *
   * @param margins each row's products with the weights of each output, row after row
   */
  Node slopes(Node margins, Node rows);
}
