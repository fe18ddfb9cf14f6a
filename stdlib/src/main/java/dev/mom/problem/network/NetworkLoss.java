package dev.mom.problem.network;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.linalg.Matrix;
import dev.mom.problem.LinearBatch;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.Optional;

/** A network's mean loss over rows of data, and its derivatives, as nodes of the graph. */
final class NetworkLoss {
  /** What an activation or an exponential costs, in multiplications. */
  private static final int UNIT_COST = 30;

  private final Layers layers;
  private final Matrix features;
  private final double[] targets;
  private final boolean classifies;
  private final int dim;
  private final double rowCost;

  private final Operator gradientAndValue = new GradientAndValue();
  private final Operator valueAlone = new Value();
  private final Operator batch;
  private final Operator curvature = new SoftmaxCurvature();
  private final Operator accuracy = new Accuracy();

  /**
   * Describes the loss.
   *
   * @param classifies whether the targets are positions of classes, for the cross-entropy, and not
   *     numbers, for the squared error
   */
  NetworkLoss(Layers layers, Matrix features, double[] targets, boolean classifies) {
    this.layers = layers;
    this.features = features;
    this.targets = targets;
    this.classifies = classifies;
    dim = layers.dim();
    double cost = 0;
    for (Layers.Layer layer : layers.all()) {
      double inputs = layer.isFirst() ? (double) features.stored() / rows() : layer.inputs();
      // Two products for the first layer, and a third to carry slopes back through the others.
      cost += layer.outputs() * ((layer.isFirst() ? 4 : 6) * inputs + UNIT_COST);
    }
    rowCost = cost;
    batch = classifies && !layers.hasBiases() ? new SoftmaxBatch() : new Batch();
  }

  boolean classifies() {
    return classifies;
  }

  Layers layers() {
    return layers;
  }

  Matrix features() {
    return features;
  }

  int rows() {
    return features.rows();
  }

  /** About how many operations one row's gradient takes. */
  double rowCost() {
    return rowCost;
  }

  Node value(Node x) {
    return Node.call(gradientAndValue, dim + 1, x).element(dim);
  }

  Node gradient(Node x) {
    return Node.call(gradientAndValue, dim + 1, x).slice(0, dim);
  }

  Node batchGradient(Node x, Node rows) {
    return Node.call(batch, dim, x, rows);
  }

  Node batchValue(Node x, Node rows) {
    return Node.call(batch, Shape.NUMBER, x, rows);
  }

  /** The share of rows whose own class has the largest output. The first class wins a tie. */
  Optional<Node> accuracy(Node x) {
    return classifies ? Optional.of(Node.call(accuracy, Shape.NUMBER, x)) : Optional.empty();
  }

  private RowLosses lossesOf(Backpropagation block, Budget budget) {
    return classifies ? crossEntropy(block, budget) : RowLosses.squared(targets);
  }

  private RowLosses.CrossEntropy crossEntropy(Backpropagation block, Budget budget) {
    return new RowLosses.CrossEntropy(targets, layers, block.rows().length, budget);
  }

  /** An operator that passes over all rows. */
  private abstract class FullPass implements Operator {
    @Override
    public double cost(Node call) {
      return rowCost * rows() + dim;
    }

    /** Code whose result is the pass's vector, if it has one, and then the mean of its number. */
    Code codeOf(int length, NetworkPass.Job job, Budget budget) {
      NetworkPass pass = new NetworkPass(NetworkLoss.this, length, job, budget);
      return (memory, arguments, result) ->
          memory[result + length] = pass.overAllRows(memory, arguments, result) / rows();
    }
  }

  private final class Value extends FullPass {
    @Override
    public Code prepare(Node call, Budget budget) {
      return codeOf(0, valueJob(budget), budget);
    }
  }

  /** One pass gives both, as a run's trace wants both. */
  private final class GradientAndValue extends FullPass {
    @Override
    public Code prepare(Node call, Budget budget) {
      return codeOf(dim, gradientJob(true, budget), budget);
    }

    @Override
    public Optional<Node> entryAlone(Node call, int at) {
      return at == dim
          ? Optional.of(Node.call(valueAlone, Shape.NUMBER, call.argument(0)))
          : Optional.empty();
    }

