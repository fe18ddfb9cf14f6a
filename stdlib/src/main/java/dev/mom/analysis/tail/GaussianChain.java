package dev.mom.analysis.tail;

import dev.mom.work.Budget;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Coordinates that move independently of all others, as a linear system with Gaussian noise.
 *
 * @param moves the first leads from a start to step 0, and the last one repeats
 * @param output its product with the state has the share of f - f* as its squared length
 * @param starts of the independent copies of the system
 */
record GaussianChain(List<GaussianTransition> moves, DMatrixRMaj output, List<Start> starts) {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Start(double[] state, long copies) {}

  /** The move into a step. */
  GaussianTransition into(long step) {
    return moves.get((int) Math.min(step, moves.size() - 1));
  }

  /** t times the share of f - f*, as a matrix. */
  DMatrixRMaj cost(double t) {
    DMatrixRMaj cost = CommonOps_DDRM.multTransA(output, output, null);
    CommonOps_DDRM.scale(t, cost);
    return cost;
  }

  /** From a start to the last step, with each step's share of f - f* counted t times. */
  RiccatiSegment whole(long steps, double t, Budget budget) {
    DMatrixRMaj cost = cost(t);
    RiccatiSegment whole = RiccatiSegment.of(into(0)).weighted(cost);
    long step = 1;
    for (; step <= steps && step < moves.size() - 1; step++) {
      budget.poll();
      whole = whole.then(RiccatiSegment.of(into(step)).weighted(cost));
    }
    return whole.thenRepeated(
        RiccatiSegment.of(into(step)).weighted(cost), steps - step + 1, budget);
  }
}
