package dev.mom.problem.objective;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.decomposition.GramMatrix;
import dev.mom.linalg.product.GramProduct;
import dev.mom.linalg.product.Matrices;
import dev.mom.linalg.product.RowBlock;
import dev.mom.linalg.product.RowPass;
import dev.mom.problem.LinearBatch;
import dev.mom.problem.ModelForm;
import dev.mom.problem.ModelForm.RowLoss;
import dev.mom.problem.Problem.DenseHessian;
import dev.mom.problem.Ridge;
import dev.mom.problem.convexity.ConvexLoss;
import dev.mom.problem.objective.BlockLoss.Weights;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.Arrays;
import java.util.Optional;

/** The mean loss over rows of data, plus a ridge, as nodes of the graph. */
final class MeanLoss {
  /** What an exponential and a division cost, in multiplications. */
  private static final int LINK_COST = 30;

  private final Loss loss;
  private final Dataset data;
  private final Ridge ridge;
  private final int dim;
  private final double passCost;

  /** The rows that a full pass reads: the data, or fewer rows with the same summed loss. */
  private final Lazy<Dataset> summary;

  private final Operator whole = new Whole();
  private final Operator valueAlone = new Value();
  private final Operator batch = new Batch();
  private final Operator curvature = new Curvature();

  private MeanLoss(Loss loss, Dataset data, Ridge ridge, Lazy<Dataset> summary, double passCost) {
    this.loss = loss;
    this.data = data;
    this.ridge = ridge;
    this.dim = data.features().columns();
    this.summary = summary;
    this.passCost = passCost;
  }

  static MeanLoss of(Loss loss, Dataset data, Ridge ridge) {
    return new MeanLoss(loss, data, ridge, new Lazy<>(budget -> data), passCost(data));
  }

  /** The squared loss. For tall data, a full pass reads only the triangle of a QR factorization. */
  static MeanLoss squared(Dataset data, Ridge ridge, GramMatrix gram) {
    if (!gram.compresses()) {
      return of(Loss.SQUARED, data, ridge);
    }
    int dim = data.features().columns();
    Lazy<Dataset> triangle =
        new Lazy<>(
            budget -> {
              double[][] rows = gram.triangle(budget);
              double[] entries = Matrices.allocate(rows.length, dim, budget);
              Arrays.setAll(entries, at -> rows[at / dim][at % dim]);
              double[] targets = Arrays.stream(rows).mapToDouble(row -> row[dim]).toArray();
              return new Dataset(new DenseMatrix(rows.length, dim, entries), targets);
            });
    return new MeanLoss(Loss.SQUARED, data, ridge, triangle, 4.0 * dim * (dim + 1));
  }

  private static double passCost(Dataset data) {
    return 4.0 * data.features().stored() + (double) LINK_COST * data.features().rows();
  }

  int rows() {
    return data.features().rows();
  }

  ModelForm form() {
    RowLoss named =
        switch (loss) {
          case SQUARED -> RowLoss.HALF_SQUARED_ERROR;
          case LOGISTIC -> RowLoss.LOGISTIC;
        };
    return new ModelForm(named, Optional.empty(), ridge);
  }

  Ridge ridge() {
    return ridge;
  }

  int dim() {
    return dim;
  }

  Dataset summary(Budget budget) {
    return summary.get(budget);
  }

  Node withoutRidge(Node x) {
    return Node.call(whole, dim + 1, x).element(dim);
  }

  Node value(Node x) {
    return withoutRidge(x).plus(ridge.value(x));
  }

  Node gradient(Node x) {
    return Node.call(whole, dim + 1, x).slice(0, dim).plus(ridge.gradient(x));
  }

  Node batchGradient(Node x, Node rows) {
    return Node.call(batch, dim, x, rows).plus(ridge.gradient(x));
  }

  Node batchValue(Node x, Node rows) {
    return Node.call(batch, Shape.NUMBER, x, rows).plus(ridge.value(x));
  }

  /** The Hessian at x, times a direction. */
  Node curvature(Node x, Node direction) {
    return Node.call(curvature, dim, x, direction).plus(ridge.gradient(direction));
  }

