package dev.mom.data;

import dev.mom.linalg.Matrix;
import dev.mom.work.Refusal;
import java.util.List;

/** Examples to learn from: a row of finite features and a finite target for each. Immutable. */
public final class Dataset {
  private final Matrix features;
  private final double[] targets;
  private final List<String> columns;

  /**
   * Takes over the array.
   *
   * @param columns a name for each column of the features
   */
  public Dataset(Matrix features, double[] targets, List<String> columns) {
    if (features.rows() != targets.length) {
      throw Refusal.ofArgument(
          "target",
          "there are " + features.rows() + " rows of features but " + targets.length + " targets");
    }
    if (features.rows() == 0 || features.columns() == 0) {
      throw new Refusal("a dataset needs at least one row and one feature");
    }
    this.features = features;
    this.targets = targets;
    this.columns = columns;
  }

  /** A dataset whose columns are called x0, x1 and so on. Takes over the array. */
  public Dataset(Matrix features, double[] targets) {
    this(features, targets, new NumberedNames("x", features.columns()));
  }

  /** Dense or sparse, with an intercept's column of ones last, if there is one. */
  public Matrix features() {
    return features;
  }

  /** The dataset's own array, which must not be changed. */
  public double[] targets() {
    return targets;
  }

  public List<String> columns() {
    return columns;
  }
}
