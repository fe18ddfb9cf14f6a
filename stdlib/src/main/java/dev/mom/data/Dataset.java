package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Refusal;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Examples to learn from: a row of finite features and a finite target for each. Immutable. */
public final class Dataset {
  private final Matrix features;
  private final double[] targets;
  private final List<String> columns;
  private final double @Nullable [] truth;
  private @Nullable Boolean zeroBased;

  /**
   * Takes over the array.
   *
   * @param columns a name for each column of the features
   */
  public Dataset(Matrix features, double[] targets, List<String> columns) {
    this(features, targets, columns, null);
  }

  Dataset(Matrix features, double[] targets, List<String> columns, double @Nullable [] truth) {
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
    this.truth = truth;
  }

  /** A dataset whose columns are called x0, x1 and so on. Takes over the array. */
  public Dataset(Matrix features, double[] targets) {
    this(features, targets, numberedNames(features.columns()));
  }

  /** The names x0, x1 and so on, made on demand because sparse data can have millions. */
  static List<String> numberedNames(int count) {
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        return "x" + Objects.checkIndex(index, count);
      }

      @Override
      public int size() {
        return count;
      }
    };
  }

  /** A dataset of numbers that are not yet known to be finite. Takes over the array. */
  public static Dataset checked(Matrix features, double[] targets) {
    double[] stored =
        features instanceof DenseMatrix dense
            ? dense.entries()
            : ((SparseMatrix) features).entries();
    if (!Arrays.stream(stored).allMatch(Double::isFinite)) {
      throw Refusal.ofArgument("data", "every feature must be a finite number");
    }
    if (!Arrays.stream(targets).allMatch(Double::isFinite)) {
      throw Refusal.ofArgument("target", "every target must be a finite number");
    }
    return new Dataset(features, targets);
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

  /** Records the first index of the LIBSVM file. Only its reader calls this, on a new dataset. */
  Dataset indexedFrom(int base) {
    zeroBased = base == 0;
    return this;
  }

  /** Whether the LIBSVM file's indices count from 0, or null if the data is not such a file's. */
  public @Nullable Boolean zeroBased() {
    return zeroBased;
  }

  /** The weights that made synthetic targets, in an array that must not be changed. */
  public double @Nullable [] truth() {
    return truth;
  }
}
