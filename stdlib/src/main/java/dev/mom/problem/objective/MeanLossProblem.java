package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.problem.RowProblem;

/** A problem whose smooth part is a {@link MeanLoss}. It starts at 0. */
interface MeanLossProblem extends RowProblem {
  MeanLoss loss();

  @Override
  default int dim() {
    return loss().dim();
  }

  @Override
  default int rows() {
    return loss().rows();
  }

  @Override
  default double[] start() {
    return new double[dim()];
  }

  @Override
  default Node value(Node x) {
    return loss().value(x);
  }

  @Override
  default Node gradient(Node x) {
    return loss().gradient(x);
  }

  @Override
  default Node hessianTimes(Node x, Node direction) {
    return loss().curvature(x, direction);
  }

  @Override
  default Node batchGradient(Node x, Node batch) {
    return loss().batchGradient(x, batch);
  }

  @Override
  default Node batchValue(Node x, Node batch) {
    return loss().batchValue(x, batch);
  }
}
