package dev.mom.linalg.product;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Products and transposes. Each refuses sizes that do not fit, and keeps sparse results sparse. */
public final class Matrices {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** A transpose goes by squares of this side, whose rows stay in the cache. */
  private static final int TRANSPOSED_SIDE = 64;

  private Matrices() {}

  /** {@code matrix @ x}. */
  public static double[] times(Matrix matrix, double[] x, Budget budget) {
    requireFit(matrix, x.length);
    double[] product = allocate(matrix.rows(), 1, budget);
    new RowPass(matrix, budget).times(x, 0, product, 0);
    return product;
  }

  /** {@code x @ matrix}. */
  public static double[] times(double[] x, Matrix matrix, Budget budget) {
    requireFit(x.length, matrix);
    double[] product = allocate(1, matrix.columns(), budget);
    new RowPass(matrix, budget).transposedTimes(x, 0, product, 0);
    return product;
  }

  /** {@code left @ right}, which is sparse if both are. */
  public static Matrix times(Matrix left, Matrix right, Budget budget) {
    if (left.columns() != right.rows()) {
      throw misfit(describe(left), describe(right));
    }
    if (left instanceof SparseMatrix a && right instanceof SparseMatrix b) {
      return sparseProduct(a, b, budget);
    }
    int columns = right.columns();
    double[] product = allocate(left.rows(), columns, budget);
    if (left instanceof DenseMatrix a
        && right instanceof DenseMatrix b
        && TiledProduct.pays(a, b)) {
      DenseMatrix result = new DenseMatrix(left.rows(), columns, product);
      TiledProduct.add(new MatrixView(a), new MatrixView(b), new MatrixView(result), budget);
      return result;
    }
    RowPass pass = new RowPass(right, budget);
    RowBlock block = RowBlock.of(right);
    for (int row = 0; row < left.rows(); row++) {
      budget.poll();
      if (left instanceof DenseMatrix dense) {
        pass.transposedTimes(dense.entries(), row * left.columns(), product, row * columns);
      } else {
        addRowProduct((SparseMatrix) left, row, block, product, row * columns);
      }
    }
    return new DenseMatrix(left.rows(), columns, product);
  }

  private static void addRowProduct(
      SparseMatrix left, int row, RowBlock right, double[] out, int outAt) {
    for (int at = left.rowStarts()[row]; at < left.rowStarts()[row + 1]; at++) {
      right.selectRange(left.columnIndices()[at], 1);
      right.weights()[0] = left.entries()[at];
      right.addWeighted(out, outAt);
    }
  }

  private static SparseMatrix sparseProduct(SparseMatrix left, SparseMatrix right, Budget budget) {
    double[] sums = allocate(1, right.columns(), budget);
    boolean[] listed = new boolean[right.columns()];
    int[] starts = new int[left.rows() + 1];
    int[] columns = new int[0];
    double[] entries = new double[0];
    RowBlock block = RowBlock.of(right);
    int size = 0;
    for (int row = 0; row < left.rows(); row++) {
      budget.poll();
      if (columns.length - size < right.columns()) {
        entries = grown(entries, 2L * size + right.columns(), budget);
        columns = Arrays.copyOf(columns, entries.length);
      }
      addRowProduct(left, row, block, sums, 0);
      for (int at = left.rowStarts()[row]; at < left.rowStarts()[row + 1]; at++) {
        int inner = left.columnIndices()[at];
        for (int j = right.rowStarts()[inner]; j < right.rowStarts()[inner + 1]; j++) {
          int column = right.columnIndices()[j];
          if (!listed[column]) {
            listed[column] = true;
            columns[size++] = column;
          }
        }
      }
      Arrays.sort(columns, starts[row], size);
      for (int at = starts[row]; at < size; at++) {
        entries[at] = sums[columns[at]];
        sums[columns[at]] = 0;
        listed[columns[at]] = false;
      }
      starts[row + 1] = size;
    }
    return new SparseMatrix(
        right.columns(), starts, Arrays.copyOf(columns, size), Arrays.copyOf(entries, size));
  }

