package dev.mom.linalg.product;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.MatrixView;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Simd;

/**
 * Multiplies dense matrices, a {@link Tile} of the right one at a time. The static methods share a
 * large product among threads. An instance keeps its tiles for many small ones on one thread.
 */
public final class TiledProduct {

  /** Tiles are cut at multiples of this, which the vector code of any width fills. */
  private static final int STRIP = 16;

  private static final int MOST_STRIPS = 24;

  /** The left rows that share one copy of a tile. */
  private static final int BAND = 256;

  /** Less does not repay waking another thread. */
  private static final double OPERATIONS_TO_SHARE = 4e6;

  /** About a tenth of a millisecond of work. */
  private static final double OPERATIONS_PER_POLL = 1e6;

  private final Budget budget;
  private final Simd.Meter meter = new Simd.Meter();
  private final Tile scalar = new ScalarTile();
  private Tile best = scalar;
  private double operationsSincePoll;

  public TiledProduct(Budget budget) {
    this.budget = budget;
  }

  /** Whether enough rows share a tile to repay its copy, and the tile's rows are long enough. */
  static boolean pays(DenseMatrix left, DenseMatrix right) {
    return Math.min(left.rows(), right.columns()) >= 64;
  }

  /** The product, in new rows. */
  public static double[][] of(MatrixView left, MatrixView right, Budget budget) {
    budget.reserve(8L * left.rows() * right.columns);
    double[][] product = new double[left.rows()][right.columns];
    add(left, right, new MatrixView(product, right.columns), budget);
    return product;
  }

  /** Adds the product to entries that are in neither factor. */
  public static void add(MatrixView left, MatrixView right, MatrixView product, Budget budget) {
    double operations = 2.0 * left.rows() * right.rows() * right.columns;
    if (operations == 0) {
      return;
    }
    // The work is counted ahead, so that vector code warms up from the first tile on.
    Simd.pays(operations);
    // An entry's sum does not depend on the cuts, so they may follow the number of threads.
    int threads = operations < OPERATIONS_TO_SHARE ? 1 : budget.threads();
    int strips = parts(right.columns, STRIP);
    int panels = parts(strips, MOST_STRIPS);
    int width = parts(strips, panels) * STRIP;
    int fewestBands = parts(left.rows(), BAND);
    int bands = panels * fewestBands < 4 * threads ? roundUp(fewestBands, threads) : fewestBands;
    int height = roundUp(parts(left.rows(), bands), 4);
    ParallelTasks.run(
        threads,
        parts(right.columns, width) * bands,
        () -> {
          TiledProduct own = new TiledProduct(budget);
          Operands operands = new Operands(Factor.of(left), Factor.of(right), product, product);
          return task ->
              own.multiplyPanel(
                  operands, task % bands * height, height, task / bands * width, width);
        });
  }

  /**
   * Writes {@code left right + addend} to entries that are in neither factor. They may be the
   * addend's own. The right factor has at least one row.
   */
  public void multiply(Factor left, Factor right, MatrixView addend, MatrixView sum) {
    Operands operands = new Operands(left, right, addend, sum);
    int widest = MOST_STRIPS * STRIP;
    for (int column = 0; column < sum.columns; column += widest) {
      multiplyPanel(operands, 0, sum.rows(), column, widest);
    }
  }

  private record Operands(Factor left, Factor right, MatrixView addend, MatrixView sum) {}

  /** Writes a rectangle of the sum, as far as that reaches. */
  private void multiplyPanel(Operands operands, int row, int height, int column, int width) {
    MatrixView sum = operands.sum();
    int rows = Math.min(height, operands.left().rows() - row);
    int columns = Math.min(width, sum.columns - column);
    int inner = operands.right().rows();
    for (int k = 0; k < inner && rows > 0; k += Tile.MOST_DEPTH) {
      int depth = Math.min(Tile.MOST_DEPTH, inner - k);
      Tile tile = tileFor(2.0 * rows * depth * columns);
      tile.load(operands.right(), k, depth, column, columns);
      tile.multiply(operands.left(), k == 0 ? operands.addend() : sum, sum, row, row + rows);
    }
  }

  private Tile tileFor(double operations) {
    operationsSincePoll += operations;
    if (operationsSincePoll > OPERATIONS_PER_POLL) {
      operationsSincePoll = 0;
      budget.poll();
    }
    if (best == scalar && meter.pays(operations)) {
      best = LoopChoice.vectorCode("VectorTile", Tile.class);
    }
    return best.isReady() ? best : scalar;
  }

  private static int parts(int whole, int part) {
    return (whole - 1) / part + 1;
  }

  private static int roundUp(int count, int unit) {
    return parts(count, unit) * unit;
  }
}
