package dev.mom.problem.network;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.linalg.Numerals;
import dev.mom.problem.Model;
import dev.mom.problem.ModelForm;
import dev.mom.problem.ModelForm.RowLoss;
import dev.mom.problem.Ridge;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A problem whose f is a {@link NetworkLoss} plus a ridge. */
interface LayeredModel extends Model {
  NetworkLoss loss();

  Ridge ridge();

  /** How many classes the data has. Refuses fractions, as those are quantities and not labels. */
  static int countClasses(Dataset data, Budget budget) {
    for (double target : data.targets()) {
      if (target != Math.rint(target)) {
        throw Refusal.ofArgument(
            "data",
            "a classifier needs labels, but the data has the target " + Numerals.show(target),
            "to predict a number, use `least_squares`, or `mlp` with `loss: \"squared\"`");
      }
    }
    return data.classes(budget).size();
  }

  /** For each row, the position of its label among the classes of the training data. */
  static double[] classPositions(Dataset data, Dataset training, Budget budget) {
    budget.reserve((long) Double.BYTES * data.targets().length);
    return Arrays.stream(data.labelsAmong(training.classes(budget), budget))
        .asDoubleStream()
        .toArray();
  }

  @Override
  default ModelForm form() {
    RowLoss named = loss().classifies() ? RowLoss.CROSS_ENTROPY : RowLoss.HALF_SQUARED_ERROR;
    return new ModelForm(named, loss().layers().activationName(), ridge());
  }

  @Override
  default boolean isFree(int entry) {
    return ridge().isFree(entry);
  }

  @Override
  default int dim() {
    return loss().layers().dim();
  }

  @Override
  default List<Shape> parts() {
    return loss().layers().parts();
  }

  @Override
  default int rows() {
    return loss().rows();
  }

  @Override
  default Node meanLoss(Node x) {
    return loss().value(x);
  }

  @Override
  default Node value(Node x) {
    return loss().value(x).plus(ridge().value(x));
  }

  @Override
  default Node gradient(Node x) {
    return loss().gradient(x).plus(ridge().gradient(x));
  }

  @Override
  default Node batchGradient(Node x, Node batch) {
    return loss().batchGradient(x, batch).plus(ridge().gradient(x));
  }

  @Override
  default Node batchValue(Node x, Node batch) {
    return loss().batchValue(x, batch).plus(ridge().value(x));
  }

  @Override
  default Optional<Node> accuracy(Node x) {
    return loss().accuracy(x);
  }
}
