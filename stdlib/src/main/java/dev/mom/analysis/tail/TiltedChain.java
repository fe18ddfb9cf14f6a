package dev.mom.analysis.tail;

import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A chain under the law that weighs each path by exp(t S). It is again linear and Gaussian. */
final class TiltedChain {
  /** Riccati's recursion has settled where a step changes it by less than this. */
  private static final double SETTLED = 1e-13;

  private static final int STEPS_PER_POLL = 64;

  private final GaussianChain chain;
  private final long steps;

  /** From the last step back to the start, less the repeats of the one at {@link #settledAt}. */
  private final List<GaussianTransition> moves = new ArrayList<>();

  private int settledAt = Integer.MAX_VALUE;
  private long repeats;

  TiltedChain(GaussianChain chain, long steps, double t, Budget budget) {
    this.chain = chain;
    this.steps = steps;
    DMatrixRMaj cost = chain.cost(t);
    DMatrixRMaj ahead = cost;
    int steady = chain.moves().size() - 1;
    for (long step = steps; step >= 0; step--) {
      budget.poll();
      RiccatiSegment tilted = RiccatiSegment.of(chain.into(step)).weighted(ahead);
      GaussianTransition move = tilted.move();
      budget.reserve(8L * (move.drift().getNumElements() + move.spread().getNumElements()) + 128);
      if (step > steady && step < steps && move.isCloseTo(moves.get(moves.size() - 1), SETTLED)) {
        settledAt = moves.size();
        repeats = step - steady;
        step = steady;
      }
      moves.add(move);
      ahead = step > 0 ? CommonOps_DDRM.add(tilted.cost(), cost, null) : ahead;
    }
  }

  private GaussianTransition into(long step) {
    long back = steps - step;
    return moves.get((int) (back <= settledAt ? back : Math.max(settledAt, back - repeats)));
  }

  /** Adds the chain's share of S to each path's sum. The paths advance side by side. */
  void addTo(double[] sums, ContinuousSampler normal, Budget budget) {
    DMatrixRMaj output = chain.output();
    int rows = Math.max(output.numCols, chain.into(0).drift().numCols);
    double[][] state = new double[rows][sums.length];
    double[][] next = new double[rows][sums.length];
    double[] lanes = new double[sums.length];
    for (GaussianChain.Start start : chain.starts()) {
      for (long copy = 0; copy < start.copies(); copy++) {
        for (int i = 0; i < start.state().length; i++) {
          Arrays.fill(state[i], start.state()[i]);
        }
        for (long step = 0; step <= steps; step++) {
          if (step % STEPS_PER_POLL == 0) {
            budget.poll();
          }
          advance(into(step), state, next, lanes, normal);
          double[][] old = state;
          state = next;
          next = old;
          for (int row = 0; row < output.numRows; row++) {
            combine(output, row, state, lanes);
            addSquares(lanes, sums);
          }
        }
      }
    }
  }

  private static void advance(
      GaussianTransition move,
      double[][] state,
      double[][] next,
      double[] draws,
      ContinuousSampler normal) {
    DMatrixRMaj spread = move.spread();
    for (int row = 0; row < spread.numRows; row++) {
      combine(move.drift(), row, state, next[row]);
    }
    for (int column = 0; column < spread.numCols; column++) {
      for (int lane = 0; lane < draws.length; lane++) {
        draws[lane] = normal.sample();
      }
      for (int row = 0; row < spread.numRows; row++) {
        addScaled(spread.get(row, column), draws, next[row]);
      }
    }
  }

  private static void combine(DMatrixRMaj matrix, int row, double[][] state, double[] result) {
    Arrays.fill(result, 0);
    for (int column = 0; column < matrix.numCols; column++) {
      addScaled(matrix.get(row, column), state[column], result);
    }
  }

  private static void addScaled(double weight, double[] from, double[] to) {
    if (weight != 0) {
      Vectors.addScaled(weight, from, to);
    }
  }

  private static void addSquares(double[] from, double[] to) {
    for (int lane = 0; lane < to.length; lane++) {
      to[lane] += from[lane] * from[lane];
    }
  }
}
