package dev.mom.engine.trace;

import dev.mom.engine.value.FunctionValue;
import dev.mom.graph.DimensionNeeded;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.noise.Noise;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;

/** A noise that a script has written as equations. */
public final class NoiseBlock implements Noise.Block {
  private final BlockTrace trace;

  /** Traces the block at once, so that its faults show where it is defined. */
  public NoiseBlock(FunctionValue block, Span span, ContextFactory evaluator, Budget budget) {
    trace = new BlockTrace(block, span, evaluator);
    try {
      trace.noise(Node.input(Shape.OPEN_VECTOR), budget);
    } catch (DimensionNeeded needed) {
      // The rest is checked when the noise meets a problem.
    }
  }

  @Override
  public Noise.Equations at(Node point, Budget budget) {
    return trace.noise(point, budget);
  }
}
