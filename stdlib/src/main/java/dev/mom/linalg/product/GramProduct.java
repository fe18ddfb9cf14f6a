package dev.mom.linalg.product;

import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.MatrixView;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Simd;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * X'W X for a diagonal W, in about half the work of a general product. The rows are cut into chunks
 * by the matrix's size alone, so no result depends on the number of threads.
 */
public final class GramProduct {
  /** So many rows are summed apart, which keeps the rounding of a long sum small. */
  private static final int BLOCK = 256;

  /** The triangle is covered by at most so many bands, each a multiple of a tile's strip. */
  private static final int MOST_BANDS = 8;

  private static final int STRIP = 16;

  /** About half a millisecond of work, which repays a thread and a sum of its own. */
  private static final double OPERATIONS_PER_CHUNK = 1e7;

  private static final int MOST_CHUNKS = 8;

  /** Multiplying a pair of sparse entries takes as long as this many pairs in a tile. */
  private static final int SPARSE_PAIR_COST = 16;

  /** A tile's operations are about this many times as fast as those of a pass over the rows. */
  private static final int TILE_SPEED = 3;

  private final Matrix matrix;
  private final IntToDoubleFunction weights;
  private final int columns;
  private final Budget budget;

  private GramProduct(Matrix matrix, IntToDoubleFunction weights, Budget budget) {
    this.matrix = matrix;
    this.weights = weights;
    this.budget = budget;
    columns = matrix.columns();
  }

  public static double[][] of(Matrix matrix, Budget budget) {
    return of(matrix, row -> 1, budget);
  }

  /** The weights are by row, and none is negative. They may be asked for on any thread. */
  public static double[][] of(Matrix matrix, IntToDoubleFunction weights, Budget budget) {
    int rows = matrix.rows();
    double worthwhile =
        Math.min(operations(matrix) / OPERATIONS_PER_CHUNK, rows / (4.0 * matrix.columns()));
    int chunks = Integer.highestOneBit((int) Math.min(MOST_CHUNKS, 1 + worthwhile));
    Budget shared = budget.withThreads(Math.max(1, budget.threads() / chunks));
    GramProduct product = new GramProduct(matrix, weights, shared);
    double[][][] parts = new double[chunks][][];
    ParallelTasks.run(
        budget.threads(),
        chunks,
        () ->
            chunk ->
                parts[chunk] =
                    product.lowerTriangle(cut(rows, chunk, chunks), cut(rows, chunk + 1, chunks)));
    double[][] sum = parts[0];
    for (int i = 0; i < sum.length; i++) {
      budget.poll();
      for (int chunk = 1; chunk < chunks; chunk++) {
        Vectors.addScaled(1, parts[chunk][i], sum[i]);
      }
      for (int j = 0; j < i; j++) {
        sum[j][i] = sum[i][j];
      }
    }
    return sum;
  }

  /** The product's time, as that of so many operations in a pass over the rows. */
  public static double cost(Matrix matrix) {
    return operations(matrix) / TILE_SPEED;
  }

  private static double operations(Matrix matrix) {
    return Math.min(tiledOperations(matrix), pairOperations(matrix));
  }

  private static double tiledOperations(Matrix matrix) {
    return (double) matrix.rows() * matrix.columns() * (matrix.columns() + STRIP);
  }

  private static double pairOperations(Matrix matrix) {
    double stored = (double) matrix.stored();
    return SPARSE_PAIR_COST * stored * (1 + stored / Math.max(1, matrix.rows()));
  }

  private static int cut(int whole, int part, int parts) {
    return (int) ((long) whole * part / parts);
  }

  private double[][] lowerTriangle(int from, int to) {
    double[][] sum = zeros(columns);
    if (matrix instanceof SparseMatrix sparse && pairOperations(matrix) < tiledOperations(matrix)) {
      addPairs(sparse, from, to, sum);
    } else if (from < to) {
      addTiles(from, to, sum);
    }
    return sum;
  }

  private double[][] zeros(int rows) {
    budget.reserve(8L * rows * columns);
    return new double[rows][columns];
  }

  private void addPairs(SparseMatrix sparse, int from, int to, double[][] sum) {
    int[] starts = sparse.rowStarts();
    int[] places = sparse.columnIndices();
    double[] entries = sparse.entries();
    for (int row = from; row < to; row++) {
      if (row % BLOCK == 0 || starts[row + 1] - starts[row] > BLOCK) {
        budget.poll();
      }
      double weight = weights.applyAsDouble(row);
      for (int i = starts[row]; i < starts[row + 1]; i++) {
        double[] target = sum[places[i]];
        double factor = weight * entries[i];
        for (int j = starts[row]; j <= i; j++) {
          target[places[j]] += factor * entries[j];
        }
      }
    }
  }

  private void addTiles(int from, int to, double[][] sum) {
    // The work is counted ahead, so that vector code warms up from the first tile on.
    Simd.pays(2.0 * (to - from) * columns * columns);
    int blocks = (to - from - 1) / BLOCK + 1;
    double[][] block = zeros((to - from - 1) / blocks + 1);
    int height = STRIP * ((columns - 1) / (STRIP * MOST_BANDS) + 1);
    Band[] bands = new Band[(columns + height - 1) / height];
    Arrays.setAll(bands, i -> new Band(block, i * height, Math.min(columns, (i + 1) * height)));
    int threads = (double) BLOCK * columns * columns < OPERATIONS_PER_CHUNK ? 1 : budget.threads();
    for (int first = from; first < to; first += block.length) {
      for (int i = 0; i < block.length; i++) {
        if (first + i < to) {
          copyRow(first + i, block[i]);
        } else {
          Arrays.fill(block[i], 0);
        }
      }
      ParallelTasks.run(threads, bands.length, () -> i -> bands[bands.length - 1 - i].addTo(sum));
    }
  }

  /** Copies a row, times the root of its weight. */
  private void copyRow(int row, double[] target) {
    if (matrix instanceof DenseMatrix dense) {
      System.arraycopy(dense.entries(), row * columns, target, 0, columns);
    } else {
      System.arraycopy(matrix.row(row), 0, target, 0, columns);
    }
    double weight = weights.applyAsDouble(row);
    if (weight != 1) {
      Vectors.scale(Math.sqrt(weight), target);
    }
  }

  /** Some rows of a block's product, up to the diagonal. */
  private final class Band {
    private final TiledProduct tiles = new TiledProduct(budget);
    private final int top;
    private final Factor left;
    private final Factor right;
    private final MatrixView zeros;
    private final MatrixView product;

    Band(double[][] block, int top, int bottom) {
      this.top = top;
      left = Factor.transposeOf(new MatrixView(block, 0, block.length, top, bottom));
      right = Factor.of(new MatrixView(block, bottom));
      zeros = MatrixView.zeros(bottom - top, bottom);
      product = new MatrixView(zeros(bottom - top), bottom);
    }

    void addTo(double[][] sum) {
      tiles.multiply(left, right, zeros, product);
      for (int i = 0; i < product.rows(); i++) {
        Vectors.addFused(1, product.arrays[i], sum[top + i], 0, product.columns);
      }
    }
  }
}
