package dev.mom.linalg.decomposition;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Numerals;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.Matrices;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.Arrays;

/** Checks that a matrix is symmetric to rounding, and makes it exactly so. */
public final class Symmetry {
  /** An inverse or a long product may lose this much, and a mistyped entry differs by more. */
  private static final double TOLERANCE = 1e-9;

  /** The same for entries that were computed in float32, which has seven digits. */
  private static final double SINGLE_TOLERANCE = 1e-4;

  /** Reading so many rows side by side uses all of a cache line of their mirror images. */
  private static final int ROWS_AT_ONCE = 8;

  private Symmetry() {}

  /**
   * The mean of the matrix and its transpose. Refuses a matrix that is not square, finite and
   * symmetric to rounding.
   *
   * @param argument the name that a refusal blames
   */
  public static Matrix enforce(Matrix matrix, String argument, Budget budget) {
    if (matrix.rows() != matrix.columns() || matrix.rows() == 0) {
      throw Refusal.ofArgument(
          argument,
          "the matrix must be square, but it is " + matrix.rows() + " x " + matrix.columns());
    }
    // Most dense matrices pass by far. Only the others are judged entry by entry, which is slow.
    double quick = matrix instanceof DenseMatrix dense ? asymmetry(dense, budget) : Double.NaN;
    if (quick <= TOLERANCE) {
      return quick == 0 ? matrix : mean(matrix, budget);
    }
    boolean[] exact = {true};
    Lazy<Boolean> single = new Lazy<>(each -> SinglePrecision.holds(matrix, each));
    matrix.forEachStored(
        budget,
        (i, j, entry) -> {
          if (!Double.isFinite(entry)) {
            throw Refusal.ofArgument(argument, "entry " + place(i, j) + " is not finite");
          }
          double mirrored = matrix.get(j, i);
          if (entry != mirrored) {
            exact[0] = false;
            double error = Math.abs(entry - mirrored) / scale(matrix, i, j);
            if (error > TOLERANCE && (error > SINGLE_TOLERANCE || !single.get(budget))) {
              throw Refusal.ofArgument(
                  argument,
                  ("the matrix is not symmetric: entry " + place(i, j))
                      + (" is " + Numerals.show(entry) + ", but entry " + place(j, i))
                      + (" is " + Numerals.show(mirrored)));
            }
          }
        });
    return exact[0] ? matrix : mean(matrix, budget);
  }

  /**
   * The largest difference between mirrored entries, measured against their rows' diagonal entries.
   * It is 0 only for a finite matrix that is exactly symmetric.
   */
  private static double asymmetry(DenseMatrix matrix, Budget budget) {
    int n = matrix.rows();
    double[] entries = matrix.entries();
    double[] units = new double[n];
    Arrays.setAll(units, i -> 1 / Math.sqrt(Math.abs(matrix.get(i, i))));
    double worst = 0;
    for (int top = 0; top < n; top += ROWS_AT_ONCE) {
      budget.poll();
      int bottom = Math.min(n, top + ROWS_AT_ONCE);
      for (int j = 0; j < bottom; j++) {
        for (int i = top; i < bottom; i++) {
          double difference = entries[i * n + j] - entries[j * n + i];
          if (difference != 0) {
            double error = Math.abs(difference) * units[i] * units[j];
            worst = error < worst ? worst : Math.max(worst, Math.max(error, Double.MIN_VALUE));
          }
        }
      }
    }
    return worst;
  }

  private static double scale(Matrix matrix, int i, int j) {
    return Math.max(
        Math.abs(matrix.get(i, j)),
        Math.sqrt(Math.abs(matrix.get(i, i))) * Math.sqrt(Math.abs(matrix.get(j, j))));
  }

  private static String place(int row, int column) {
    return "[" + row + "][" + column + "]";
  }

  /** The mean of a square matrix and its transpose. */
  public static Matrix mean(Matrix matrix, Budget budget) {
    Matrix transposed = Matrices.transpose(matrix, budget);
    if (matrix instanceof SparseMatrix sparse) {
      return sparseMean(sparse, (SparseMatrix) transposed, budget);
    }
    double[] mean = Vectors.scale(0.5, ((DenseMatrix) transposed).entries());
    Vectors.addScaled(0.5, ((DenseMatrix) matrix).entries(), mean);
    return transposed;
  }

  private static SparseMatrix sparseMean(SparseMatrix a, SparseMatrix b, Budget budget) {
    int n = a.rows();
    double[] entries = Matrices.allocate(2, a.stored(), budget);
    int[] columns = new int[entries.length];
    int[] starts = new int[n + 1];
    int size = 0;
    for (int row = 0, i = 0, j = 0; row < n; row++) {
      while (i < a.rowStarts()[row + 1] || j < b.rowStarts()[row + 1]) {
        int inA = i < a.rowStarts()[row + 1] ? a.columnIndices()[i] : n;
        int inB = j < b.rowStarts()[row + 1] ? b.columnIndices()[j] : n;
        columns[size] = Math.min(inA, inB);
        entries[size++] =
            (inA <= inB ? a.entries()[i++] / 2 : 0) + (inB <= inA ? b.entries()[j++] / 2 : 0);
      }
      starts[row + 1] = size;
    }
    return new SparseMatrix(n, starts, Arrays.copyOf(columns, size), Arrays.copyOf(entries, size));
  }
}
