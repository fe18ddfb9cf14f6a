package dev.mom.linalg;

import dev.mom.work.Budget;

/** An immutable matrix. */
public sealed interface Matrix permits DenseMatrix, SparseMatrix {
  int rows();

  int columns();

  double get(int row, int column);

  /** A fresh array with one row's entries. */
  double[] row(int row);

  /** How many entries are stored. */
  long stored();

  /** Visits the stored entries, row after row. */
  void forEachStored(Budget budget, EntryVisitor visitor);

  /** What is done with each entry. */
  interface EntryVisitor {
    void visit(int row, int column, double entry);
  }
}
