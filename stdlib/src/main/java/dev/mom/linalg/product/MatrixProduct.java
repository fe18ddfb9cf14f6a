package dev.mom.linalg.product;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The product of a constant matrix, or of its transpose, and a traced vector. */
public record MatrixProduct(Matrix matrix, boolean transposed) implements Operator {
  /** Up to this many entries, plain nodes beat a call: the kernel keeps them in registers. */
  private static final int LARGEST_SPELLED_OUT = 16;

  /** {@code matrix @ x}. Refuses a vector of the wrong length. */
  public static Node of(Matrix matrix, Node x) {
    Matrices.requireFit(matrix, x.size());
    return new MatrixProduct(matrix, false).of(x);
  }

  /** {@code x @ matrix}. Refuses a vector of the wrong length. */
  public static Node of(Node x, Matrix matrix) {
    Matrices.requireFit(x.size(), matrix);
    return new MatrixProduct(matrix, true).of(x);
  }

  private Node of(Node x) {
    int length = transposed ? matrix.columns() : matrix.rows();
    if (length == 0 || (long) length * x.size() > LARGEST_SPELLED_OUT) {
      return Node.call(this, length, x);
    }
    List<Node> entries = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      Node entry = Node.ZERO;
      for (int j = 0; j < x.size(); j++) {
        entry = entry.plus(x.element(j).times(transposed ? matrix.get(j, i) : matrix.get(i, j)));
      }
      entries.add(entry);
    }
    return Node.concat(entries);
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    RowPass pass = new RowPass(matrix, budget);
    return transposed
        ? (memory, arguments, result) -> pass.transposedTimes(memory, arguments[0], memory, result)
        : (memory, arguments, result) -> pass.times(memory, arguments[0], memory, result);
  }

  @Override
  public Optional<Code> prepareInterleaved(Node call, int paths, Budget budget) {
    return Optional.of(
        new InterleavedProduct(
            transposed ? Matrices.transpose(matrix, budget) : matrix, paths, budget));
  }

  @Override
  public boolean readsMatrix() {
    return true;
  }

  @Override
  public double cost(Node call) {
    return 2.0 * matrix.stored() + matrix.rows() + matrix.columns();
  }

  @Override
  public Node adjoint(Node call, int argument, Node resultAdjoint) {
    return new MatrixProduct(matrix, !transposed).of(resultAdjoint.filled(call.shape()));
  }
}
