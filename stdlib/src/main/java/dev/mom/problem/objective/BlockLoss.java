package dev.mom.problem.objective;

import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.product.RowBlock;
import dev.mom.linalg.product.RowPass;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Weighs a block's rows by a derivative of their loss, in a kernel. It serves one thread. */
final class BlockLoss {
  /** What becomes of a block's weights. */
  enum Weights {
    SLOPES,
    /** The slopes, and after them the summed loss. */
    SLOPES_AND_LOSS,
    /** Only the summed loss, in the first place. */
    LOSS,
    CURVATURES
  }

  private record Key(Loss loss, Weights weights, int rows) {}

  /** Each takes the margins, the targets and the scale, end to end. */
  private static final Map<Key, CompiledFunction> COMPILED = new ConcurrentHashMap<>();

  private record Prepared(int rows, BiConsumer<double[], double[]> function) {}

  private final Loss loss;
  private final Weights weights;
  private final double[] targets;
  private final double scale;
  private final Budget budget;
  private final double[] input = new double[2 * RowBlock.CAPACITY + 1];

  /** A pass has blocks of at most three sizes. */
  private final List<Prepared> prepared = new ArrayList<>();

  BlockLoss(Loss loss, Weights weights, double[] targets, double scale, Budget budget) {
    this.loss = loss;
    this.weights = weights;
    this.targets = targets;
    this.scale = scale;
    this.budget = budget;
  }

  /** One for each of a pass's threads. */
  static BlockLoss[] forWorkers(
      RowPass pass, Loss loss, Weights weights, double[] targets, double scale, Budget budget) {
    BlockLoss[] losses = new BlockLoss[pass.workers()];
    Arrays.setAll(losses, worker -> new BlockLoss(loss, weights, targets, scale, budget));
    return losses;
  }

  /** Sets the block's weights, times the scale, for the point that begins at {@code at}. */
  void weigh(RowBlock block, double[] x, int at) {
    int rows = block.count();
    // The targets come first, so that the processor fetches them along with the rows.
    for (int i = 0; i < rows; i++) {
      input[rows + i] = targets[block.row(i)];
    }
    input[2 * rows] = scale;
    block.dots(x, at, input);
    function(rows).accept(input, block.weights());
  }

  private BiConsumer<double[], double[]> function(int rows) {
    for (int i = 0; i < prepared.size(); i++) {
      if (prepared.get(i).rows() == rows) {
        return prepared.get(i).function();
      }
    }
    CompiledFunction compiled =
        COMPILED.computeIfAbsent(new Key(loss, weights, rows), BlockLoss::compile);
    BiConsumer<double[], double[]> function = compiled.prepareWriting(budget);
    prepared.add(new Prepared(rows, function));
    return function;
  }

  private static CompiledFunction compile(Key key) {
    int rows = key.rows();
    Node input = Node.input(2 * rows + 1);
    Node scale = input.element(2 * rows);
    Loss.Terms terms = key.loss().at(input.slice(0, rows), input.slice(rows, 2 * rows));
    Node slopes = terms.slopes().times(scale);
    return new CompiledFunction(
        input,
        switch (key.weights()) {
          case SLOPES -> slopes;
          case SLOPES_AND_LOSS -> Node.concat(List.of(slopes, terms.losses().sum()));
          case LOSS -> terms.losses().sum();
          case CURVATURES -> terms.curvatures().times(scale).filled(rows);
        });
  }
}
