package dev.mom.linalg.decomposition;

import static dev.mom.linalg.Vectors.EPSILON;

import dev.mom.linalg.MatrixView;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.product.ArrayDot;
import dev.mom.linalg.product.LoopChoice;
import dev.mom.linalg.product.TiledProduct;
import dev.mom.work.Budget;
import java.util.Arrays;

/**
 * The eigensystem of F'F, for an F with independent rows. Small eigenvalues keep their digits
 * however F's columns are scaled, and those beyond F's rank are exactly 0.
 */
public final class GramEigen {
  /** A ratio of squared column lengths below which unsorted Jacobi sweeps converge slowly. */
  private static final double STEEP_GRADING = 1e-16;

  /** The sweeps converge quadratically, in about ten. */
  private static final int MOST_SWEEPS = 60;

  /** Up to this many rows, Jacobi sweeps are fast enough without {@link #orthogonalizeRoughly}. */
  private static final int FEW_ROWS = 32;

  /** A product of this many rows runs at full speed. */
  private static final int BAND = 256;

  private GramEigen() {}

  public static Eigensystem of(double[][] factor, int columns, boolean withVectors, Budget budget) {
    int rank = factor.length;
    budget.reserve(8L * rank * (rank + 2L * columns) + 64L * columns);
    double[] values = new double[columns];
    double[][] vectors = new double[columns][];
    Arrays.fill(vectors, new double[0]);
    if (rank > 0) {
      Eigensystem small = SymmetricEigen.of(innerProducts(factor, budget), withVectors, budget);
      if (small.isWellConditioned()) {
        System.arraycopy(small.values(), 0, values, 0, rank);
        if (withVectors) {
          System.arraycopy(turned(small, factor, budget), 0, vectors, 0, rank);
        }
      } else {
        double[][] rows = Arrays.stream(factor).map(double[]::clone).toArray(double[][]::new);
        if (isSteeplyGraded(rows, budget)) {
          // With the longest columns first, a few sweeps are enough. Otherwise each sweep gains
          // only about one digit.
          PivotedQr.reduce(rows, Vectors.filled(columns, 1), 0, budget);
        } else {
          orthogonalizeRoughly(rows, budget);
        }
        orthogonalize(rows, budget);
        System.arraycopy(rows, 0, vectors, 0, rank);
        Arrays.setAll(values, i -> Vectors.dot(vectors[i], vectors[i]));
      }
    }
    if (withVectors) {
      complete(vectors, rank, budget);
    }
    return new Eigensystem(values, vectors);
  }

  /** Whether the columns' lengths span more than eight decades. */
  private static boolean isSteeplyGraded(double[][] rows, Budget budget) {
    double[] squares = PivotedQr.squaredLengths(rows, budget);
    double low = STEEP_GRADING * Vectors.largest(squares);
    return Arrays.stream(squares).anyMatch(square -> square > 0 && square < low);
  }

  /** Only the lower triangle is complete. Zeros at the start of a band of rows are skipped. */
  private static double[][] innerProducts(double[][] rows, Budget budget) {
    int columns = rows[0].length;
    budget.reserve(8L * rows.length * (rows.length + columns));
    double[][] transposed = new MatrixView(rows, columns).transposed().arrays;
    double[][] products = new double[rows.length][rows.length];
    for (int from = 0; from < rows.length; from += BAND) {
      int to = Math.min(rows.length, from + BAND);
      int skipped = Arrays.stream(rows, from, to).mapToInt(GramEigen::leadingZeros).min().orElse(0);
      TiledProduct.add(
          new MatrixView(rows, from, to, skipped, columns),
          new MatrixView(transposed, skipped, columns, 0, to),
          new MatrixView(products, from, to, 0, to),
          budget);
    }
    return products;
  }

  private static int leadingZeros(double[] row) {
    int count = 0;
    while (count < row.length && row[count] == 0) {
      count++;
    }
    return count;
  }

