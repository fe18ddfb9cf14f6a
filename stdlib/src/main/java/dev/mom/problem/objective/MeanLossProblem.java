package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.problem.Model;
import dev.mom.problem.ModelForm;
import java.util.Optional;

/** A linear model, whose smooth part is a {@link MeanLoss}. */
interface MeanLossProblem extends Model {
  MeanLoss loss();

  @Override
  default ModelForm form() {
    return loss().form();
  }

  @Override
  default boolean isFree(int entry) {
    return loss().ridge().isFree(entry);
  }

  @Override
  default int dim() {
    return loss().dim();
  }

  @Override
  default int rows() {
    return loss().rows();
  }

  @Override
  default Node meanLoss(Node x) {
    return loss().withoutRidge(x);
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
  default Optional<DenseHessian> denseHessian() {
    return Optional.of(loss().denseHessian());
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
