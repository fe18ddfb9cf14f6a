package dev.mom.noise;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.problem.Problem;
import dev.mom.problem.RowProblem;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The error of a gradient over {@code size} rows of the data.
 *
 * @param shuffle whether each epoch cuts a fresh order of the rows into batches, the last of which
 *     may be short. Otherwise rows are drawn with replacement
 * @param dropLast whether an epoch leaves out the rows that do not fill a batch
 */
public record Minibatch(int size, boolean shuffle, boolean dropLast) implements NoiseTerm {
  public Minibatch {
    if (size < 1) {
      throw Refusal.ofArgument("size", "a batch needs at least one row");
    }
  }

  public static Minibatch withReplacement(int size) {
    return new Minibatch(size, false, false);
  }

  /** The batches that take the exact gradient's place under a noise, if it has any. */
  public static Optional<Minibatch> in(Noise noise) {
    return noise.terms().stream()
        .filter(Minibatch.class::isInstance)
        .map(Minibatch.class::cast)
        .findFirst();
  }

  /** How many steps an epoch has. */
  public int batches(Problem problem) {
    int rows = data(problem).rows();
    if (dropLast && size > rows) {
      throw Refusal.ofArgument(
          "noise",
          "`drop_last` leaves no batch: the data has " + rows + " rows, and a batch needs " + size,
          "take a smaller batch, or leave out `drop_last`");
    }
    return dropLast ? rows / size : (rows - 1) / size + 1;
  }

  private static RowProblem data(Problem problem) {
    if (problem instanceof RowProblem data) {
      return data;
    }
    throw Refusal.ofArgument(
        "noise",
        "minibatch noise needs a problem with rows of data",
        "a problem that is made from a dataset has rows, as least_squares and logistic do");
  }

  @Override
  public String description() {
    return shuffle ? "shuffled minibatches" : "minibatches";
  }

  @Override
  public Node error(GradientCall call) {
    return gradient(call).minus(call.exact);
  }

  /** The gradient over the call's batch. */
  Node gradient(GradientCall call) {
    RowProblem data = data(call.problem);
    return overBatch(call, rows -> data.batchGradient(call.point, rows), () -> call.exact);
  }

  /** The smooth part of f over the call's batch. */
  Node value(GradientCall call) {
    RowProblem data = data(call.problem);
    return overBatch(call, rows -> data.batchValue(call.point, rows), () -> data.value(call.point));
  }

  private Node overBatch(GradientCall call, UnaryOperator<Node> onRows, Supplier<Node> onAllRows) {
    int rows = data(call.problem).rows();
    if (!shuffle) {
      call.budget.reserve((long) size * Double.BYTES);
      // Rounding could carry the largest draw up to the number of rows.
      return onRows.apply(call.draws.uniform(size).times(Math.nextDown((double) rows)));
    }
    int batches = batches(call.problem);
    // The key is drawn in any case, so that the noise's other terms do not depend on the size.
    Node key = call.draws.newStream();
    if (size >= rows) {
      return onAllRows.get();
    }
    Node step = call.draws.step();
    Node batch = Node.call(new ShuffledRows(rows, size, batches), size, key, step);
    if (dropLast || rows % size == 0) {
      return onRows.apply(batch);
    }
    Node place = Node.apply(Op.MODULO, step, Node.constant(batches));
    return Node.apply(Op.LESS, place, Node.constant(batches - 1))
        .select(onRows.apply(batch), onRows.apply(batch.slice(0, rows % size)));
  }

  /** Shuffled batches depend on each other within an epoch. */
  @Override
  public boolean isMultiplicative() {
    return !shuffle;
  }

  @Override
  public double rowVariance() {
    return shuffle ? 0 : 1.0 / size;
  }
}
