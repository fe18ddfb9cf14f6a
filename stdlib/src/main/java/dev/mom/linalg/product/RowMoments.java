package dev.mom.linalg.product;

import dev.mom.linalg.PackedTriangle;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Simd;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * The second and fourth moments of some rows a. Matrices are symmetric, and packed as a {@link
 * PackedTriangle}. No result depends on the number of threads.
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
    ParallelTasks.run(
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
      folded[i] =
          Vectors.scale(
              2, Arrays.copyOfRange(form, PackedTriangle.at(i, 0), PackedTriangle.at(i + 1, 0)));
      folded[i][i] = form[PackedTriangle.at(i, i)];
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

  /** Adds a block's terms to a sum. */
  private interface Terms {
    void add(double[] block, double[] sum, DenseLoops loops);
  }

  private double[] weightedMean(BiFunction<double[], DenseLoops, double[]> weights, Budget budget) {
    return mean(
        PackedTriangle.entries(size),
        () ->
            (block, sum, loops) -> addLowerTriangle(block, weights.apply(block, loops), sum, loops),
        budget);
  }

  private double[] mean(int entries, Supplier<Terms> forThread, Budget budget) {
    int perTask = (int) (1 + PRODUCTS_PER_TASK / (2L * entries * BLOCK));
    double[] mean = Matrices.allocate(1, entries, budget);
    ParallelTasks.runInOrder(
        budget.threads(),
        (blocks.length + perTask - 1) / perTask,
        () -> {
          DenseLoops loops = loops();
          Terms terms = forThread.get();
          double[] sum = Matrices.allocate(1, entries, budget);
          return task -> {
            Arrays.fill(sum, 0);
            for (int i = task * perTask; i < Math.min(blocks.length, (task + 1) * perTask); i++) {
              budget.poll();
              terms.add(blocks[i], sum, loops);
            }
            return () -> Vectors.addScaled(1.0 / rows, sum, mean);
          };
        });
    return mean;
  }

  /**
   * The mean of a[i] a[j] a[k] a[l], with a row for each packed i, j and a column for each k, l.
   */
  public double[][] fourthTable(Budget budget) {
    // Only i >= j >= k >= l is summed, and those k, l are the first of the triangle.
    int pairs = PackedTriangle.entries(size);
    int[] starts = new int[pairs + 1];
    for (int i = 0, pair = 0; i < size; i++) {
      for (int j = 0; j <= i; j++, pair++) {
        starts[pair + 1] = starts[pair] + PackedTriangle.entries(j + 1);
      }
    }
    double[] distinct = mean(starts[pairs], () -> fourthTerms(starts), budget);
    budget.reserve(8L * pairs * pairs);
    double[][] table = new double[pairs][pairs];
    for (int i = 0, at = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        for (int k = 0; k <= j; k++) {
          for (int l = 0; l <= k; l++, at++) {
            setBoth(table, PackedTriangle.at(i, j), PackedTriangle.at(k, l), distinct[at]);
            setBoth(table, PackedTriangle.at(i, k), PackedTriangle.at(j, l), distinct[at]);
            setBoth(table, PackedTriangle.at(i, l), PackedTriangle.at(j, k), distinct[at]);
          }
        }
      }
    }
    return table;
  }

  private static void setBoth(double[][] table, int row, int column, double entry) {
    table[row][column] = entry;
    table[column][row] = entry;
  }

  private Terms fourthTerms(int[] starts) {
    int pairs = starts.length - 1;
    int[] pairStarts = new int[pairs];
    Arrays.setAll(pairStarts, pair -> pair * BLOCK);
    double[] products = new double[pairs * BLOCK];
    double[] dots = new double[pairs];
    return (block, sum, loops) -> {
      for (int i = 0, at = 0; i < size; i++) {
        for (int j = 0; j <= i; j++, at += BLOCK) {
          for (int row = 0; row < BLOCK; row++) {
            products[at + row] = block[i * BLOCK + row] * block[j * BLOCK + row];
          }
        }
      }
      for (int pair = 0; pair < pairs; pair++) {
        int count = starts[pair + 1] - starts[pair];
        loops.dots(products, pairStarts, count, BLOCK, products, pairStarts[pair], dots);
        loops.addScaled(1, dots, 0, count, sum, starts[pair]);
      }
    };
  }

  private void addLowerTriangle(double[] block, double[] weights, double[] sum, DenseLoops loops) {
    double[] weighted = new double[BLOCK];
    double[] products = new double[size];
    for (int i = 0; i < size; i++) {
      timesColumn(block, i, weights, weighted);
      loops.dots(block, columnStarts, i + 1, BLOCK, weighted, 0, products);
      loops.addScaled(1, products, 0, i + 1, sum, PackedTriangle.at(i, 0));
    }
  }
}
