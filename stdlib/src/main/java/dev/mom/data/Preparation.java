package dev.mom.data;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.AbstractList;
import java.util.List;

/**
 * What is done to features on their way into a dataset.
 *
 * @param standardize give each column mean 0 and population variance 1
 * @param intercept add a last column of ones
 */
public record Preparation(boolean standardize, boolean intercept) {
  private static final int ROWS_PER_POLL = 256;

  /** A row of more numbers than this is enough work to poll the budget for. */
  private static final int WIDE_ROW = 4096;

  /** Features, a row at a time. */
  @FunctionalInterface
  interface Rows {
    void read(int row, double[] into);
  }

  /** Sparse features stay sparse unless they are standardized. */
  public Dataset apply(Dataset data, Budget budget) {
    if (!standardize && !intercept) {
      return data;
    }
    Matrix features = data.features();
    int columns = features.columns();
    Rows source = (row, into) -> System.arraycopy(features.row(row), 0, into, 0, columns);
    Matrix prepared =
        !standardize && features instanceof SparseMatrix sparse
            ? withOnes(sparse, budget)
            : matrix(source, features.rows(), columns, budget);
    return new Dataset(prepared, data.targets(), names(data.columns()));
  }

  int width(int columns) {
    return intercept ? columns + 1 : columns;
  }

  List<String> names(List<String> columns) {
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        return intercept && index == columns.size() ? "intercept" : columns.get(index);
      }

      @Override
      public int size() {
        return width(columns.size());
      }
    };
  }

  DenseMatrix matrix(Rows source, int rows, int columns, Budget budget) {
    int width = width(columns);
    double[] entries = DataLimits.allocate(rows, width, budget);
    Scaling scaling =
        standardize ? Scaling.standardizing(source, rows, columns, budget) : new Scaling(columns);
    double[] values = new double[columns];
    for (int row = 0; row < rows; row++) {
      pollAt(row, width, budget);
      source.read(row, values);
      scaling.write(values, entries, row * width, width);
    }
    return new DenseMatrix(rows, width, entries);
  }

  /** Polls often enough in a loop over rows of this width. */
  static void pollAt(int row, int width, Budget budget) {
    if (width > WIDE_ROW || row % ROWS_PER_POLL == 0) {
      budget.poll();
    }
  }

  private static SparseMatrix withOnes(SparseMatrix matrix, Budget budget) {
    int rows = matrix.rows();
    int[] from = matrix.rowStarts();
    double[] entries = DataLimits.allocate((long) from[rows] + rows, 1, budget);
    budget.reserve(((long) entries.length + rows) * Integer.BYTES);
    int[] indices = new int[entries.length];
    int[] starts = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      int count = from[row + 1] - from[row];
      System.arraycopy(matrix.entries(), from[row], entries, starts[row], count);
      System.arraycopy(matrix.columnIndices(), from[row], indices, starts[row], count);
      entries[starts[row] + count] = 1;
      indices[starts[row] + count] = matrix.columns();
      starts[row + 1] = starts[row] + count + 1;
    }
    return new SparseMatrix(matrix.columns() + 1, starts, indices, entries);
  }
}
