package dev.mom.certificate.solver;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/** Finds state coordinates in which a Lyapunov function has entries of one size. */
public final class StateBasis {
  /** Keeps the covariance definite where noise moves some states only together. */
  private static final double RIDGE = 1e-13;

  private StateBasis() {}

  /**
   * The lower triangular map to coordinates that white noise, on the extreme quadratics, moves
   * equally and independently. The plant's first state must be x, whose unit becomes the root of
   * kappa. Empty if the method is unstable there.
   */
  public static Optional<double[][]> whitening(NormalizedMethod plant) {
    double rate = plant.quadraticRate();
    if (!(rate < 1)) {
      return Optional.empty();
    }
    int states = plant.states();
    double horizon = states + 4 / (1 - rate);
    DMatrixRMaj factor = covariance(plant, plant.q(), horizon);
    CommonOps_DDRM.addEquals(factor, covariance(plant, 1, horizon));
    double spread = factor.get(0, 0);
    for (int i = 0; i < states; i++) {
      factor.set(i, i, factor.get(i, i) == 0 ? spread : factor.get(i, i) * (1 + RIDGE));
    }
    if (!new CholeskyDecompositionInner_DDRM(true).decompose(factor)) {
      return Optional.empty();
    }
    TriangularSolver_DDRM.invertLower(factor.data, states);
    CommonOps_DDRM.scale(Math.sqrt(spread * plant.q()), factor);
    return Double.isFinite(CommonOps_DDRM.elementSum(factor)) && factor.get(0, 0) > 0
        ? Optional.of(factor.get2DData())
        : Optional.empty();
  }

  private static DMatrixRMaj covariance(NormalizedMethod plant, double curvature, double horizon) {
    int states = plant.states();
    DMatrixRMaj push = new DMatrixRMaj(states, plant.calls());
    for (int i = 0; i < states; i++) {
      System.arraycopy(plant.row(i), states, push.data, i * plant.calls(), plant.calls());
    }
    DMatrixRMaj covariance = CommonOps_DDRM.multTransB(push, push, null);
    DMatrixRMaj power = plant.loop(curvature);
    for (double covered = 1; covered < horizon; covered *= 2) {
      CommonOps_DDRM.multAddTransB(CommonOps_DDRM.mult(power, covariance, null), power, covariance);
      power = CommonOps_DDRM.mult(power, power, null);
    }
    return covariance;
  }
}
