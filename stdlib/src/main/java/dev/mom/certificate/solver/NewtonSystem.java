package dev.mom.certificate.solver;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;

/** Solves G' G x = b + G' r by QR. Forming G' G would square a condition number of up to 1e14. */
final class NewtonSystem {
  private final QRDecompositionHouseholderColumn_DDRM qr =
      new QRDecompositionHouseholderColumn_DDRM();
  private final DMatrixRMaj matrix;
  private final double[] offset;

  NewtonSystem(int rows, int unknowns) {
    matrix = new DMatrixRMaj(rows, unknowns);
    offset = new double[unknowns];
  }

  /** Takes the columns of G. False if they are dependent. */
  boolean factor(double[][] columns, double[] b) {
    for (int j = 0; j < columns.length; j++) {
      for (int i = 0; i < matrix.numRows; i++) {
        matrix.unsafe_set(i, j, columns[j][i]);
      }
    }
    if (!qr.decompose(matrix)) {
      return false;
    }
    for (int j = 0; j < offset.length; j++) {
      double[] column = qr.getQR()[j];
      double rest = b[j];
      for (int i = 0; i < j; i++) {
        rest -= column[i] * offset[i];
      }
      offset[j] = rest / column[j];
    }
    return true;
  }

  /** Writes x, and replaces r by G x. */
  void solve(double[] r, double[] x) {
    for (int j = 0; j < x.length; j++) {
      reflect(j, r);
    }
    for (int i = 0; i < r.length; i++) {
      r[i] = i < x.length ? r[i] + offset[i] : 0;
    }
    System.arraycopy(r, 0, x, 0, x.length);
    for (int j = x.length - 1; j >= 0; j--) {
      double[] column = qr.getQR()[j];
      x[j] /= column[j];
      for (int i = 0; i < j; i++) {
        x[i] -= column[i] * x[j];
      }
      reflect(j, r);
    }
  }

  /** EJML keeps reflector j below the diagonal of column j, and its leading 1 is implied. */
  private void reflect(int j, double[] vector) {
    double[] reflector = qr.getQR()[j];
    double along = vector[j];
    for (int i = j + 1; i < vector.length; i++) {
      along += reflector[i] * vector[i];
    }
    along *= qr.getGammas()[j];
    vector[j] -= along;
    for (int i = j + 1; i < vector.length; i++) {
      vector[i] -= along * reflector[i];
    }
  }
}
