package dev.mom.linalg;

import dev.mom.work.Budget;
import dev.mom.work.Workers;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The triangle R of a QR factorization, which takes in rows a block at a time. So it needs no copy
 * of a tall matrix, and R'R equals the rows' Gram matrix without that ever being formed.
 */
final class RunningQr {
  private static final int BLOCK = 256;
  private static final int MOST_CHUNKS = 8;

  private final int columns;
  private final Budget budget;
  private final double[][] triangle;

  /** The waiting rows, column after column. */
  private final double[] block;

  private final int[] starts;
  private final double[] products;
  private final LoopChoice choice = new LoopChoice();
  private int waiting;

  private RunningQr(int columns, Budget budget) {
    this.columns = columns;
    this.budget = budget;
    budget.reserve(8L * columns * (columns + BLOCK));
    triangle = new double[columns][columns];
    block = new double[columns * BLOCK];
    starts = new int[columns];
    products = new double[columns];
    Arrays.setAll(starts, i -> (columns - 1 - i) * BLOCK);
  }

  /** R for the rows that a function gives, which may be called on any thread. */
  static double[][] triangle(int rows, int columns, IntFunction<double[]> row, Budget budget) {
    int chunks = (int) Math.min(MOST_CHUNKS, 1 + rows / (32L * Math.max(columns, BLOCK)));
    RunningQr[] parts = new RunningQr[chunks];
    Arrays.setAll(parts, chunk -> new RunningQr(columns, budget));
    Workers.run(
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
    for (int j = 0; j < columns; j++) {
      block[j * BLOCK + waiting] = row[j];
    }
    if (++waiting == BLOCK) {
      absorb();
    }
  }

  /** Reflects each of the block's columns into the triangle's diagonal. */
  private void absorb() {
    for (int j = 0; j < columns && waiting > 0; j++) {
      if (j % 16 == 0) {
        budget.poll();
      }
      int left = columns - j;
      DenseLoops loops = choice.forRows(2 * left, waiting);
      loops.dots(block, starts, left, waiting, block, j * BLOCK, products);
      double below = products[left - 1];
      if (below < Double.MIN_NORMAL) {
        continue;
      }
      double[] top = triangle[j];
      double image = -Math.copySign(Math.sqrt(top[j] * top[j] + below), top[j]);
      double head = top[j] - image;
      for (int k = j + 1; k < columns; k++) {
        double weight = (head * top[k] + products[columns - 1 - k]) / (image * head);
        top[k] += weight * head;
        loops.addScaled(weight, block, j * BLOCK, waiting, block, k * BLOCK);
      }
      top[j] = image;
    }
    waiting = 0;
  }
}
