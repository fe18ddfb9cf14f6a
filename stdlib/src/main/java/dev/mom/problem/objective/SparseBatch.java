package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.graph.SparseGradient;
import dev.mom.linalg.SparseMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;

/** The gradient of a linear model's mean loss over a batch of sparse rows. */
@SuppressWarnings("ArrayRecordComponent") // Arrays are compared by identity.
record SparseBatch(Loss loss, SparseMatrix features, double[] targets) implements SparseGradient {
  @Override
  public double entriesPerRow() {
    return (double) features.stored() / features.rows();
  }

  @Override
  public int count(int row) {
    return features.rowStarts()[row + 1] - features.rowStarts()[row];
  }

  @Override
  public void list(int row, int[] positions, int at) {
    System.arraycopy(
        features.columnIndices(), features.rowStarts()[row], positions, at, count(row));
  }

  @Override
  public Node onSlots(Node point, Node rows, Node slots) {
    int size = rows.size();
    Node both = Node.call(new MarginsAndTargets(), 2 * size, point, rows, slots);
    Node slopes = loss.at(both.slice(0, size), both.slice(size, 2 * size)).slopes();
    return Node.call(new WeightedRows(), point.shape(), slopes.times(1.0 / size), rows, slots);
  }

  /** Each row's product with the point, and then each row's target. */
  private final class MarginsAndTargets implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int size = call.argument(1).size();
      int[] starts = features.rowStarts();
      double[] entries = features.entries();
      return (memory, arguments, result) -> {
        int point = arguments[0];
        int slot = arguments[2];
        for (int i = 0; i < size; i++) {
          int row = (int) memory[arguments[1] + i];
          double sum = 0;
          for (int j = starts[row], end = starts[row + 1]; j < end; j++) {
            sum += entries[j] * memory[point + (int) memory[slot++]];
          }
          memory[result + i] = sum;
          memory[result + size + i] = targets[row];
        }
      };
    }
  }

  /** The sum of the rows, each times its weight. */
  private final class WeightedRows implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int size = call.argument(1).size();
      int length = call.size();
      int[] starts = features.rowStarts();
      double[] entries = features.entries();
      return (memory, arguments, result) -> {
        Arrays.fill(memory, result, result + length, 0);
        int slot = arguments[2];
        for (int i = 0; i < size; i++) {
          int row = (int) memory[arguments[1] + i];
          double weight = memory[arguments[0] + i];
          for (int j = starts[row], end = starts[row + 1]; j < end; j++) {
            memory[result + (int) memory[slot++]] += entries[j] * weight;
          }
        }
      };
    }
  }
}
