package dev.mom.problem.convexity;

import dev.mom.graph.Gradient;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.decomposition.SymmetricMatrix;
import dev.mom.linalg.decomposition.Symmetry;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Decides whether polynomials of degree 2 are convex, from their Hessians, however they are
 * spelled.
 */
final class QuadraticForms {
  /**
   * Some seconds of arithmetic for all of one objective's forms. Past it, none is proved convex.
   */
  private static final double MOST_WORK = 4e10;

  /** What compiling a Hessian's products costs, in operations. */
  private static final double COMPILE_COST = 2e7;

  private final Node input;
  private final Budget budget;
  private double work;

  QuadraticForms(Node input, Budget budget) {
    this.input = input;
    this.budget = budget;
  }

  boolean isConvex(Node quadratic) {
    if (quadratic.op() == Op.CONSTANT) {
      return true;
    } else if (work > MOST_WORK) {
      return false;
    }
    Node direction = Node.input(input.shape());
    Node slope = Gradient.of(quadratic, input).dot(direction);
    Node product =
        Graphs.substitute(Gradient.of(slope, input), input, Node.ZERO.filled(input.shape()))
            .filled(input.shape());
    double cost =
        Graphs.inOrder(List.of(product)).stream()
            .mapToDouble(node -> node.op() == Op.CALL ? node.operator().cost(node) : node.size())
            .sum();
    work += COMPILE_COST + cost * input.size();
    if (work > MOST_WORK) {
      return false;
    }
    Matrix hessian = matrixOf(new CompiledFunction(direction, product).prepare(budget));
    try {
      return !new SymmetricMatrix(Symmetry.mean(hessian, budget), "f", budget).isIndefinite();
    } catch (Refusal notFinite) {
      return false;
    }
  }

  private Matrix matrixOf(UnaryOperator<double[]> product) {
    int dim = input.size();
    int[] starts = new int[dim + 1];
    IntStream.Builder columns = IntStream.builder();
    DoubleStream.Builder entries = DoubleStream.builder();
    double[] axis = new double[dim];
    for (int row = 0; row < dim; row++) {
      axis[row] = 1;
      double[] values = product.apply(axis);
      axis[row] = 0;
      starts[row + 1] = starts[row];
      for (int column = 0; column < dim; column++) {
        if (values[column] != 0) {
          columns.add(column);
          entries.add(values[column]);
          starts[row + 1]++;
        }
      }
      budget.reserve(24L * (starts[row + 1] - starts[row]));
    }
    return new SparseMatrix(dim, starts, columns.build().toArray(), entries.build().toArray());
  }
}
