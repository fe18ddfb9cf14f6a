package dev.mom.linalg.product;

import dev.mom.linalg.MatrixView;

/** One side of a {@link TiledProduct}: a view, or its transpose, which is read in place. */
public record Factor(MatrixView view, boolean isTransposed) {
  public static Factor of(MatrixView view) {
    return new Factor(view, false);
  }

  public static Factor transposeOf(MatrixView view) {
    return new Factor(view, true);
  }

  int rows() {
    return isTransposed ? view.columns : view.rows();
  }

  int columns() {
    return isTransposed ? view.rows() : view.columns;
  }

  /** Copies some entries of a row, from a column on, into an array. */
  void copyRow(int row, int column, int count, double[] target, int at) {
    if (isTransposed) {
      for (int j = 0; j < count; j++) {
        target[at + j] = view.arrays[column + j][view.starts[column + j] + row];
      }
    } else {
      System.arraycopy(view.arrays[row], view.starts[row] + column, target, at, count);
    }
  }
}
