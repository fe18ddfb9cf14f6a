package dev.mom.simulation.sparse;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Operator;
import dev.mom.linalg.SparseMatrix;
import dev.mom.problem.LinearBatch;
import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * The sparse rows over which a step takes a gradient.
 *
 * @param rows the node of their numbers
 * @param outputs how many entries of x each stored number names
 */
record SparseBatch(LinearBatch model, SparseMatrix features, int outputs, Node rows) {
  static boolean isGradient(Node node) {
    return node.op() == Op.CALL
        && !node.isScalar()
        && node.operator() instanceof LinearBatch model
        && model.features() instanceof SparseMatrix;
  }

  /** An epoch's last batch is the beginning of a full one, which stands for it. */
  static SparseBatch of(Node gradient) {
    LinearBatch model = (LinearBatch) gradient.operator();
    Node rows = gradient.argument(1);
    return new SparseBatch(
        model,
        (SparseMatrix) model.features(),
        gradient.size() / model.features().columns(),
        rows.op() == Op.SLICE && rows.index() == 0 ? rows.argument(0) : rows);
  }

  /** How many entries of x the rows name on average, with repeats. */
  double meanEntries() {
    return (double) features.stored() / features.rows() * outputs * rows.size();
  }

  /** How many they name at one step, whose row numbers begin at {@code first}. */
  long count(double[] numbers, int first) {
    long stored = 0;
    for (int i = first, end = first + rows.size(); i < end; i++) {
      stored += lengthOf((int) numbers[i]);
    }
    return stored * outputs;
  }

  private int lengthOf(int row) {
    return features.rowStarts()[row + 1] - features.rowStarts()[row];
  }

  /**
   * Lists the rows' stored numbers, and for each the entries of x that it names. Returns how many
   * entries that is.
   */
  int list(double[] numbers, int first, double[] values, int[] entries) {
    int stored = 0;
    // A loop that only copies lets the processor fetch many rows from memory at once.
    for (int i = first, end = first + rows.size(); i < end; i++) {
      int start = features.rowStarts()[(int) numbers[i]];
      int length = lengthOf((int) numbers[i]);
      System.arraycopy(features.columnIndices(), start, entries, stored, length);
      System.arraycopy(features.entries(), start, values, stored, length);
      stored += length;
    }
    // Going backwards, this overwrites only columns that it has read.
    for (int at = stored - 1; at >= 0 && outputs > 1; at--) {
      int column = entries[at];
      for (int output = 0; output < outputs; output++) {
        entries[at * outputs + output] = output * features.columns() + column;
      }
    }
    return stored * outputs;
  }

  /**
   * The gradient on a short vector, which has a slot for each entry that the rows name.
   *
   * @param some the rows, or the first few of them
   * @param values the numbers that {@link #list} gives
   * @param slots the slot of each entry that it gives
   */
  Node gradient(Node point, Node some, Node values, Node slots) {
    Node margins =
        Node.call(new Product(this, false), some.size() * outputs, point, some, values, slots);
    Node slopes = model.slopes(margins, some);
    return Node.call(new Product(this, true), point.shape(), slopes, some, values, slots);
  }

  /** The listed rows, or their transpose, times the first argument. */
  private record Product(SparseBatch batch, boolean transposed) implements Operator {
    @Override
    public Code prepare(Node call, Budget budget) {
      int size = call.argument(1).size();
      int length = call.size();
      int outputs = batch.outputs;
      return (memory, arguments, result) -> {
        if (transposed) {
          Arrays.fill(memory, result, result + length, 0);
        }
        int values = arguments[2];
        int slots = arguments[3];
        for (int i = 0; i < size; i++) {
          int stored = batch.lengthOf((int) memory[arguments[1] + i]);
          for (int output = 0; output < outputs; output++) {
            int margin = i * outputs + output;
            if (transposed) {
              add(memory, values, slots + output, stored, memory[arguments[0] + margin], result);
            } else {
              memory[result + margin] = dot(memory, values, slots + output, stored, arguments[0]);
            }
          }
          values += stored;
          slots += stored * outputs;
        }
      };
    }

    private double dot(double[] memory, int values, int slots, int stored, int point) {
      double sum = 0;
      for (int j = 0; j < stored; j++) {
        sum += memory[values + j] * memory[point + (int) memory[slots + j * batch.outputs]];
      }
      return sum;
    }

    private void add(double[] memory, int values, int slots, int stored, double weight, int sum) {
      for (int j = 0; j < stored; j++) {
        memory[sum + (int) memory[slots + j * batch.outputs]] += memory[values + j] * weight;
      }
    }
  }
}
