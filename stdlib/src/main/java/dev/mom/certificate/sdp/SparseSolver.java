package dev.mom.certificate.sdp;

import dev.mom.work.Budget;

/** Steps from an {@link Iterate} towards the solution of a {@link SparseProgram}. */
public final class SparseSolver {
  private final SparseSystem system;
  private final InteriorPoint path;

  public SparseSolver(SparseProgram program, Iterate start, Budget budget) {
    system = new SparseSystem(program, start, budget);
    double[] objective = program.unknowns().stream().mapToDouble(each -> -each.cost()).toArray();
    path = new InteriorPoint(system.layout, system, objective, start.unknowns, budget);
    path.moveTo(
        system.packed(start.slacks, start.unknowns), system.packed(start.duals, start.surpluses));
  }

  /** Takes one step. False if no more progress can be made. */
  public boolean step() {
    return path.step();
  }

  /** Takes a step that aims to meet the constraints and to keep the gap. */
  public boolean recentre() {
    return path.recentre();
  }

  /** Whether the unknowns meet their constraints, up to rounding. */
  public boolean isFeasible() {
    return system.isFeasible();
  }

  public double cost() {
    return -path.value();
  }

  /** How far the cost is above the least, once the iterate and its dual meet their constraints. */
  public double gap() {
    return path.gap();
  }

  /** The mean product of a slack and its dual. */
  public double centre() {
    return path.gap() / system.layout.degree();
  }

  public Iterate iterate() {
    return system.iterate(path.dual());
  }
}
