package dev.mom.engine.value;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A list of rows of equal length, dense or sparse. */
public final class MatrixValue extends Items {
  private final int rows;
  private final int columns;
  private final @Nullable Vector denseEntries;
  private volatile @Nullable Matrix matrix;

  public MatrixValue(Matrix matrix) {
    this(
        matrix.rows(),
        matrix.columns(),
        matrix instanceof DenseMatrix dense
            ? new Vector(dense.entries(), dense.rows() * dense.columns())
            : null);
    this.matrix = matrix;
  }

  private MatrixValue(int rows, int columns, @Nullable Vector denseEntries) {
    this.rows = rows;
    this.columns = columns;
    this.denseEntries = denseEntries;
  }

  /** Takes over the entries, which go row after row. */
  public static MatrixValue dense(int rows, int columns, double[] entries) {
    return new MatrixValue(new DenseMatrix(rows, columns, entries));
  }

  public Matrix matrix() {
    Matrix known = matrix;
    if (known == null) {
      known = new DenseMatrix(rows, columns, Objects.requireNonNull(denseEntries).array());
      matrix = known;
    }
    return known;
  }

  /** The number of rows. */
  @Override
  public int size() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  @Override
  public Vector get(int row) {
    return denseEntries == null
        ? new Vector(matrix().row(row))
        : denseEntries.slice(row * columns, (row + 1) * columns);
  }

  public double entry(int row, int column) {
    return denseEntries == null
        ? matrix().get(row, column)
        : denseEntries.at(row * columns + column);
  }

  /** Every entry, row after row, in an array that must not be changed. */
  public double[] entries(Budget budget) {
    if (denseEntries != null) {
      return denseEntries.array();
    }
    SparseMatrix sparse = (SparseMatrix) matrix();
    double[] all = Values.numbers((long) rows * columns, budget);
    for (int row = 0; row < rows; row++) {
      for (int at = sparse.rowStarts()[row]; at < sparse.rowStarts()[row + 1]; at++) {
        all[row * columns + sparse.columnIndices()[at]] = sparse.entries()[at];
      }
    }
    return all;
  }

  MatrixValue followedBy(Vector row, Budget budget) {
    Vector before = denseEntries == null ? new Vector(entries(budget)) : denseEntries;
    return new MatrixValue(rows + 1, columns, before.followedBy(row.array(), budget));
  }
}
