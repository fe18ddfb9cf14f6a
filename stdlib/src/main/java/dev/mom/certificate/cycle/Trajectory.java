package dev.mom.certificate.cycle;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;

/** A run of a linear method with one gradient a step, which the caller supplies. */
final class Trajectory {
  /** The first state's matrix, then each step's until they are constant, as rows [a b; c 0]. */
  private final List<double[][]> matrices = new ArrayList<>();

  private double[][] state = new double[0][];
  private int step;

  Trajectory(SettledForm linear, Budget budget) {
    matrices.add(linear.first().joined().rounded());
    for (long k = 0; k <= linear.warmUp(); k++) {
      matrices.add(linear.form().step(k, budget).joined().rounded());
    }
  }

  void restart(double[] start) {
    double[][] first = matrices.get(0);
    state = new double[first.length][start.length];
    for (int i = 0; i < state.length; i++) {
      for (int axis = 0; axis < start.length; axis++) {
        state[i][axis] = first[i][0] * start[axis] + first[i][1];
      }
    }
    step = 0;
  }

  double[] x() {
    return state[0];
  }

  /** Where the next gradient is taken. */
  double[] point() {
    return combination(matrix()[state.length]);
  }

  void advance(double[] gradient) {
    double[][] next = new double[state.length][];
    for (int i = 0; i < next.length; i++) {
      double[] row = matrix()[i];
      next[i] = combination(row);
      for (int axis = 0; axis < gradient.length; axis++) {
        next[i][axis] += row[state.length] * gradient[axis];
      }
    }
    state = next;
    step++;
  }

  private double[][] matrix() {
    return matrices.get(Math.min(step + 1, matrices.size() - 1));
  }

  private double[] combination(double[] row) {
    double[] sum = new double[state[0].length];
    for (int j = 0; j < state.length; j++) {
      for (int axis = 0; axis < sum.length; axis++) {
        sum[axis] += row[j] * state[j][axis];
      }
    }
    return sum;
  }
}
