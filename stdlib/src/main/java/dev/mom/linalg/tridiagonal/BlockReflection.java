package dev.mom.linalg.tridiagonal;

import static dev.mom.linalg.tridiagonal.BlockLoops.ENTRIES;
import static dev.mom.linalg.tridiagonal.BlockLoops.SIDE;

import java.util.Arrays;

/**
 * The product of {@link BlockLoops#SIDE} reflections, written as I + U V', where V has their v as
 * its columns. U and V are columns of blocks, and an instance can be filled again and again.
 */
final class BlockReflection {
  final double[][] u;
  final double[][] v;
  final double[][] vTransposed;

  /** The row of blocks at which it begins to act, and how many it spans. */
  private int first;

  private int height;

  BlockReflection(int mostBlocks) {
    u = new double[mostBlocks][ENTRIES];
    v = new double[mostBlocks][ENTRIES];
    vTransposed = new double[mostBlocks][ENTRIES];
  }

  /** Takes each reflection's v, of whole blocks. The first is the product's leftmost factor. */
  BlockReflection fill(double[][] columns, int first, BlockLoops loops) {
    this.first = first;
    height = columns[0].length / SIDE;
    double[] overlaps = new double[ENTRIES];
    for (int i = 0; i < height; i++) {
      for (int j = 0; j < SIDE; j++) {
        System.arraycopy(columns[j], i * SIDE, vTransposed[i], j * SIDE, SIDE);
      }
      loops.addProduct(vTransposed[i], BlockLoops.transpose(vTransposed[i], v[i]), overlaps);
    }
    double[] mixing = mixing(overlaps);
    for (int i = 0; i < height; i++) {
      Arrays.fill(u[i], 0);
      loops.addProduct(v[i], mixing, u[i]);
    }
    return this;
  }

  /** The upper triangle T with U = V T, from V'V. */
  private static double[] mixing(double[] overlaps) {
    double[] triangle = new double[ENTRIES];
    for (int j = 0; j < SIDE; j++) {
      triangle[j * SIDE + j] = -1;
      for (int i = 0; i < j; i++) {
        double sum = 0;
        for (int k = i; k < j; k++) {
          sum -= triangle[i * SIDE + k] * overlaps[j * SIDE + k];
        }
        triangle[i * SIDE + j] = sum;
      }
    }
    return triangle;
  }

  /** Multiplies a column of blocks from the left. It overwrites the scratch block. */
  void applyTo(double[][] column, double[] scratch, BlockLoops loops) {
    Arrays.fill(scratch, 0);
    for (int i = 0; i < height; i++) {
      loops.addProduct(vTransposed[i], column[first + i], scratch);
    }
    for (int i = 0; i < height; i++) {
      loops.addProduct(u[i], scratch, column[first + i]);
    }
  }
}