  /** The rows, combined by each eigenvector of their inner products. */
  private static double[][] turned(Eigensystem products, double[][] rows, Budget budget) {
    return TiledProduct.of(
        new MatrixView(products.vectors(), rows.length),
        new MatrixView(rows, rows[0].length),
        budget);
  }

  /**
   * Saves most sweeps. Like a rotation, turning the rows errs in each column only by that column's
   * rounding. It leaves the long rows nearly orthogonal, and the short ones are turned again.
   */
  private static void orthogonalizeRoughly(double[][] rows, Budget budget) {
    for (int count = rows.length; count > FEW_ROWS; ) {
      double[][] shortest = Arrays.copyOf(rows, count);
      Eigensystem products = SymmetricEigen.of(innerProducts(shortest, budget), true, budget);
      System.arraycopy(turned(products, shortest, budget), 0, rows, 0, count);
      double resolved = Eigensystem.RESOLVED * products.largest();
      count = (int) Arrays.stream(products.values()).filter(value -> value < resolved).count();
      count = Math.min(count, shortest.length - 1);
    }
  }

  /** One-sided Jacobi: rotating pairs of rows leaves F'F as it is. */
  private static void orthogonalize(double[][] rows, Budget budget) {
    int columns = rows[0].length;
    double tolerance = 2 * EPSILON * Math.sqrt(columns);
    double[] squares = new double[rows.length];
    boolean rotated = true;
    for (int sweep = 0; rotated && sweep < MOST_SWEEPS; sweep++) {
      rotated = false;
      // A pair that is orthogonal when a sweep begins is left to the next.
      double[][] before = innerProducts(rows, budget);
      Arrays.setAll(squares, i -> Vectors.dot(rows[i], rows[i]));
      double[] lengths = Arrays.stream(squares).map(Math::sqrt).toArray();
      LoopChoice choice = new LoopChoice();
      for (int i = rows.length - 1; i > 0; i--) {
        budget.poll();
        ArrayDot dot = new ArrayDot(choice.forRows(i, columns));
        for (int j = i - 1; j >= 0; j--) {
          if (Math.abs(before[i][j]) > tolerance * lengths[i] * lengths[j]) {
            rotated |= rotate(rows, squares, i, j, tolerance, dot);
          }
        }
      }
    }
  }

  /** Makes two rows orthogonal, unless they are, and keeps their squared lengths up to date. */
  private static boolean rotate(
      double[][] rows, double[] squares, int i, int j, double tolerance, ArrayDot dot) {
    int columns = rows[i].length;
    double shared = dot.of(rows[i], rows[j], columns);
    if (!(Math.abs(shared) > tolerance * Math.sqrt(squares[i]) * Math.sqrt(squares[j]))) {
      return false;
    }
    double ratio = (squares[j] - squares[i]) / (2 * shared);
    double tan = 1 / (ratio + Math.copySign(StrictMath.hypot(1, ratio), ratio));
    double cos = 1 / Math.sqrt(1 + tan * tan);
    Vectors.rotate(cos, cos * tan, rows[i], rows[j]);
    // A row that loses much of its length is measured anew, as the difference would cancel.
    double moved = tan * shared;
    squares[i] = moved < squares[i] / 4 ? squares[i] - moved : dot.of(rows[i], rows[i], columns);
    squares[j] = -moved < squares[j] / 4 ? squares[j] + moved : dot.of(rows[j], rows[j], columns);
    return true;
  }

  /** Scales the first rows to unit length, and fills the others with a basis of what they miss. */
  private static void complete(double[][] vectors, int rank, Budget budget) {
    int n = vectors.length;
    for (int i = 0; i < rank; i++) {
      Vectors.scale(1 / Vectors.norm(vectors[i]), vectors[i]);
    }
    if (rank < n) {
      budget.reserve(8L * n * rank);
      MatrixView found = new MatrixView(vectors, 0, rank, 0, n);
      double[][] projector = TiledProduct.of(found.transposed(), found, budget);
      double[][] basis = SymmetricEigen.of(projector, true, budget).vectors();
      System.arraycopy(basis, 0, vectors, rank, n - rank);
    }
  }
}