    @Override
    public Node adjoint(Node call, int argument, Node resultAdjoint) {
      Node adjoint = resultAdjoint.filled(dim + 1);
      Node throughValue = call.slice(0, dim).times(adjoint.element(dim));
      Node direction = adjoint.slice(0, dim);
      if (direction.op() == Op.FILL && direction.argument(0).isConstant(0)) {
        return throughValue;
      }
      if (layers.all().size() > 1 || !classifies) {
        throw new Refusal(
            "a network's gradient cannot be differentiated automatically",
            "give the problem a `grad(x)`");
      }
      return Node.call(curvature, dim, call.argument(0), direction).plus(throughValue);
    }
  }

  private NetworkPass.Job valueJob(Budget budget) {
    return block -> {
      RowLosses losses = lossesOf(block, budget);
      return (memory, arguments, scale, sum, at, isFirst) ->
          losses.toSlopes(block.forward(memory, arguments[0]), block.rows(), scale, true);
    };
  }

  private NetworkPass.Job gradientJob(boolean wantsValue, Budget budget) {
    return block -> {
      RowLosses losses = lossesOf(block, budget);
      return (memory, arguments, scale, sum, at, isFirst) -> {
        double[] outputs = block.forward(memory, arguments[0]);
        double loss = losses.toSlopes(outputs, block.rows(), scale, wantsValue);
        block.backward(sum, at, isFirst);
        return loss;
      };
    };
  }

  /** The gradient over some rows or, in a call that gives a number, their mean loss. */
  private class Batch implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int size = call.argument(1).size();
      if (call.isScalar()) {
        NetworkPass pass = new NetworkPass(NetworkLoss.this, 0, valueJob(budget), budget);
        return (memory, arguments, result) ->
            memory[result] =
                pass.overListedRows(arguments[1], size, memory, arguments, result) / size;
      }
      NetworkPass pass = new NetworkPass(NetworkLoss.this, dim, gradientJob(false, budget), budget);
      return (memory, arguments, result) ->
          pass.overListedRows(arguments[1], size, memory, arguments, result);
    }

    @Override
    public double cost(Node call) {
      return rowCost * call.argument(1).size() + dim;
    }
  }

  /** The same for a linear model, which is one layer without biases. */
  private final class SoftmaxBatch extends Batch implements LinearBatch {
    @Override
    public Matrix features() {
      return features;
    }

    @Override
    public Node slopes(Node margins, Node rows) {
      int size = rows.size();
      Operator slopes =
          (call, budget) -> {
            RowLosses losses = new RowLosses.CrossEntropy(targets, layers, size, budget);
            double[] outputs = new double[call.size()];
            int[] numbers = new int[size];
            return (memory, arguments, result) -> {
              System.arraycopy(memory, arguments[0], outputs, 0, outputs.length);
              Arrays.setAll(numbers, i -> (int) memory[arguments[1] + i]);
              losses.toSlopes(outputs, numbers, 1.0 / size, false);
              System.arraycopy(outputs, 0, memory, result, outputs.length);
            };
          };
      return Node.call(slopes, margins.shape(), margins, rows);
    }
  }

  /** The Hessian times a direction, for a single layer, whose outputs are linear in x. */
  private final class SoftmaxCurvature extends FullPass {
    @Override
    public Code prepare(Node call, Budget budget) {
      NetworkPass.Job job =
          block -> {
            RowLosses.CrossEntropy losses = crossEntropy(block, budget);
            double[] outputs = new double[block.rows().length * layers.outputs()];
            return (memory, arguments, scale, sum, at, isFirst) -> {
              System.arraycopy(block.forward(memory, arguments[0]), 0, outputs, 0, outputs.length);
              losses.toCurvatures(outputs, block.forward(memory, arguments[1]), scale);
              block.backward(sum, at, isFirst);
              return 0;
            };
          };
      return new NetworkPass(NetworkLoss.this, dim, job, budget)::overAllRows;
    }
  }

  private final class Accuracy extends FullPass {
    @Override
    public Code prepare(Node call, Budget budget) {
      return codeOf(
          0,
          block ->
              (memory, arguments, scale, sum, at, isFirst) ->
                  countRight(block.forward(memory, arguments[0]), block.rows()),
          budget);
    }

    /** It is NaN if an output is, since no class is then the likeliest. */
    private double countRight(double[] outputs, int[] rows) {
      int classes = layers.outputs();
      int right = 0;
      for (int i = 0; i < rows.length; i++) {
        int best = 0;
        for (int each = 0; each < classes; each++) {
          double output = outputs[i * classes + each];
          if (Double.isNaN(output)) {
            return Double.NaN;
          }
          best = output > outputs[i * classes + best] ? each : best;
        }
        right += best == targets[rows[i]] ? 1 : 0;
      }
      return right;
    }
  }
}
