package dev.mom.certificate.sdp;

import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The entries of a vector that are not 0, by rising index. The arrays must not change. */
public final class SparseVector {
  final int[] indices;
  final double[] entries;

  public SparseVector(int[] indices, double[] entries) {
    this.indices = indices;
    this.entries = entries;
  }

  public static SparseVector of(double... dense) {
    int[] indices = new int[dense.length];
    double[] entries = new double[dense.length];
    int count = 0;
    for (int i = 0; i < dense.length; i++) {
      if (dense[i] != 0) {
        indices[count] = i;
        entries[count++] = dense[i];
      }
    }
    return new SparseVector(Arrays.copyOf(indices, count), Arrays.copyOf(entries, count));
  }

  public static SparseVector unit(int at) {
    return new SparseVector(new int[] {at}, new double[] {1});
  }

  /**
   * The rows of a matrix that do not depend on earlier rows.
   *
   * @param tolerance the share of its squared length that a row must add to the earlier ones
   */
  public static BitSet independentRows(
      List<SparseVector> columns, int rows, double tolerance, Budget budget) {
    double[][] gram = new double[rows][rows];
    for (SparseVector column : columns) {
      budget.poll();
      for (int i = 0; i < column.indices.length; i++) {
        column.addTo(gram[column.indices[i]], column.entries[i]);
      }
    }
    SquareMatrices.factor(gram, tolerance, budget);
    BitSet independent = new BitSet();
    for (int i = 0; i < rows; i++) {
      independent.set(i, Double.isFinite(gram[i][i]));
    }
    return independent;
  }

  public double dot(double[] dense) {
    double sum = 0;
    for (int i = 0; i < indices.length; i++) {
      sum += entries[i] * dense[indices[i]];
    }
    return sum;
  }

  public void addTo(double[] dense, double factor) {
    for (int i = 0; i < indices.length; i++) {
      dense[indices[i]] += factor * entries[i];
    }
  }

  /** Writes this vector times a matrix into {@code out}, from a column on. */
  void times(double[][] rows, double[] out, int from) {
    Arrays.fill(out, from, out.length, 0);
    double[][] picked = new double[indices.length][];
    for (int i = 0; i < indices.length; i++) {
      picked[i] = rows[indices[i]];
    }
    SquareMatrices.addRows(picked, entries, picked.length, out, from, out.length);
  }
}
