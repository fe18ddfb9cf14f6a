package dev.mom.engine.library.core;

import dev.mom.engine.value.Items;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;

/** Solves a small linear system inside a block, as Anderson's and Newton's methods do. */
final class TracedLinearSolve {
  /** Elimination is unrolled, to about twice the cube of this many operations. */
  private static final int MOST_UNKNOWNS = 32;

  private TracedLinearSolve() {}

  /** Elimination with partial pivoting. A singular system gives entries that are not finite. */
  static Node solve(Items matrix, Node right, Budget budget) {
    int size = matrix.size();
    if (size > MOST_UNKNOWNS) {
      throw new Refusal("inside a block, solve takes at most " + MOST_UNKNOWNS + " unknowns");
    }
    Node[][] rows = new Node[size][size + 1];
    for (int i = 0; i < size; i++) {
      Node row = Values.node(matrix.get(i));
      if (row.isScalar() || row.size() != size || right.isScalar() || right.size() != size) {
        throw new Refusal("solve needs a square matrix, and a vector with an entry for each row");
      }
      Node constant = right.element(i);
      Arrays.setAll(rows[i], j -> j < size ? row.element(j) : constant);
    }
    for (int pivot = 0; pivot < size; pivot++) {
      budget.poll();
      for (int i = pivot + 1; i < size; i++) {
        swapIfLarger(rows[pivot], rows[i], pivot);
      }
      for (int i = pivot + 1; i < size; i++) {
        Node factor = rows[i][pivot].over(rows[pivot][pivot]);
        for (int j = pivot + 1; j <= size; j++) {
          rows[i][j] = rows[i][j].minus(factor.times(rows[pivot][j]));
        }
      }
    }
    Node[] solution = new Node[size];
    for (int i = size - 1; i >= 0; i--) {
      Node rest = rows[i][size];
      for (int j = i + 1; j < size; j++) {
        rest = rest.minus(rows[i][j].times(solution[j]));
      }
      solution[i] = rest.over(rows[i][i]);
    }
    return Node.concat(List.of(solution));
  }

  /** Swaps two rows from a column on, if the lower has the larger entry there. */
  private static void swapIfLarger(Node[] upper, Node[] lower, int column) {
    Node swap = Node.apply(Op.LESS, upper[column].map(Op.ABS), lower[column].map(Op.ABS));
    for (int j = column; j < upper.length; j++) {
      Node first = swap.select(lower[j], upper[j]);
      lower[j] = swap.select(upper[j], lower[j]);
      upper[j] = first;
    }
  }
}
