package dev.mom.analysis.tail;

import static dev.mom.analysis.tail.GaussianTransition.product;

import dev.mom.work.Budget;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * Some steps of a linear system, with each path weighted by exp of a quadratic cost. From a state
 * z, the mean weight is exp(z' {@code cost} z + {@code constant}), and under the weights the last
 * state has the law of {@code move}. Joining two stretches is a step of Riccati's recursion, so K
 * equal steps take about log K joins.
 *
 * @param constant infinite if the mean weight is infinite
 */
record RiccatiSegment(GaussianTransition move, DMatrixRMaj cost, double constant) {
  /** A step that costs nothing. */
  static RiccatiSegment of(GaussianTransition move) {
    int states = move.drift().numCols;
    return new RiccatiSegment(move, new DMatrixRMaj(states, states), 0);
  }

  RiccatiSegment then(RiccatiSegment next) {
    RiccatiSegment weighted = weighted(next.cost);
    return new RiccatiSegment(
        weighted.move.then(next.move), weighted.cost, weighted.constant + next.constant);
  }

  /** This stretch with a cost on its last state. */
  RiccatiSegment weighted(DMatrixRMaj end) {
    DMatrixRMaj spread = move.spread();
    DMatrixRMaj room = CommonOps_DDRM.identity(spread.numCols);
    CommonOps_DDRM.multAddTransA(-2, spread, product(end, spread), room);
    if (!new CholeskyDecompositionInner_DDRM(true).decompose(room)) {
      return new RiccatiSegment(move, cost, Double.POSITIVE_INFINITY);
    }
    double logarithm = 0;
    for (int i = 0; i < room.numRows; i++) {
      logarithm += Math.log(room.get(i, i));
    }
    TriangularSolver_DDRM.invertLower(room.data, room.numRows);
    DMatrixRMaj widened = CommonOps_DDRM.multTransB(spread, room, null);
    DMatrixRMaj pull = product(end, move.drift());
    DMatrixRMaj drift = move.drift().copy();
    CommonOps_DDRM.multAdd(2, widened, CommonOps_DDRM.multTransA(widened, pull, null), drift);
    DMatrixRMaj total = cost.copy();
    CommonOps_DDRM.multAddTransA(pull, drift, total);
    return new RiccatiSegment(new GaussianTransition(drift, widened), total, constant - logarithm);
  }

  /** This stretch, and then another one many times. */
  RiccatiSegment thenRepeated(RiccatiSegment step, long times, Budget budget) {
    RiccatiSegment whole = this;
    RiccatiSegment power = step;
    for (long left = times; left > 0 && whole.isFinite(); left /= 2) {
      budget.poll();
      whole = left % 2 == 1 ? whole.then(power) : whole;
      power = left > 1 ? power.then(power) : power;
    }
    return whole;
  }

  boolean isFinite() {
    return Double.isFinite(constant);
  }

  /** The logarithm of the mean weight. */
  double from(double[] start) {
    double sum = constant;
    for (int i = 0; i < start.length; i++) {
      for (int j = 0; j < start.length; j++) {
        sum += start[i] * cost.get(i, j) * start[j];
      }
    }
    return Double.isFinite(sum) ? sum : Double.POSITIVE_INFINITY;
  }
}
