package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is done to features on their way into a dataset.
 *
 * @param standardize give each column mean 0 and population variance 1
 * @param intercept add a last column of ones
 */
public record Preparation(boolean standardize, boolean intercept, Missing missing) {
  public static final Preparation NONE = new Preparation(false, false, Missing.REFUSE);

  /** The name of the column of ones. */
  static final String INTERCEPT = "intercept";

  private static final int ROWS_PER_POLL = 256;

  /** A row of more numbers than this is enough work to poll the budget for. */
  private static final int WIDE_ROW = 4096;

  /** The statistics that preparing these features needs, or null if it needs none. */
  @Nullable Scaling fit(RawFeatures numbers, Budget budget) {
    return standardize || missing == Missing.MEAN ? new Scaling(numbers, budget) : null;
  }

  /** Sparse features stay sparse unless they are standardized. */
  Matrix apply(RawFeatures numbers, @Nullable Scaling scaling, Budget budget) {
    Matrix source = numbers.matrix();
    int columns = numbers.names().size();
    int width = width(columns);
    if (!standardize && missing != Missing.MEAN && source.columns() == width) {
      return source;
    }
    double[] means = scaling == null ? new double[0] : scaling.means();
    if (!standardize && source instanceof SparseMatrix sparse) {
      return completed(sparse, means, budget);
    }
    double[] entries = DataLimits.allocate(source.rows(), width, budget);
    for (int row = 0; row < source.rows(); row++) {
      pollAt(row, width, budget);
      double[] values = source.row(row);
      for (int at = 0; at < columns; at++) {
        entries[row * width + at] =
            standardize && scaling != null
                ? scaling.standardized(values[at], at)
                : filled(values[at], means, at);
      }
      if (intercept) {
        entries[row * width + columns] = 1;
      }
    }
    return new DenseMatrix(source.rows(), width, entries);
  }

  private static double filled(double value, double[] means, int column) {
    return Double.isNaN(value) ? means[column] : value;
  }

  private int width(int columns) {
    return intercept ? columns + 1 : columns;
  }

  List<String> names(List<String> columns) {
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        return intercept && index == columns.size() ? INTERCEPT : columns.get(index);
      }

      @Override
      public int size() {
        return width(columns.size());
      }
    };
  }

  /** Polls often enough in a loop over rows of this width. */
  public static void pollAt(int row, int width, Budget budget) {
    if (width > WIDE_ROW || row % ROWS_PER_POLL == 0) {
      budget.poll();
    }
  }

  /** With means in place of missing values, and with the intercept if there is one. */
  private SparseMatrix completed(SparseMatrix matrix, double[] means, Budget budget) {
    int rows = matrix.rows();
    int[] from = matrix.rowStarts();
    double[] entries = DataLimits.allocate(matrix.stored() + (intercept ? rows : 0), 1, budget);
    budget.reserve(((long) entries.length + rows) * Integer.BYTES);
    int[] indices = new int[entries.length];
    int[] starts = new int[rows + 1];
    int size = 0;
    for (int row = 0; row < rows; row++) {
      pollAt(row, from[row + 1] - from[row], budget);
      for (int at = from[row]; at < from[row + 1]; at++) {
        indices[size] = matrix.columnIndices()[at];
        entries[size] = filled(matrix.entries()[at], means, indices[size]);
        size++;
      }
      if (intercept) {
        indices[size] = matrix.columns();
        entries[size++] = 1;
      }
      starts[row + 1] = size;
    }
    return new SparseMatrix(width(matrix.columns()), starts, indices, entries);
  }
}
