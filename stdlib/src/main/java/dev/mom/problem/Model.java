package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.work.Budget;
import java.util.Optional;

/** A problem that fits a model to a dataset, so that its x means the same on other data. */
public interface Model extends RowProblem {
  /** The same model, with the same classes, ridge and start, on other rows. */
  Model on(Dataset data, Budget budget);

  /** The share of rows whose label the model predicts at x, if it is a classifier. */
  default Optional<Node> accuracy(Node x) {
    return Optional.empty();
  }
}
