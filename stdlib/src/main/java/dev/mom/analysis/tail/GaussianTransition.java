package dev.mom.analysis.tail;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;

/** From a state z to {@code drift} z + {@code spread} n, where n is standard normal. */
record GaussianTransition(DMatrixRMaj drift, DMatrixRMaj spread) {
  static DMatrixRMaj product(DMatrixRMaj left, DMatrixRMaj right) {
    return CommonOps_DDRM.mult(left, right, null);
  }

  GaussianTransition then(GaussianTransition next) {
    DMatrixRMaj carried = product(next.drift, spread);
    int states = carried.numRows;
    DMatrixRMaj both = new DMatrixRMaj(states, carried.numCols + next.spread.numCols);
    CommonOps_DDRM.insert(carried, both, 0, 0);
    CommonOps_DDRM.insert(next.spread, both, 0, carried.numCols);
    return new GaussianTransition(
        product(next.drift, drift), both.numCols > states ? narrowed(both) : both);
  }

  /** A square factor of the same covariance. */
  private static DMatrixRMaj narrowed(DMatrixRMaj factor) {
    QRDecompositionHouseholderColumn_DDRM qr = new QRDecompositionHouseholderColumn_DDRM();
    // This reports a column of zeros, which a state that no noise reaches has, and goes on.
    qr.decompose(CommonOps_DDRM.transpose(factor, null));
    return CommonOps_DDRM.transpose(qr.getR(null, true), null);
  }

  boolean isCloseTo(GaussianTransition other, double tolerance) {
    return MatrixFeatures_DDRM.isIdentical(
            drift, other.drift, tolerance * CommonOps_DDRM.elementMaxAbs(drift))
        && MatrixFeatures_DDRM.isIdentical(
            spread, other.spread, tolerance * CommonOps_DDRM.elementMaxAbs(spread));
  }
}
