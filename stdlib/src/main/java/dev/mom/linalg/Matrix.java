package dev.mom.linalg;

/** An immutable matrix. */
public sealed interface Matrix permits DenseMatrix, SparseMatrix {
  int rows();

  int columns();

  double get(int row, int column);

  /** A fresh array with one row's entries. */
  double[] row(int row);
}
