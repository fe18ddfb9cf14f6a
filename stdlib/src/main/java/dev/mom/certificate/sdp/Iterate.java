package dev.mom.certificate.sdp;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * A point on the way to the solution of a {@link SparseProgram}. It is strictly inside the cones,
 * and need not meet the constraints. In the dual program, each unknown's cost equals its products'
 * inner product with the dual blocks, plus its equations' prices, plus its surplus.
 */
public final class Iterate {
  public final double[] unknowns;

  /** The dual of each unknown's sign, and 0 for a free unknown. */
  public final double[] surpluses;

  /** The dual of each equation. */
  public final double[] prices;

  /** For each block, its matrix and its dual. */
  public final double[][][] slacks;

  public final double[][][] duals;

  Iterate(
      double[] unknowns,
      double[] surpluses,
      double[] prices,
      double[][][] slacks,
      double[][][] duals) {
    this.unknowns = unknowns;
    this.surpluses = surpluses;
    this.prices = prices;
    this.slacks = slacks;
    this.duals = duals;
  }

  /** A central start, for a program whose solution and dual are of about these sizes. */
  public static Iterate central(SparseProgram program, double size, double dualSize) {
    int count = program.unknowns().size();
    double[] unknowns = new double[count];
    double[] surpluses = new double[count];
    for (int k = 0; k < count; k++) {
      if (!program.unknowns().get(k).free()) {
        unknowns[k] = size;
        surpluses[k] = dualSize;
      }
    }
    double[] prices = new double[program.targets().size()];
    return new Iterate(
        unknowns, surpluses, prices, identities(program, size), identities(program, dualSize));
  }

  private static double[][][] identities(SparseProgram program, double factor) {
    double[][][] blocks = new double[program.blocks().size()][][];
    for (int block = 0; block < blocks.length; block++) {
      int size = program.blocks().get(block);
      blocks[block] = new double[size][size];
      for (int i = 0; i < size; i++) {
        blocks[block][i][i] = factor;
      }
    }
    return blocks;
  }

  /** This point for a program with further unknowns, which are positive and come last. */
  public Iterate extended(double[] moreUnknowns, double[] moreSurpluses) {
    return new Iterate(
        joined(unknowns, moreUnknowns), joined(surpluses, moreSurpluses), prices, slacks, duals);
  }

  private static double[] joined(double[] first, double[] second) {
    return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }

  /** The surplus that this dual leaves an unknown, which need not be one of the program's. */
  public double surplus(SparseProgram.Unknown unknown) {
    double surplus = unknown.cost() - unknown.equations().dot(prices);
    for (SparseProgram.Product product : unknown.products()) {
      surplus -= product.dot(duals[product.block()]);
    }
    return surplus;
  }
}
