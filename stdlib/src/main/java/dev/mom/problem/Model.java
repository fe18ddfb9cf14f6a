package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.Optional;

/** A problem that fits a model to a dataset, so that its x means the same on other data. */
public interface Model extends RowProblem {
  /** Whether the ridge and any penalty leave an entry of x alone, as they do a free intercept. */
  boolean isFree(int entry);

  /** Positive numbers in proportion to the Hessian's diagonal, which speed up Newton's method. */
  default double[] scales(Budget budget) {
    return Vectors.filled(dim(), 1);
  }

  ModelForm form();

  /** The same model, with the same classes, ridge and start, on other rows. */
  Model on(Dataset data, Budget budget);

  /** The mean over the rows of their loss at x, with neither ridge nor penalty. */
  Node meanLoss(Node x);

  /** The share of rows whose label the model predicts at x, if it is a classifier. */
  default Optional<Node> accuracy(Node x) {
    return Optional.empty();
  }
}
