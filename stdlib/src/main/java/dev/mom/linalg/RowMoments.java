package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.Simd;
import dev.mom.work.Workers;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/**
 * The second and fourth moments of some rows a. Matrices are symmetric and laid out row after row.
 * No result depends on the number of threads.
 */
public final class RowMoments {
  /** A block holds this many rows, column after column, so that the loops run along its rows. */
  private static final int BLOCK = 128;

  /** About a millisecond of work. */
  private static final int PRODUCTS_PER_TASK = 1 << 22;

  /** A measure takes some tens of passes, which together decide whether vectors pay. */
  private static final int USUAL_PASSES = 30;

  private final int rows;
  private final int size;
  private final double[][] blocks;
  private final int[] columnStarts;

  /** The rows {@code map} times {@code row(i)}, for a square map that is given by its rows. */
  public RowMoments(int rows, IntFunction<double[]> row, double[][] map, Budget budget) {
    this.rows = rows;
    size = map.length;
    budget.reserve(8L * ((long) rows + BLOCK) * size);
    blocks = new double[(rows + BLOCK - 1) / BLOCK][size * BLOCK];
    columnStarts = new int[size];
    Arrays.setAll(columnStarts, column -> column * BLOCK);
    Workers.run(
        budget.threads(),
        blocks.length,
        () -> {
          DenseLoops loops = loops();
          return block -> {
            budget.poll();
            double[] given = new double[size * BLOCK];
            for (int i = 0; i < Math.min(BLOCK, rows - block * BLOCK); i++) {
              double[] entries = row.apply(block * BLOCK + i);
              for (int j = 0; j < size; j++) {
                given[j * BLOCK + i] = entries[j];
              }
            }
            for (int j = 0; j < size; j++) {
              loops.addRows(given, columnStarts, size, BLOCK, map[j], blocks[block], j * BLOCK);
            }
          };
        });
  }

  private DenseLoops loops() {
    return Simd.pays(2.0 * USUAL_PASSES * rows * size * size)
        ? LoopChoice.vectorLoops()
        : new ScalarLoops();
  }

  /** The mean of a a'. */
  public double[] second(Budget budget) {
    double[] ones = Vectors.filled(BLOCK, 1);
    return weightedMean((block, loops) -> ones, budget);
  }

  /** The mean of (a' form a) a a'. */
  public double[] fourth(double[] form, Budget budget) {
    double[][] folded = new double[size][];
    for (int i = 0; i < size; i++) {
      folded[i] = Vectors.scale(2, Arrays.copyOfRange(form, i * size, i * size + i + 1));
      folded[i][i] = form[i * size + i];
    }
    return weightedMean((block, loops) -> formOfRows(folded, block, loops), budget);
  }

  private double[] formOfRows(double[][] folded, double[] block, DenseLoops loops) {
    double[] values = new double[BLOCK];
    double[] partial = new double[BLOCK];
    for (int i = 0; i < size; i++) {
      Arrays.fill(partial, 0);
      loops.addRows(block, columnStarts, i + 1, BLOCK, folded[i], partial, 0);
      timesColumn(block, i, partial, partial);
      Vectors.addScaled(1, partial, values);
    }
    return values;
  }

  private static void timesColumn(double[] block, int column, double[] factors, double[] out) {
    for (int row = 0; row < BLOCK; row++) {
      out[row] = factors[row] * block[column * BLOCK + row];
    }
  }

  private double[] weightedMean(BiFunction<double[], DenseLoops, double[]> weights, Budget budget) {
    int perTask = (int) (1 + PRODUCTS_PER_TASK / ((long) size * size * BLOCK));
    double[] mean = Matrices.allocate(size, size, budget);
    Workers.runInOrder(
        budget.threads(),
        (blocks.length + perTask - 1) / perTask,
        () -> {
          DenseLoops loops = loops();
          double[] sum = Matrices.allocate(size, size, budget);
          return task -> {
            Arrays.fill(sum, 0);
            for (int i = task * perTask; i < Math.min(blocks.length, (task + 1) * perTask); i++) {
              budget.poll();
              addLowerTriangle(blocks[i], weights.apply(blocks[i], loops), sum, loops);
            }
            return () -> Vectors.addScaled(1.0 / rows, sum, mean);
          };
        });
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        mean[j * size + i] = mean[i * size + j];
      }
    }
    return mean;
  }

  private void addLowerTriangle(double[] block, double[] weights, double[] sum, DenseLoops loops) {
    double[] weighted = new double[BLOCK];
    double[] products = new double[size];
    for (int i = 0; i < size; i++) {
      timesColumn(block, i, weights, weighted);
      loops.dots(block, columnStarts, i + 1, BLOCK, weighted, 0, products);
      loops.addScaled(1, products, 0, i + 1, sum, i * size);
    }
  }
}
