package dev.mom.linalg.tridiagonal;

import static dev.mom.linalg.tridiagonal.BlockLoops.ENTRIES;
import static dev.mom.linalg.tridiagonal.BlockLoops.SIDE;

import dev.mom.linalg.MatrixView;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;

/**
 * A symmetric matrix as Q T Q', with a tridiagonal T and an orthogonal Q that is kept as its
 * reflections. It goes by way of a {@link Band}, since {@link BandReduction} does nearly all the
 * arithmetic in matrix products. Going directly would read the whole matrix for every column.
 */
public final class Tridiagonalization {
  /** With fewer columns of blocks than this, reflecting them does not repay another thread. */
  private static final int FEWEST_TO_SHARE = 8;

  private final double[] diagonal;
  private final double[] beside;

  /**
   * The factors of Q from left to right: those of {@link BandReduction}, then those of the band.
   */
  private final double[][][] panels;

  private final double[][] sweeps;

  /**
   * Reduces a multiple of a matrix, of which it reads the lower triangle.
   *
   * @param scale must bring the largest entry near 1, so that squares stay in range
   */
  public Tridiagonalization(MatrixView matrix, double scale, Budget budget) {
    int n = matrix.rows();
    budget.reserve(8L * n * (n + 20 * SIDE));
    Band band = new Band(n);
    panels = new BandReduction(matrix, scale, band, budget).reflections;
    sweeps = band.makeTridiagonal(budget);
    diagonal = new double[n];
    beside = new double[n];
    Arrays.setAll(diagonal, i -> band.get(i, i));
    Arrays.setAll(beside, i -> band.get(i + 1, i));
  }

  /** T's diagonal, in an array that must not be changed. */
  public double[] diagonal() {
    return diagonal;
  }

  /** Entry i couples i and i + 1, and the last is 0. The array must not be changed. */
  public double[] beside() {
    return beside;
  }

  /** Q'x. */
  public double[] reflect(double[] x, Budget budget) {
    double[] padded = Arrays.copyOf(x, x.length + SIDE);
    for (int column = 0; column < panels.length * SIDE; column++) {
      reflectByPanel(column, padded, budget);
    }
    for (int column = 0; column < sweeps.length; column++) {
      reflectBySweep(column, padded, budget);
    }
    return Arrays.copyOf(padded, x.length);
  }

  /** Q x. */
  public double[] reflectBack(double[] x, Budget budget) {
    double[] padded = Arrays.copyOf(x, x.length + SIDE);
    for (int column = sweeps.length - 1; column >= 0; column--) {
      reflectBySweep(column, padded, budget);
    }
    for (int column = panels.length * SIDE - 1; column >= 0; column--) {
      reflectByPanel(column, padded, budget);
    }
    return Arrays.copyOf(padded, x.length);
  }

  private void reflectByPanel(int column, double[] x, Budget budget) {
    budget.poll();
    double[] v = panels[column / SIDE][column % SIDE];
    Householder.reflect(v, 0, v.length, x, (column / SIDE + 1) * SIDE);
  }

  /** A sweep's reflections do not overlap, so their order is free. */
  private void reflectBySweep(int column, double[] x, Budget budget) {
    budget.poll();
    for (int at = 0; at < sweeps[column].length; at += SIDE) {
      Householder.reflect(sweeps[column], at, SIDE, x, column + 1 + at);
    }
  }

  /** Q x for each of many vectors, in matrix products. */
  public double[][] reflectBack(double[][] vectors, Budget budget) {
    int n = diagonal.length;
    int height = BlockLoops.blocks(n);
    budget.reserve(16L * (n + 2 * SIDE) * (vectors.length + 5 * SIDE));
    BlockLoops loops = BlockLoops.forWork(6.0 * n * n * vectors.length);
    double[][][] columns = new double[BlockLoops.blocks(vectors.length)][height + 1][ENTRIES];
    for (int k = 0; k < vectors.length; k++) {
      budget.poll();
      for (int i = 0; i < n; i++) {
        columns[k / SIDE][i / SIDE][i % SIDE * SIDE + k % SIDE] = vectors[k][i];
      }
    }
    BlockReflection[] steps = new BlockReflection[height];
    Arrays.setAll(steps, step -> new BlockReflection(2));
    for (int top = height - 1; top >= 0; top--) {
      for (int step = 0; step < height - top; step++) {
        steps[step].fill(stepOfSweeps(top, step), top + step, loops);
      }
      apply(Arrays.copyOf(steps, height - top), columns, loops, budget);
    }
    BlockReflection[] whole = {new BlockReflection(height - 1)};
    for (int panel = panels.length - 1; panel >= 0; panel--) {
      whole[0].fill(panels[panel], panel + 1, loops);
      apply(whole, columns, loops, budget);
    }
    double[][] images = new double[vectors.length][n];
    for (int k = 0; k < vectors.length; k++) {
      budget.poll();
      for (int i = 0; i < n; i++) {
        images[k][i] = columns[k / SIDE][i / SIDE][i % SIDE * SIDE + k % SIDE];
      }
    }
    return images;
  }

  /**
   * One step's v of all the sweeps that begin in a row of blocks. These may be applied together,
   * since a step overlaps no earlier step of an earlier sweep.
   */
  private double[][] stepOfSweeps(int top, int step) {
    double[][] columns = new double[SIDE][2 * SIDE];
    for (int j = 0; j < SIDE; j++) {
      int sweep = top * SIDE + j - 1;
      if (sweep >= 0 && sweep < sweeps.length && step * SIDE < sweeps[sweep].length) {
        System.arraycopy(sweeps[sweep], step * SIDE, columns[j], j, SIDE);
      }
    }
    return columns;
  }

  private static void apply(
      BlockReflection[] reflections, double[][][] columns, BlockLoops loops, Budget budget) {
    ParallelTasks.run(
        columns.length < FEWEST_TO_SHARE ? 1 : budget.threads(),
        columns.length,
        () -> {
          double[] scratch = new double[ENTRIES];
          return column -> {
            budget.poll();
            for (BlockReflection reflection : reflections) {
              reflection.applyTo(columns[column], scratch, loops);
            }
          };
        });
  }
}
