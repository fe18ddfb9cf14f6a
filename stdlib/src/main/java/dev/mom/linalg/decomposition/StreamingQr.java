package dev.mom.linalg.decomposition;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.DenseLoops;
import dev.mom.linalg.product.LoopChoice;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The triangle R of a QR factorization, which takes in rows a block at a time. So it needs no copy
 * of a tall matrix, and R'R equals the rows' Gram matrix without that ever being formed.
 */
public final class StreamingQr {
  private static final int BLOCK = 256;
  private static final int MOST_CHUNKS = 8;

  /**
   * Of more columns than twice this, so many at a time are reflected, and then the rest at once.
   */
  private static final int PANEL = 32;

  private final int columns;
  private final Budget budget;
  private final double[][] triangle;

  private final double[][] block = new double[BLOCK][];

  /** Some columns of the waiting rows, one after another. */
  private final double[] panel;

  /** By the panel's column, its reflection's entry in the triangle's row, or 0 for none. */
  private final double[] heads;

  private final int[] starts;
  private final double[] products;
  private final LoopChoice choice = new LoopChoice();
  private int waiting;

  private StreamingQr(int columns, Budget budget) {
    this.columns = columns;
    this.budget = budget;
    budget.reserve(8L * columns * (columns + BLOCK));
    triangle = new double[columns][columns];
    int widest = Math.min(columns, 2 * PANEL);
    panel = new double[widest * BLOCK];
    heads = new double[widest];
    starts = new int[widest];
    products = new double[widest];
  }

  /** R for the new rows that a function gives, which may be called on any thread. */
  public static double[][] triangle(
      int rows, int columns, IntFunction<double[]> row, Budget budget) {
    int worthwhile =
        1 + rows / Math.max(8 * columns, 32 * BLOCK * PANEL / Math.max(PANEL, columns));
    int chunks = Integer.highestOneBit(Math.min(MOST_CHUNKS, worthwhile));
    Budget shared = budget.withThreads(Math.max(1, budget.threads() / chunks));
    StreamingQr[] parts = new StreamingQr[chunks];
    Arrays.setAll(parts, chunk -> new StreamingQr(columns, shared));
    ParallelTasks.run(
        budget.threads(),
        chunks,
        () ->
            chunk -> {
              for (long i = (long) chunk * rows / chunks; i < (chunk + 1L) * rows / chunks; i++) {
                parts[chunk].add(row.apply((int) i));
              }
              parts[chunk].absorb();
            });
    for (int chunk = 1; chunk < chunks; chunk++) {
      for (double[] partial : parts[chunk].triangle) {
        parts[0].add(partial);
      }
    }
    parts[0].absorb();
    return parts[0].triangle;
  }

  private void add(double[] row) {
    block[waiting] = row;
    if (++waiting == BLOCK) {
      absorb();
    }
  }

  /** Reflects each of the block's columns into the triangle's diagonal. */
  private void absorb() {
    for (int from = 0, to; from < columns && waiting > 0; from = to) {
      budget.poll();
      to = columns - from <= heads.length ? columns : from + PANEL;
      int width = to - from;
      for (int i = 0; i < waiting; i++) {
        double[] row = block[i];
        for (int j = 0; j < width; j++) {
          panel[j * BLOCK + i] = row[from + j];
        }
      }
      if (reflectPanel(from, width) && to < columns) {
        reflectRest(from, to);
      }
    }
    waiting = 0;
  }

  /** Leaves in each column its reflection's entries, and says whether there is any. */
  private boolean reflectPanel(int from, int width) {
    Arrays.setAll(starts, i -> (width - 1 - i) * BLOCK);
    boolean any = false;
    for (int j = 0; j < width; j++) {
      int left = width - j;
      DenseLoops loops = choice.forRows(2 * left, waiting);
      loops.dots(panel, starts, left, waiting, panel, j * BLOCK, products);
      double below = products[left - 1];
      heads[j] = 0;
      if (below < Double.MIN_NORMAL) {
        continue;
      }
      double[] top = triangle[from + j];
      double corner = top[from + j];
      double image = -Math.copySign(Math.sqrt(corner * corner + below), corner);
      double head = corner - image;
      for (int k = j + 1; k < width; k++) {
        double weight = (head * top[from + k] + products[width - 1 - k]) / (image * head);
        top[from + k] += weight * head;
        loops.addScaled(weight, panel, j * BLOCK, waiting, panel, k * BLOCK);
      }
      top[from + j] = image;
      heads[j] = head;
      any = true;
    }
    return any;
  }

  /** Applies the panel's reflections to the columns after it. */
  private void reflectRest(int from, int to) {
    double[][] reflections = new double[PANEL][];
    Arrays.setAll(reflections, j -> Arrays.copyOfRange(panel, j * BLOCK, j * BLOCK + waiting));
    MatrixView across = new MatrixView(reflections, waiting);
    MatrixView rest = new MatrixView(block, 0, waiting, to, columns);
    double[][] weights = TiledProduct.of(across, rest, budget);
    Arrays.setAll(starts, i -> i * BLOCK);
    for (int j = 0; j < PANEL; j++) {
      double[] own = weights[j];
      double head = heads[j];
      if (head == 0) {
        Arrays.fill(own, 0);
        continue;
      }
      // The earlier reflections have changed what this one meets.
      choice.forRows(j, waiting).dots(panel, starts, j, waiting, panel, j * BLOCK, products);
      Vectors.addFused(products, 0, weights, j, own);
      double[] top = triangle[from + j];
      double divisor = top[from + j] * head;
      for (int k = 0; k < own.length; k++) {
        own[k] = (head * top[to + k] + own[k]) / divisor;
        top[to + k] += own[k] * head;
      }
    }
    TiledProduct.add(across.transposed(), new MatrixView(weights, rest.columns), rest, budget);
  }
}
