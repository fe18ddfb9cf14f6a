package dev.mom.certificate.sdp;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;

/** A symmetric matrix that must be positive definite, packed as {@link ConeLayout} describes. */
final class SemidefiniteCone implements Cone {
  private final int from;
  private final int size;
  private final double[] diagonal;
  private final DMatrixRMaj scaling;
  private final DMatrixRMaj change;
  private final DMatrixRMaj first;
  private final DMatrixRMaj second;
  private final DMatrixRMaj product;
  private double[] packedMap = new double[0];
  private final double[] packed;
  private final CholeskyDecompositionInner_DDRM cholesky =
      new CholeskyDecompositionInner_DDRM(true);
  private final SymmetricQRAlgorithmDecomposition_DDRM eigen =
      new SymmetricQRAlgorithmDecomposition_DDRM(true);

  SemidefiniteCone(int from, int size) {
    this.from = from;
    this.size = size;
    diagonal = new double[size];
    scaling = CommonOps_DDRM.identity(size);
    change = new DMatrixRMaj(size, size);
    first = new DMatrixRMaj(size, size);
    second = new DMatrixRMaj(size, size);
    product = new DMatrixRMaj(size, size);
    packed = new double[ConeLayout.packedLength(size)];
  }

  @Override
  public void point(double[] out) {
    Arrays.fill(out, from, from + packed.length, 0);
    for (int i = 0; i < size; i++) {
      out[from + ConeLayout.packedLength(i) + i] = diagonal[i];
    }
  }

  @Override
  public void aim(double target, double[] slackGuess, double[] dualGuess, double[] out) {
    unpack(slackGuess, 1, first);
    unpack(dualGuess, 1, second);
    CommonOps_DDRM.mult(first, second, product);
    int at = from;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        double both = product.unsafe_get(i, j) + product.unsafe_get(j, i);
        out[at++] = -ConeLayout.ROOT_TWO * both / (diagonal[i] + diagonal[j]);
      }
      out[at++] = (target - product.unsafe_get(i, i)) / diagonal[i] - diagonal[i];
    }
  }

  @Override
  public boolean allows(double[] move, double length) {
    unpack(move, length, first);
    for (int i = 0; i < size; i++) {
      first.data[i * size + i] += diagonal[i];
    }
    return cholesky.decompose(first);
  }

  @Override
  public boolean moveTo(double[] slack, double[] dual) {
    unpack(slack, 1, first);
    if (!cholesky.decompose(first)) {
      return false;
    }
    unpack(dual, 1, second);
    CommonOps_DDRM.mult(second, first, product);
    CommonOps_DDRM.multTransA(first, product, second);
    if (!Double.isFinite(CommonOps_DDRM.elementSum(second)) || !eigen.decompose(second)) {
      return false;
    }
    for (int i = 0; i < size; i++) {
      diagonal[i] = Math.sqrt(eigen.getEigenvalue(i).real);
      if (!(diagonal[i] > 0)) {
        return false;
      }
      double[] vector = eigen.getEigenVector(i).data;
      double root = Math.sqrt(diagonal[i]);
      for (int j = 0; j < size; j++) {
        second.unsafe_set(i, j, root * vector[j]);
      }
    }
    TriangularSolver_DDRM.invertLower(first.data, size);
    CommonOps_DDRM.mult(second, first, product);
    CommonOps_DDRM.mult(product, scaling, first);
    scaling.setTo(first);
    change.setTo(product);
    return true;
  }

  /** The matrix T, for which T X T' is a slack X in the present coordinates. */
  double[][] scaling() {
    return scaling.get2DData();
  }

  @Override
  public void rescale(double[][] columns) {
    // The map has size^4 / 4 entries, so it is made only for a program that has dense columns.
    if (packedMap.length == 0) {
      packedMap = new double[packed.length * packed.length];
    }
    double[] t = change.data;
    int at = 0;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        double outer = i == j ? ConeLayout.ROOT_TWO / 2 : 1;
        for (int k = 0; k < size; k++) {
          double left = outer * t[i * size + k];
          double right = outer * t[j * size + k];
          for (int l = 0; l < k; l++) {
            packedMap[at++] = left * t[j * size + l] + right * t[i * size + l];
          }
          packedMap[at++] = ConeLayout.ROOT_TWO * left * t[j * size + k];
        }
      }
    }
    for (double[] column : columns) {
      map(column);
    }
  }

  private void map(double[] column) {
    int length = packed.length;
    boolean empty = true;
    for (int j = 0; j < length; j++) {
      packed[j] = column[from + j];
      empty &= packed[j] == 0;
    }
    // Most unknowns enter only one of the two matrices. Two entries at a time overlap their sums.
    for (int i = 0; i < length && !empty; i += 2) {
      int next = Math.min(i + 1, length - 1);
      double sum = 0;
      double nextSum = 0;
      for (int j = 0; j < length; j++) {
        sum += packedMap[i * length + j] * packed[j];
        nextSum += packedMap[next * length + j] * packed[j];
      }
      column[from + i] = sum;
      column[from + next] = nextSum;
    }
  }

  @Override
  public void originalDual(double[] out) {
    first.setTo(scaling);
    CommonOps_DDRM.multRows(diagonal, first);
    CommonOps_DDRM.multTransA(scaling, first, product);
    ConeLayout.pack(product.data, size, size, out, from);
  }

  private void unpack(double[] vector, double factor, DMatrixRMaj matrix) {
    double[] entries = matrix.data;
    double offDiagonal = factor / ConeLayout.ROOT_TWO;
    int at = from;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        entries[i * size + j] = offDiagonal * vector[at++];
        entries[j * size + i] = entries[i * size + j];
      }
      entries[i * size + i] = factor * vector[at++];
    }
  }
}
