package dev.mom.simulation;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.graph.Shape;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.work.Budget;
import dev.mom.work.Simd;
import java.util.List;

/**
 * Computes a short random vector for many steps at once, one step in each vector lane, since a
 * single path leaves the lanes idle. The numbers are those of the draw itself. The arguments are
 * the path's number and the step's.
 */
record PrefetchedDraw(Node draw, Node path) implements Operator {
  /** A longer draw fills the lanes with its own entries. */
  private static final int LONGEST = 24;

  private static final int STEPS_AT_ONCE = 64;

  /** The draw as a call of this operator, if that is faster. */
  static Node ifFaster(Node draw, Node path) {
    return draw.size() > LONGEST
        ? draw
        : Node.call(new PrefetchedDraw(draw, path), draw.shape(), path, Node.STEP);
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    Node lane = Node.input(Shape.NUMBER);
    Node laterDraw = Graphs.substitute(draw, Node.STEP, Node.STEP.times(STEPS_AT_ONCE).plus(lane));
    KernelPlan plan =
        new KernelPlan(
            new KernelProgram(List.of(path, lane), List.of(), List.of(laterDraw)),
            STEPS_AT_ONCE,
            budget);
    return new Batch(plan, lane, budget);
  }

  @Override
  public double cost(Node call) {
    return call.size();
  }

  /**
   * Holds the draws of {@link #STEPS_AT_ONCE} consecutive steps. Each step of its kernel computes
   * the next such batch.
   */
  private final class Batch implements Code {
    private final Kernel kernel;
    private final Kernel.View pathNumber;
    private final Kernel.View drawn;
    private final double cost;
    private final Simd.Meter meter = new Simd.Meter();
    private double startedPath = Double.NaN;

    Batch(KernelPlan plan, Node lane, Budget budget) {
      kernel = new Kernel(plan, budget);
      pathNumber = kernel.input(path);
      drawn = kernel.output(0);
      cost = plan.stepCost();
      Kernel.View lanes = kernel.input(lane);
      for (int i = 0; i < STEPS_AT_ONCE; i++) {
        lanes.write(i, i);
      }
    }

    @Override
    public void apply(double[] memory, int[] arguments, int result) {
      long step = (long) memory[arguments[1]];
      long batches = step / STEPS_AT_ONCE + 1;
      if (batches != kernel.step() || memory[arguments[0]] != startedPath) {
        moveTo(memory[arguments[0]], batches);
      }
      drawn.read((int) step & (STEPS_AT_ONCE - 1), memory, result);
    }

    private void moveTo(double number, long batches) {
      if (number != startedPath || batches < kernel.step()) {
        startedPath = number;
        for (int i = 0; i < STEPS_AT_ONCE; i++) {
          pathNumber.write(i, number);
        }
        kernel.start();
      }
      if (meter.pays(cost)) {
        kernel.useVectors();
      }
      kernel.advance(batches - kernel.step());
    }
  }
}