  DenseHessian denseHessian() {
    return new DenseHessian() {
      @Override
      public double cost() {
        // A summary has fewer rows, and its product is cheaper in proportion.
        return passCost * (1 + GramProduct.cost(data.features()) / passCost(data));
      }

      @Override
      public double[][] at(double[] x, Budget budget) {
        Dataset read = summary(budget);
        RowPass pass = new RowPass(read.features(), budget);
        BlockLoss[] losses =
            BlockLoss.forWorkers(
                pass, loss, Weights.CURVATURES, read.targets(), 1.0 / rows(), budget);
        double[] curvatures = Matrices.allocate(1, read.targets().length, budget);
        pass.totals(
            1,
            (block, worker, sum) -> {
              losses[worker].weigh(block, x, 0);
              System.arraycopy(block.weights(), 0, curvatures, block.row(0), block.count());
              return 0;
            });
        return ridge.addedTo(GramProduct.of(read.features(), row -> curvatures[row], budget));
      }
    };
  }

  private class Value implements ConvexLoss {
    @Override
    public Code prepare(Node call, Budget budget) {
      return prepareInterleaved(call, 1, budget).orElseThrow();
    }

    @Override
    public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
      return Optional.of(
          new LossPass(loss, summary(budget), rows(), !call.isScalar(), paths, budget));
    }

    @Override
    public boolean readsMatrix() {
      return true;
    }

    @Override
    public double cost(Node call) {
      return passCost + dim;
    }
  }

  /** The gradient and then the value, from one pass: a run's trace wants both. */
  private final class Whole extends Value {
    @Override
    public Optional<Node> entryAlone(Node call, int at) {
      return at == dim
          ? Optional.of(Node.call(valueAlone, Shape.NUMBER, call.argument(0)))
          : Optional.empty();
    }

    @Override
    public Node adjoint(Node call, int argument, Node resultAdjoint) {
      Node adjoint = resultAdjoint.filled(dim + 1);
      return Node.call(curvature, dim, call.argument(0), adjoint.slice(0, dim))
          .plus(call.slice(0, dim).times(adjoint.element(dim)));
    }
  }

  /** The gradient over some rows or, in a call that gives a number, their mean loss. */
  private final class Batch implements LinearBatch {
    @Override
    public Code prepare(Node call, Budget budget) {
      RowBlock block = RowBlock.of(data.features());
      int most = RowBlock.fittingRows(data.features());
      int size = call.argument(1).size();
      boolean isValue = call.isScalar();
      int length = call.size();
      BlockLoss losses =
          new BlockLoss(
              loss, isValue ? Weights.LOSS : Weights.SLOPES, data.targets(), 1.0 / size, budget);
      return (memory, arguments, result) -> {
        Arrays.fill(memory, result, result + length, 0);
        for (int done = 0; done < size; done += most) {
          if (done > 0) {
            budget.poll();
          }
          block.select(memory, arguments[1] + done, Math.min(most, size - done));
          losses.weigh(block, memory, arguments[0]);
          if (isValue) {
            memory[result] += block.weights()[0] / size;
          } else {
            block.addWeighted(memory, result);
          }
        }
      };
    }

    @Override
    public Matrix features() {
      return data.features();
    }

    @Override
    public Node slopes(Node margins, Node rows) {
      int size = rows.size();
      double[] targets = data.targets();
      Operator targetsOf =
          (call, budget) ->
              (memory, arguments, result) -> {
                for (int i = 0; i < size; i++) {
                  memory[result + i] = targets[(int) memory[arguments[0] + i]];
                }
              };
      return loss.at(margins, Node.call(targetsOf, size, rows)).slopes().times(1.0 / size);
    }

    @Override
    public double cost(Node call) {
      return passCost(data) / rows() * call.argument(1).size() + dim;
    }
  }

  private final class Curvature implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      Dataset rows = summary(budget);
      RowPass pass = new RowPass(rows.features(), budget);
      BlockLoss[] losses =
          BlockLoss.forWorkers(
              pass, loss, Weights.CURVATURES, rows.targets(), 1.0 / rows(), budget);
      double[][] moves = new double[pass.workers()][RowBlock.CAPACITY];
      return (memory, arguments, result) ->
          pass.weightedSums(
              1,
              (block, worker, sum) -> {
                losses[worker].weigh(block, memory, arguments[0]);
                block.dots(memory, arguments[1], moves[worker]);
                for (int i = 0; i < block.count(); i++) {
                  block.weights()[i] *= moves[worker][i];
                }
                return 0;
              },
              memory,
              result);
    }

    @Override
    public double cost(Node call) {
      return 1.5 * passCost + dim;
    }
  }
}