  private static double[] grown(double[] array, long length, Budget budget) {
    double[] longer = allocate(1, length, budget);
    System.arraycopy(array, 0, longer, 0, array.length);
    return longer;
  }

  public static Matrix transpose(Matrix matrix, Budget budget) {
    if (matrix instanceof SparseMatrix sparse) {
      return sparseTranspose(sparse, budget);
    }
    int rows = matrix.rows();
    double[] entries = allocate(rows, matrix.columns(), budget);
    double[] given = ((DenseMatrix) matrix).entries();
    int columns = matrix.columns();
    for (int left = 0; left < columns; left += TRANSPOSED_SIDE) {
      int right = Math.min(columns, left + TRANSPOSED_SIDE);
      for (int top = 0; top < rows; top += TRANSPOSED_SIDE) {
        budget.poll();
        int bottom = Math.min(rows, top + TRANSPOSED_SIDE);
        for (int column = left; column < right; column++) {
          for (int row = top; row < bottom; row++) {
            entries[column * rows + row] = given[row * columns + column];
          }
        }
      }
    }
    return new DenseMatrix(columns, rows, entries);
  }

  private static SparseMatrix sparseTranspose(SparseMatrix matrix, Budget budget) {
    budget.reserve(12 * matrix.stored() + 8L * matrix.columns());
    int[] starts = new int[matrix.columns() + 1];
    matrix.forEachStored(budget, (row, column, entry) -> starts[column + 1]++);
    for (int column = 0; column < matrix.columns(); column++) {
      starts[column + 1] += starts[column];
    }
    int[] next = starts.clone();
    int[] rows = new int[(int) matrix.stored()];
    double[] entries = new double[rows.length];
    matrix.forEachStored(
        budget,
        (row, column, entry) -> {
          rows[next[column]] = row;
          entries[next[column]++] = entry;
        });
    return new SparseMatrix(matrix.rows(), starts, rows, entries);
  }

  /** The matrix of the given rows. */
  public static Matrix rows(Matrix matrix, int[] rows, Budget budget) {
    int[] starts = IntStream.rangeClosed(0, rows.length).toArray();
    Matrix picker = new SparseMatrix(matrix.rows(), starts, rows, Vectors.filled(rows.length, 1));
    return times(picker, matrix, budget);
  }

  /** The matrix with every entry stored. */
  public static DenseMatrix dense(Matrix matrix, Budget budget) {
    if (matrix instanceof DenseMatrix dense) {
      return dense;
    }
    int columns = matrix.columns();
    double[] entries = allocate(matrix.rows(), columns, budget);
    matrix.forEachStored(budget, (row, column, entry) -> entries[row * columns + column] = entry);
    return new DenseMatrix(matrix.rows(), columns, entries);
  }

  /** Zeros for a dense matrix, once the budget has allowed them. */
  public static double[] allocate(long rows, long columns, Budget budget) {
    if (rows * columns > LONGEST_ARRAY) {
      throw new Refusal("a " + rows + " x " + columns + " matrix is too large to hold");
    }
    budget.reserve(8 * rows * columns);
    return new double[(int) (rows * columns)];
  }

  static void requireFit(Matrix matrix, int length) {
    if (matrix.columns() != length) {
      throw misfit(describe(matrix), "a vector of length " + length);
    }
  }

  static void requireFit(int length, Matrix matrix) {
    if (matrix.rows() != length) {
      throw misfit("a vector of length " + length, describe(matrix));
    }
  }

  private static Refusal misfit(String left, String right) {
    return new Refusal("cannot multiply " + left + " by " + right);
  }

  private static String describe(Matrix matrix) {
    return "a " + matrix.rows() + " x " + matrix.columns() + " matrix";
  }
}
