package dev.mom.graph;

import dev.mom.work.Budget;

/** How many rows (axis 0) or columns (axis 1) a part has whose shape is still open. */
public record AxisLength(int axis) implements Operator {
  @Override
  public Code prepare(Node call, Budget budget) {
    throw new DimensionNeeded();
  }
}
