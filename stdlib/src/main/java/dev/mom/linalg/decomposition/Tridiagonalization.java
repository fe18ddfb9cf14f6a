package dev.mom.linalg.decomposition;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.ArrayDot;
import dev.mom.linalg.product.DenseLoops;
import dev.mom.linalg.product.FourRows;
import dev.mom.linalg.product.LoopChoice;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Simd;
import java.util.Arrays;

/**
 * Reduces a symmetric matrix to tridiagonal form by Householder reflections I - v v', from its last
 * row up. Each changes the block above it by v w' + w v'. Those changes are collected, and applied
 * together as one matrix product.
 */
final class Tridiagonalization {
  private static final int MOST_WAITING = 32;
  private static final int BAND = 96;

  /**
   * A block of this size stays in the cache and does not repay another thread. Both its triangles
   * are kept, which saves the dot products.
   */
  private static final int SMALL = 500;

  private static final int MOST_CHUNKS = 4;
  private static final int REFLECTIONS_AT_ONCE = 48;

  final double[] diagonal;

  /** Entry i couples i and i + 1. */
  final double[] beside;

  /** The lower triangle of what is left to reduce, and below it in row k a v with k entries. */
  private final double[][] matrix;

  private final Budget budget;

  /** Each v and then its -w, which the block above has yet to be changed by. */
  private final double[][] pairs = new double[MOST_WAITING][];

  private final LoopChoice choice = new LoopChoice();
  private int waiting;

  /** Overwrites the matrix. */
  Tridiagonalization(double[][] matrix, Budget budget) {
    this.matrix = matrix;
    this.budget = budget;
    diagonal = new double[matrix.length];
    beside = new double[matrix.length];
    for (int k = matrix.length - 1; k >= 0; k--) {
      budget.poll();
      double[] row = Arrays.copyOf(matrix[k], k + 1);
      Vectors.addFused(partnersAt(k), 0, pairs, waiting, row);
      diagonal[k] = row[k];
      matrix[k] = Arrays.copyOf(row, k);
      if (k > 0) {
        beside[k - 1] = toReflection(matrix[k]);
        reflect(matrix[k]);
      }
    }
  }

  private double[] partnersAt(int row) {
    double[] entries = new double[waiting];
    for (int i = 0; i < waiting; i++) {
      entries[i] = pairs[i ^ 1][row];
    }
    return entries;
  }

  /** Turns a row into the v that reflects it onto its last entry, and returns that image. */
  private static double toReflection(double[] v) {
    int k = v.length;
    double last = v[k - 1];
    v[k - 1] = 0;
    double rest = Vectors.dot(v, v);
    if (rest < Double.MIN_NORMAL) {
      return last;
    }
    double image = -Math.copySign(Math.sqrt(rest + last * last), last);
    v[k - 1] = last - image;
    Vectors.scale(1 / Math.sqrt(image * (image - last)), v);
    return image;
  }

  private void reflect(double[] v) {
    double[] w = times(v);
    double[] weights = new double[waiting];
    DenseLoops loops = choice.forRows(waiting, v.length);
    ArrayDot dot = new ArrayDot(loops);
    for (int i = 0; i < waiting; i++) {
      weights[i] = dot.of(pairs[i ^ 1], v, v.length);
    }
    Vectors.addFused(weights, 0, pairs, waiting, w);
    Vectors.addScaled(-Vectors.dot(v, w) / 2, v, w);
    pairs[waiting++] = v;
    pairs[waiting++] = Vectors.scale(-1, w);
    if (waiting == MOST_WAITING) {
      catchUp(v.length);
    }
  }

  /** The leading block that fits x, without the waiting changes, times x. */
  private double[] times(double[] x) {
    if (x.length <= SMALL) {
      double[] sum = new double[x.length];
      Vectors.addFused(x, 0, matrix, x.length, sum);
      return sum;
    }
    int chunks = Math.min(MOST_CHUNKS, Integer.highestOneBit(1 + x.length / SMALL));
    boolean vectors = Simd.pays(2.0 * x.length * x.length);
    double[][] parts = new double[chunks][x.length];
    ParallelTasks.run(
        budget.threads(),
        chunks,
        () ->
            chunk -> {
              int from = (int) (x.length * Math.sqrt((double) chunk / chunks));
              int to = (int) (x.length * Math.sqrt((chunk + 1.0) / chunks));
              addProducts(from, to, x, parts[chunk], vectors);
            });
    return Vectors.combination(Vectors.filled(chunks, 1), parts);
  }

  /** Each of these rows of the triangle counts as a row and as a column. */
  private void addProducts(int from, int to, double[] x, double[] sum, boolean vectors) {
    FourRows code =
        vectors ? LoopChoice.vectorCode("VectorFourRows", FourRows.class) : new FourRows();
    for (int i = from; i < to; i += 4) {
      int done = i + 4 <= to ? i & -DenseLoops.PARTIAL_SUMS : 0;
      if (done > 0) {
        code.multiply(matrix, i, done, x, sum);
      }
      for (int row = i; row < Math.min(to, i + 4); row++) {
        double[] entries = matrix[row];
        double dot = sum[row] + entries[row] * x[row];
        for (int j = done; j < row; j++) {
          dot += entries[j] * x[j];
          sum[j] += entries[j] * x[row];
        }
        sum[row] = dot;
      }
    }
  }

  private void catchUp(int size) {
    int bands = (size - 1) / BAND + 1;
    Budget alone = budget.withThreads(1);
    ParallelTasks.run(
        budget.threads(),
        bands,
        () ->
            band -> {
              int to = size - band * BAND;
              int from = Math.max(0, to - BAND);
              double[][] partners = new double[to - from][];
              Arrays.setAll(partners, i -> partnersAt(from + i));
              int width = from < SMALL ? Math.max(to, Math.min(size, SMALL)) : to;
              MatrixView rows = new MatrixView(matrix, from, to, 0, width);
              TiledProduct.add(
                  new MatrixView(partners, waiting), new MatrixView(pairs, width), rows, alone);
            });
    waiting = 0;
  }

  /** Turns rows that are eigenvectors of the tridiagonal matrix into those of the original. */
  void reflectBack(double[][] vectors) {
    int n = matrix.length;
    for (int first = 1; first < n; first += REFLECTIONS_AT_ONCE) {
      int count = Math.min(REFLECTIONS_AT_ONCE, n - first);
      int length = first + count - 1;
      // The product of these reflections is I + Y'V.
      double[][] v = new double[count][];
      double[][] y = new double[count][];
      double[] weights = new double[count];
      ArrayDot dot = new ArrayDot(choice.forRows(count * count / 2, length));
      for (int i = 0; i < count; i++) {
        v[i] = Arrays.copyOf(matrix[first + i], length);
        for (int j = 0; j < i; j++) {
          weights[j] = dot.of(v[j], v[i], length);
        }
        y[i] = v[i].clone();
        Vectors.addFused(weights, 0, y, i, y[i]);
        Vectors.scale(-1, y[i]);
      }
      MatrixView changed = new MatrixView(vectors, length);
      double[][] along = TiledProduct.of(changed, new MatrixView(y, length).transposed(), budget);
      TiledProduct.add(new MatrixView(along, count), new MatrixView(v, length), changed, budget);
    }
  }
}
